// How the rest of the package runs jobs: the C++ functions that bindings/embind exposes.
import { cores, sharesMemory } from "#platform";
import { abortable, type ControlOptions, type Progress } from "../control.js";
import { Node2VecError } from "../errors.js";
import type { ArgsOf, EventOf, Job, ResultOf } from "./jobs/index.js";
import type { GraphRows, VectorRows } from "./jobs/rows.js";
import { type Borrower, borrowEngine, type Loan, returnEngine } from "./pool.js";

export interface JobInputs<Event = never> {
  /** Becomes `session.graph`. It is sent only if the engine does not hold it yet. */
  graph?: GraphRows;
  /** Becomes `session.vectors`, likewise. */
  vectors?: VectorRows;
  /** Buffers in the arguments to move instead of copying. */
  transfer?: ArrayBuffer[];
  /** Takes what the job passes to `Call::emit`. */
  onEvent?: (event: Event) => void;
}

/** It is made once, because making an error takes a good part of a quick call's time. */
const leaseOver = new Node2VecError("ENGINE_FAILED", "The call is over.");

/** A machine with more cores gets this many threads, unless the caller asks for more. */
const mostDefaultThreads = 16;

/** Vectors go to the engine in pieces, since copying them all at once would hold up the caller's thread. */
const valuesPerPiece = 2 ** 20;

/** The number of threads that a call with these options runs on. */
export function threadCount({ threads }: ControlOptions): number {
  return sharesMemory() ? (threads ?? Math.min(cores(), mostDefaultThreads)) : 1;
}

/** The use of an engine, for jobs that take several calls. */
export class Lease {
  readonly #loan: Loan;
  readonly #control: ControlOptions;
  /** Aborts when the lease is over, with the fault that ended it early, if any. */
  readonly #end: AbortController;
  #phase: { name: string; time: number; fraction: number } | undefined;

  constructor(loan: Loan, control: ControlOptions, end: AbortController) {
    this.#loan = loan;
    this.#end = end;
    this.#control = control;
  }

  /** The keys under which the engine keeps a state. */
  get kept(): Set<number> {
    return this.#loan.engine.kept;
  }

  /** Runs a job. Calls may overlap, and run in order. */
  async call<Name extends Job>(
    job: Name,
    args: ArgsOf<Name>,
    inputs: JobInputs<EventOf<Name>> = {},
  ): Promise<ResultOf<Name>> {
    const { graph, vectors } = inputs;
    if (graph) await this.#hold("holdGraph", graph, () => this.call("holdGraph", graph));
    if (vectors) await this.#hold("holdVectors", vectors, () => this.#sendVectors(vectors));
    // Work that was cancelled may still be running, and must not reach an engine that has been lent again.
    this.#end.signal.throwIfAborted();
    const watched = this.#control.onProgress !== undefined;
    const result = this.#loan.engine.call(
      {
        kind: "call",
        session: this.#loan.session.id,
        job,
        args,
        threads: threadCount(this.#control),
        watched,
      },
      (reply) => {
        if (reply.kind === "event") this.#callBack(() => inputs.onEvent?.(reply.event as EventOf<Name>));
        else this.report(reply.phase, reply.fraction, reply.loss);
      },
      inputs.transfer,
    );
    return result as Promise<ResultOf<Name>>;
  }

  /** Gets the engine's threads ready for a later lease with these options. */
  expect(control: ControlOptions): void {
    this.#loan.engine.expect(threadCount(control));
  }

  /** Tells the caller's `onProgress`, adding the time left. */
  report(phase: string, fraction: number, loss?: number): void {
    const time = performance.now();
    if (this.#phase?.name !== phase || fraction < this.#phase.fraction) {
      this.#phase = { name: phase, time, fraction };
    }
    const progress: Progress = { phase, fraction };
    if (loss !== undefined) progress.loss = loss;
    const done = fraction - this.#phase.fraction;
    if (done > 0) progress.secondsLeft = (((time - this.#phase.time) / 1000) * (1 - fraction)) / done;
    this.#callBack(() => this.#control.onProgress?.(progress));
  }

  /** Runs the caller's code without waiting for it. If it throws or rejects, that ends the lease. */
  #callBack(callback: () => unknown): void {
    if (this.#end.signal.aborted) return;
    const fail = (error: unknown) => this.#end.abort(error);
    try {
      Promise.resolve(callback()).catch(fail);
    } catch (error) {
      fail(error);
    }
  }

  async #hold(job: "holdGraph" | "holdVectors", rows: object, send: () => Promise<void>): Promise<void> {
    const { held } = this.#loan.session;
    if (held.get(job)?.deref() === rows) return;
    held.delete(job);
    await send();
    held.set(job, new WeakRef(rows));
  }

  async #sendVectors({ dimensions, values }: VectorRows): Promise<void> {
    for (let first = 0; first === 0 || first < values.length; first += valuesPerPiece) {
      const piece = values.slice(first, first + valuesPerPiece);
      const args = { dimensions, size: values.length, first, piece };
      await this.call("holdVectors", args, { transfer: [piece.buffer] });
    }
  }
}

/**
 * Lends `work` an engine. An abort, or a callback that fails, rejects at once and stops the job. Work that
 * waits for the caller's input, or for another call, must borrow as a "reader".
 */
export function withEngine<Result>(
  control: ControlOptions,
  work: (lease: Lease) => Promise<Result>,
  borrower: Borrower = "job",
): Promise<Result> {
  const { signal } = control;
  const lend = async (): Promise<Result> => {
    signal?.throwIfAborted();
    const loan = await borrowEngine(borrower);
    const end = new AbortController();
    try {
      signal?.throwIfAborted();
      return await abortable(abortable(work(new Lease(loan, control, end)), end.signal), signal);
    } finally {
      end.abort(leaseOver);
      returnEngine(loan);
    }
  };
  return abortable(lend(), signal);
}

/** Runs one job on an engine. */
export function runJob<Name extends Job>(
  control: ControlOptions,
  job: Name,
  args: ArgsOf<Name>,
  inputs?: JobInputs<EventOf<Name>>,
): Promise<ResultOf<Name>> {
  return withEngine(control, (lease) => lease.call(job, args, inputs));
}
