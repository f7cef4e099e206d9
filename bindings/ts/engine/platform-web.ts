// What differs in browsers. platform-node.ts exports the same names.
import type { DecoderName } from "./assets.js";
import type { Reply, WorkerHandle } from "./protocol.js";
import { startWebWorker, webWorkersShareMemory } from "./web-worker.js";

// Bundlers copy the files that these literal expressions name.
export const defaultAssets = () => ({
  workerUrl: new URL("./worker.js", import.meta.url),
  wasmUrl: new URL("./engine.wasm", import.meta.url),
});
const readerUrls = () => ({
  xml: new URL("./xml.js", import.meta.url),
  workbook: new URL("./workbook.js", import.meta.url),
  parquet: new URL("./parquet.js", import.meta.url),
});

export const resolveUrl = (url: string | URL): URL => new URL(url, globalThis.location?.href);
export const cores = (): number => navigator.hardwareConcurrency;
export const sharesMemory = webWorkersShareMemory;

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
  const isLocal = url.protocol === "blob:" || url.origin === globalThis.origin;
  return startWebWorker(url, receive, isLocal ? undefined : await loadBytes(url));
}

/**
 * Readers are assets like the worker's script, since as chunks of a bundle they would fail the build of a
 * user's own worker in Vite 7. `configured` is where the user serves this one.
 */
export const importXmlReader = (
  configured: URL | undefined,
): Promise<typeof import("../io/on-demand/xml.js")> =>
  import(resolveUrl(configured ?? readerUrls().xml).href);

/** Likewise, for a reader that is a worker's script. */
export async function startDecoder(
  name: DecoderName,
  configured: URL | undefined,
  receive: (reply: Reply) => void,
): Promise<WorkerHandle> {
  return startWorker(resolveUrl(configured ?? readerUrls()[name]), receive);
}

export async function openFile(): Promise<never> {
  throw new Error("browsers do not open file: URLs. Pass a File from a file input instead.");
}
