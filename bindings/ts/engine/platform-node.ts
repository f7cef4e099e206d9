// What differs in Node, and in the hosts that have its modules. platform-web.ts exports the same names.
/// <reference path="./scripts.d.ts" />
import { open, readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { clearTimeout, setTimeout } from "node:timers";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { isBuiltIn } from "../values.js";
import type { DecoderName } from "./assets.js";
import type { Reply, WorkerHandle } from "./protocol.js";
import { startWebWorker, webWorkersShareMemory } from "./web-worker.js";

/** Electron's pages and their Web Workers can have Node's modules, but cannot start `worker_threads`. */
const inElectronPage = ["renderer", "worker"].includes(Reflect.get(process, "type"));

export const defaultAssets = () => ({
  workerUrl: new URL("./worker.cjs", import.meta.url),
  wasmUrl: new URL("./engine.wasm", import.meta.url),
});

// Here readers are ordinary modules, which bundlers and test runners follow, so they need no URL.
export const importXmlReader = (_configured: URL | undefined) => import("../io/on-demand/xml.js");
const decoderScripts = {
  workbook: () => import("#scripts/workbook.js"),
  parquet: () => import("#scripts/parquet.js"),
};

export const resolveUrl = (url: string | URL): URL =>
  typeof url === "string" && !url.startsWith("file:") ? pathToFileURL(url) : new URL(url);
export const cores = (): number => availableParallelism();
export const sharesMemory = (): boolean => !inElectronPage || webWorkersShareMemory();
export const loadBytes = (url: URL): Promise<BufferSource> => readFile(url);

/** Runs `action` later, without keeping the process alive for it. Returns a way to call it off. */
export function later(action: () => void, milliseconds: number): () => void {
  const timer = setTimeout(action, milliseconds).unref();
  return () => clearTimeout(timer);
}

/**
 * Jest runs its tests with classes of their own, while messages arrive with Node's. This wraps the same
 * memory again, so that a result is `instanceof Float32Array` there too.
 */
function withLocalClasses(value: unknown): unknown {
  if (ArrayBuffer.isView(value)) {
    const { constructor: foreign, buffer, byteOffset, length } = value as Uint8Array;
    return new (Reflect.get(globalThis, foreign.name))(buffer, byteOffset, length);
  }
  if (Array.isArray(value)) return Array.from(value, withLocalClasses);
  if (!isBuiltIn(value, "Object")) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withLocalClasses(part)]));
}

export async function startWorker(url: URL, receive: (reply: Reply) => void): Promise<WorkerHandle> {
  if (inElectronPage) return startWebWorker(url, receive, await loadBytes(url));
  return startThread(url, url, receive);
}

export async function startDecoder(
  name: DecoderName,
  _configured: URL | undefined,
  receive: (reply: Reply) => void,
): Promise<WorkerHandle> {
  const { default: script } = await decoderScripts[name]();
  if (inElectronPage) return startWebWorker(`${name}.js`, receive, script);
  return startThread(script, `${name}.js`, receive);
}

/** `script` is a file, or the text of one. */
function startThread(
  script: URL | string,
  name: URL | string,
  receive: (reply: Reply) => void,
): WorkerHandle {
  // The parent's flags, such as --input-type or a loader, would break or slow the worker.
  const worker = new Worker(script, { execArgv: [], eval: typeof script === "string" });
  worker.on("message", (reply) => receive(withLocalClasses(reply) as Reply));
  worker.on("error", (error) => receive({ kind: "broken", message: error.message }));
  worker.on("exit", (status) => receive({ kind: "broken", message: `${name} exited with status ${status}` }));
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
