// What differs in browsers. platform-node.ts exports the same names.
import type { Reply, WorkerHandle } from "./protocol.js";

// Bundlers copy the files that these literal expressions name.
export const defaultAssets = () => ({
  workerUrl: new URL("./worker.js", import.meta.url),
  wasmUrl: new URL("./engine.wasm", import.meta.url),
});

export const resolveUrl = (url: string | URL): URL => new URL(url, globalThis.location?.href);
export const cores = (): number => navigator.hardwareConcurrency;
export const sharesMemory = (): boolean => globalThis.crossOriginIsolated === true;

export async function loadBytes(url: URL): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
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
  const worker = new Worker(copy ?? url);
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    const blocked = `${url} is missing, or blocked by the page's Content-Security-Policy (worker-src) or its Cross-Origin-Embedder-Policy`;
    receive({ kind: "broken", message: event.message || blocked });
  };
  return {
    post: (request, transfer = []) => worker.postMessage(request, transfer),
    keepAlive: () => {},
    terminate() {
      worker.terminate();
      if (copy) URL.revokeObjectURL(copy);
    },
  };
}

export async function openFile(): Promise<never> {
  throw new Error("browsers do not open file: URLs. Pass a File from a file input instead.");
}
