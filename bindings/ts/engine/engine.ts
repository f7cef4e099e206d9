import { later, sharesMemory, startWorker } from "#platform";
import { messageOf, Node2VecError } from "../errors.js";
import { assetUrl, compiledModule, unavailable } from "./assets.js";
import { lastingSession, type Reply, type Request, type WorkerHandle } from "./protocol.js";

/** Takes what a job sends before its result. */
export type Listener = (reply: Reply & { kind: "progress" | "event" }) => void;

/** How long a stopped worker has to end its job and its threads, before it is terminated. */
const graceMilliseconds = 1000;

const ignore = () => {};

interface Pending {
  resolve(value: unknown): void;
  reject(reason: unknown): void;
  listen: Listener;
}

/** The state in the worker that one lease's jobs share. */
export interface Session {
  id: number;
  /** The inputs that it holds a copy of, by the job that stored them. */
  held: Map<string, WeakRef<object>>;
}

/** One worker with one instance of the WebAssembly module. It answers calls in order. */
export class Engine {
  /** WebAssembly memory never shrinks, so this is the most that any job has needed. */
  heapBytes = 0;
  /** The keys under which the worker keeps a state that is ready for use. */
  readonly kept = new Set<number>();
  readonly #worker: Promise<WorkerHandle>;
  readonly #cancelled = sharesMemory() ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
  readonly #pending: Pending[] = [];
  readonly #lasting: Session = { id: lastingSession, held: new Map() };
  readonly #leased = new Set<Session>();
  #lastSessionId = lastingSession;
  #lastActive = 0;
  #lastCallEnded: Promise<void> | undefined;
  #stopped: { reason: unknown } | undefined;

  constructor() {
    this.#worker = this.#start();
    this.#worker.catch((error) => this.stop(error));
  }

  get stopped(): boolean {
    return this.#stopped !== undefined;
  }

  get leased(): boolean {
    return this.#leased.size > 0;
  }

  /** How long it has been ready for a job without getting one. */
  get millisecondsAtRest(): number {
    return this.stopped || this.#pending.length > 0 ? 0 : performance.now() - this.#lastActive;
  }

  call(request: Request & { kind: "call" }, listen: Listener, transfer?: ArrayBuffer[]): Promise<unknown> {
    if (this.#stopped) return Promise.reject(this.#stopped.reason);
    const result = new Promise((resolve, reject) => {
      this.#pending.push({ resolve, reject, listen });
      this.#withWorker((worker) => worker.post(request, transfer));
    });
    this.#lastCallEnded = result.then(ignore, ignore);
    return result;
  }

  /**
   * Asks the jobs under way to end, and gives them a moment to, so that the worker need not be stopped. Without
   * shared memory they cannot be asked, and only a short one ends in time.
   */
  async interrupt(): Promise<void> {
    if (this.#pending.length === 0) return;
    if (this.#cancelled) Atomics.store(this.#cancelled, 0, 1);
    const patience = new Promise<void>((resolve) => later(resolve, graceMilliseconds));
    await Promise.race([this.#lastCallEnded, patience]);
    if (this.#cancelled && !this.stopped) Atomics.store(this.#cancelled, 0, 0);
  }

  /** Starts the threads that a later call will need. */
  expect(threads: number): void {
    this.#withWorker((worker) => worker.post({ kind: "expect", threads }));
  }

  /** A lease that joins others gets a session of its own. */
  beginLease(): Session {
    const session = this.leased ? { id: ++this.#lastSessionId, held: new Map() } : this.#lasting;
    this.#leased.add(session);
    this.#lastActive = performance.now();
    this.#withWorker((worker) => worker.keepAlive(true));
    return session;
  }

  /** An engine that still owes an answer after its last lease is stopped, since nobody is waiting for it. */
  endLease(session: Session): void {
    this.#leased.delete(session);
    this.#withWorker((worker) => worker.post({ kind: "endLease", session: session.id }));
    if (this.leased) return;
    if (this.#pending.length > 0) this.stop(new Node2VecError("ENGINE_FAILED", "The job was abandoned."));
    this.#withWorker((worker) => worker.keepAlive(false));
  }

  /** Ends the worker and frees its memory. Calls under way, and later ones, reject with `reason`. */
  stop(reason?: unknown): void {
    if (this.#stopped) return;
    this.#stopped = { reason };
    for (const { reject } of this.#pending.splice(0)) reject(reason);
    if (this.#cancelled) {
      // Chromium lets a terminated worker compute for two more seconds, and can leak it for good if its
      // own workers end at the same moment. So it first gets time to end its job and its threads.
      Atomics.store(this.#cancelled, 0, 1);
      this.#withWorker((worker) => worker.post({ kind: "close" }));
    }
    const terminate = () => this.#withWorker((worker) => worker.terminate());
    later(terminate, this.#cancelled ? graceMilliseconds : 0);
  }

  #withWorker(action: (worker: WorkerHandle) => void): void {
    this.#worker.then(action).catch((error) => this.stop(error));
  }

  async #start(): Promise<WorkerHandle> {
    const url = assetUrl("workerUrl");
    const [module, worker] = await Promise.allSettled([
      compiledModule(),
      startWorker(url, (reply) => this.#receive(reply)),
    ]);
    if (worker.status === "rejected") {
      throw unavailable(`no worker could be made from ${url} (${messageOf(worker.reason)})`, worker.reason);
    }
    if (module.status === "rejected") {
      worker.value.terminate();
      throw module.reason;
    }
    worker.value.post({ kind: "start", module: module.value, cancelled: this.#cancelled });
    return worker.value;
  }

  #receive(reply: Reply): void {
    if (reply.kind === "broken") {
      const crash = new Node2VecError("ENGINE_FAILED", `The engine stopped: ${reply.message}.`);
      const reason = reply.loading || this.heapBytes === 0 ? unavailable(reply.message) : crash;
      // A start that is still under way may fail too, and can say more of the cause than a worker that died.
      this.#withWorker(() => this.stop(reason));
    } else if (reply.kind === "done") {
      const { error, value, heapBytes } = reply;
      const pending = this.#pending.shift();
      this.heapBytes = heapBytes;
      this.#lastActive = performance.now();
      if (error) pending?.reject(new Node2VecError(error.code, error.message, error));
      else pending?.resolve(value);
    } else if (reply.kind !== "loaded") {
      this.#pending[0]?.listen(reply);
    }
  }
}
