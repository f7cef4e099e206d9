// What differs in browsers. platform-node.ts exports the same names.
import type { Reply, WorkerHandle } from "./protocol.js";

// Bundlers copy the files that these literal expressions name.
export const defaultAssets = () => ({
  workerUrl: new URL("./worker.js", import.meta.url),
  wasmUrl: new URL("./engine.wasm", import.meta.url),
  xml: new URL("./xml.js", import.meta.url),
  workbook: new URL("./workbook.js", import.meta.url),
  parquet: new URL("./parquet.js", import.meta.url),
});

export const resolveUrl = (url: string | URL): URL => new URL(url, globalThis.location?.href);
export const cores = (): number => navigator.hardwareConcurrency;
/** WebKitGTK isolates pages, but gives them no shared memory. */
export const sharesMemory = (): boolean =>
  globalThis.crossOriginIsolated && "SharedArrayBuffer" in globalThis;

export async function loadBytes(url: URL): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  // Single-page hosts answer every unknown path with their page.
  if (response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error("it is a web page");
  return response.arrayBuffer();
}

/** Runs `action` later. Returns a way to call it off. */
export function later(action: () => void, milliseconds: number): () => void {
  const timer = setTimeout(action, milliseconds);
  return () => clearTimeout(timer);
}

export async function startWorker(url: URL, receive: (reply: Reply) => void): Promise<WorkerHandle> {
  // Browsers refuse a worker from another origin, such as a CDN, but run a local copy of its script.
  const copy =
    url.protocol === "blob:" || url.origin === globalThis.origin
      ? undefined
      : URL.createObjectURL(new Blob([await loadBytes(url)], { type: "text/javascript" }));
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
    if (++silentSeconds < 30) return;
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

export async function openFile(): Promise<never> {
  throw new Error("browsers do not open file: URLs. Pass a File from a file input instead.");
}
