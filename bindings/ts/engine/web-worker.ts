// Runs the engine in a Web Worker, for browsers and for Electron's renderer.
import type { Reply, WorkerHandle } from "./protocol.js";

/** How long a worker may take to load its script, on a slow network. */
const patienceSeconds = 30;

/** Whether Web Workers can share memory. WebKitGTK isolates pages, but gives them none. */
export const webWorkersShareMemory = (): boolean =>
  globalThis.crossOriginIsolated && "SharedArrayBuffer" in globalThis;

/** Runs the script at `url`, or a copy of it where its content is given as `script`. */
export function startWebWorker(
  url: URL | string,
  receive: (reply: Reply) => void,
  script?: BlobPart,
): WorkerHandle {
  const copy = script && URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  // Browsers do not say why a worker failed to load, so this lists what can cause it.
  const causes = copy
    ? "comes from another origin, which needs worker-src blob: in the page's Content-Security-Policy"
    : "is missing, is blocked by the page's Content-Security-Policy (worker-src), or lacks the Cross-Origin-Embedder-Policy header that the page has";
  let worker: Worker;
  try {
    worker = new Worker(copy ?? url);
  } catch (cause) {
    // WebKit throws where other browsers send an error event.
    if (copy) URL.revokeObjectURL(copy);
    throw new Error(`it ${causes}`, { cause });
  }
  // An empty or foreign script loads without an error. Counting ticks leaves out time when the page is frozen.
  let silentSeconds = 0;
  const watch = setInterval(() => {
    if (++silentSeconds < patienceSeconds) return;
    receive({ kind: "broken", message: `${url} does not answer. Serve node2vec-wasm/worker.js there` });
  }, 1000);
  let loaded = false;
  worker.onmessage = (event) => {
    loaded = true;
    clearInterval(watch);
    receive(event.data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    const detail = event.message ? ` (${event.message})` : "";
    receive({ kind: "broken", message: loaded ? event.message : `${url} ${causes}${detail}` });
  };
  return {
    post: (request, transfer = []) => worker.postMessage(request, transfer),
    keepAlive: () => {},
    terminate() {
      clearInterval(watch);
      worker.terminate();
      if (copy) URL.revokeObjectURL(copy);
    },
  };
}
