// The script of the engine's worker, in browsers and in Node. The engine's threads run it too:
// importing Emscripten's script is all that they need.
import createEngine, { type Exports, type Session } from "#emscripten";
import { messageOf, Node2VecError } from "../errors.js";
import { lastingSession, type Outcome, type Reply, type Request } from "./protocol.js";

interface Port {
  postMessage(reply: Reply, transfer?: ArrayBuffer[]): void;
  addEventListener(type: "message", listener: (event: { data: Request }) => void): void;
}

const nodeThreads = globalThis.process?.versions?.node ? require("node:worker_threads") : undefined;
const port: Port = nodeThreads?.parentPort ?? globalThis;
const isEngineThread = (nodeThreads?.workerData ?? Reflect.get(globalThis, "name")) === "em-pthread";

/** Sizes of the memory, in WebAssembly's pages of 64 KiB. The first two are those that the engine is linked for. */
const initialPages = 256;
const mostPages = 65536;
/** 256 MiB. A device that grants less is out of memory, and is told so. */
const fewestPagesReserved = 4096;

/** Phones refuse to reserve all 4 GiB, so this takes the most that the device grants. */
function reserveMemory(maximum = mostPages): { memory: WebAssembly.Memory; maximum: number } {
  try {
    return { memory: new WebAssembly.Memory({ initial: initialPages, maximum, shared: true }), maximum };
  } catch (error) {
    if (maximum > fewestPagesReserved) return reserveMemory(maximum / 2);
    // Node reserves 10 GB of addresses around any WebAssembly memory, however small.
    const advice = nodeThreads
      ? "Under a limit on virtual memory (ulimit -v), run node --disable-wasm-trap-handler"
      : "Close other tabs, and try again";
    throw new Error(`its memory could not be reserved (${messageOf(error)}). ${advice}`);
  }
}

/** Adds a worker to Emscripten's pool, and waits until it can run a thread. */
async function addThread({ PThread: pool }: Exports): Promise<void> {
  pool.allocateUnusedWorker();
  const worker = pool.unusedWorkers.at(-1) as Worker;
  const loaded = pool.loadWasmModuleToWorker(worker);
  // Emscripten's promise never settles for a worker that fails to load.
  const { onerror } = worker;
  await new Promise((resolve, reject) => {
    worker.onerror = reject;
    loaded.then(resolve);
  });
  worker.onerror = onerror;
}

/** A thread cannot start while its creator is busy, so each gets its worker before the job begins. */
async function fillPool(engine: Exports, workers: number): Promise<void> {
  const length = workers - engine.PThread.unusedWorkers.length;
  await Promise.all(Array.from({ length }, () => addThread(engine))).catch(({ message }) => {
    const advice = "Keep worker.js served, and allow worker-src in any Content-Security-Policy sent with it";
    const detail = message ? ` (${message})` : "";
    throw new Node2VecError("ENGINE_UNAVAILABLE", `a thread did not load${detail}. ${advice}`);
  });
}

/** The buffers of a typed array, or of those among an object's properties. */
function buffersOf(value: unknown): ArrayBuffer[] {
  const parts = ArrayBuffer.isView(value) ? [value] : Object.values(value instanceof Object ? value : {});
  return parts.filter(ArrayBuffer.isView).map((part) => part.buffer as ArrayBuffer);
}

/** Instantiates the module, and returns what serves each later request. */
async function start({ module, cancelled }: Request & { kind: "start" }) {
  const { memory, maximum } = reserveMemory();
  const engine = await createEngine({
    wasmMemory: memory,
    instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(module, imports), module),
  });
  engine.setMostPages(maximum);
  const sessions = new Map<number, Session>();
  const hostFor = (threads: number, watched: boolean) => ({
    threads,
    progress(phase: string, fraction: number, loss: number | undefined): boolean {
      if (watched) port.postMessage({ kind: "progress", phase, fraction, loss });
      return !cancelled || Atomics.load(cancelled, 0) === 0;
    },
    allocateFloats(count: number): Float32Array | undefined {
      try {
        return new Float32Array(count);
      } catch {
        return undefined;
      }
    },
    emit: (event: unknown) => port.postMessage({ kind: "event", event }, buffersOf(event)),
  });
  let pool = Promise.resolve();
  const expect = (threads: number): Promise<void> => {
    pool = pool.then(() => fillPool(engine, threads - 1));
    // A failure waits for the first call that needs threads.
    pool.catch(() => {});
    return pool;
  };
  return {
    expect,
    endLease(id: number): void {
      sessions.get(id)?.endLease();
      if (id === lastingSession) return;
      sessions.get(id)?.delete();
      sessions.delete(id);
    },
    close: () => engine.PThread.terminateAllThreads(),
    async call({ session, job, args, threads, watched }: Request & { kind: "call" }): Promise<void> {
      if (threads > 1) await expect(threads);
      const run = engine[job] as (...parts: unknown[]) => Outcome;
      if (!sessions.has(session)) sessions.set(session, new engine.Session());
      const outcome = run(sessions.get(session), args, hostFor(threads, watched));
      const heapBytes = memory.buffer.byteLength;
      port.postMessage({ kind: "done", heapBytes, ...outcome }, buffersOf(outcome.value));
    },
  };
}

if (!isEngineThread) {
  let engine: Awaited<ReturnType<typeof start>>;
  let queue = Promise.resolve();
  const serve = async (request: Request): Promise<void> => {
    if (request.kind === "start") engine = await start(request);
    else if (request.kind === "call") await engine.call(request);
    else if (request.kind === "expect") void engine.expect(request.threads);
    else if (request.kind === "endLease") engine.endLease(request.session);
    else engine.close();
  };
  port.addEventListener("message", ({ data }) => {
    queue = queue
      .then(() => serve(data))
      .catch((error) => {
        const loading = error?.code === "ENGINE_UNAVAILABLE";
        port.postMessage({ kind: "broken", message: messageOf(error), loading });
      });
  });
  port.postMessage({ kind: "loaded" });
}
