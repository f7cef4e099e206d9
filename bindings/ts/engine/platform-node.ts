// What differs in Node. platform-web.ts exports the same names.
import { open, readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import type { Reply, WorkerHandle } from "./protocol.js";

export const defaultAssets = () => ({
  workerUrl: new URL("./worker.cjs", import.meta.url),
  wasmUrl: new URL("./engine.wasm", import.meta.url),
  xml: new URL("./xml.js", import.meta.url),
  workbook: new URL("./workbook.js", import.meta.url),
  parquet: new URL("./parquet.js", import.meta.url),
});

export const resolveUrl = (url: string | URL): URL =>
  typeof url === "string" && !url.startsWith("file:") ? pathToFileURL(url) : new URL(url);
export const cores = (): number => availableParallelism();
export const sharesMemory = (): boolean => true;
export const loadBytes = (url: URL): Promise<BufferSource> => readFile(url);

/** Runs `action` later, without keeping the process alive for it. Returns a way to call it off. */
export function later(action: () => void, milliseconds: number): () => void {
  const timer = setTimeout(action, milliseconds).unref();
  return () => clearTimeout(timer);
}

export async function startWorker(url: URL, receive: (reply: Reply) => void): Promise<WorkerHandle> {
  // The parent's flags, such as --input-type or a loader, would break or slow the worker.
  const worker = new Worker(url, { execArgv: [] });
  worker.on("message", receive);
  worker.on("error", (error) => receive({ kind: "broken", message: error.message }));
  worker.on("exit", (status) => receive({ kind: "broken", message: `${url} exited with status ${status}` }));
  return {
    post: (request, transfer) => worker.postMessage(request, transfer),
    keepAlive: (wanted) => (wanted ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

/** The content of a `file:` URL. The file is closed when `pieces` ends or is left. */
export async function openFile(url: URL): Promise<{ pieces: AsyncIterable<Uint8Array>; size: number }> {
  const file = await open(url);
  return { size: (await file.stat()).size, pieces: file.createReadStream({ highWaterMark: 1 << 20 }) };
}
