// How the rest of the package runs jobs: the C++ functions that bindings/embind exposes.
import { cores, sharesMemory } from "#platform";
import { abortable, type ControlOptions, type Progress } from "../control.js";
import type { Engine } from "./engine.js";
import type { ArgsOf, EventOf, Job, ResultOf } from "./jobs/index.js";
import type { GraphRows, VectorRows } from "./jobs/rows.js";
import { borrowEngine, returnEngine } from "./pool.js";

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

/** The number of threads that a call with these options runs on. */
export function threadCount({ threads }: ControlOptions): number {
  return sharesMemory() ? (threads ?? Math.min(cores(), 16)) : 1;
}

/** The sole use of an engine, for jobs that take several calls. */
export class Lease {
  readonly #engine: Engine;
  readonly #control: ControlOptions;
  #phase: { name: string; time: number; fraction: number } | undefined;

  constructor(engine: Engine, control: ControlOptions) {
    this.#engine = engine;
    this.#control = control;
  }

  /** Runs a job. Calls may overlap, and run in order. */
  async call<Name extends Job>(
    job: Name,
    args: ArgsOf<Name>,
    inputs: JobInputs<EventOf<Name>> = {},
  ): Promise<ResultOf<Name>> {
    if (inputs.graph) await this.#hold("holdGraph", inputs.graph);
    if (inputs.vectors) await this.#hold("holdVectors", inputs.vectors);
    const result = this.#engine.call(
      { kind: "call", job, args, threads: threadCount(this.#control) },
      (reply) => {
        if (reply.kind === "event") inputs.onEvent?.(reply.event as EventOf<Name>);
        else this.report(reply.phase, reply.fraction, reply.loss);
      },
      inputs.transfer,
    );
    return result as Promise<ResultOf<Name>>;
  }

  /** Gets the engine's threads ready for a later lease with these options. */
  expect(control: ControlOptions): void {
    this.#engine.expect(threadCount(control));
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
    this.#control.onProgress?.(progress);
  }

  async #hold<Name extends "holdGraph" | "holdVectors">(job: Name, rows: ArgsOf<Name>): Promise<void> {
    const { held } = this.#engine;
    if (held.get(job)?.deref() === rows) return;
    held.delete(job);
    await this.call(job, rows);
    held.set(job, new WeakRef(rows));
  }
}

/** Lends `work` an engine. An abort rejects at once, and stops the engine. */
export function withEngine<Result>(
  control: ControlOptions,
  work: (lease: Lease) => Promise<Result>,
): Promise<Result> {
  const { signal } = control;
  const lend = async (): Promise<Result> => {
    signal?.throwIfAborted();
    const engine = await borrowEngine();
    try {
      signal?.throwIfAborted();
      return await abortable(work(new Lease(engine, control)), signal).catch((error) => {
        // `work` may still be running, and must not reach an engine that has been lent again.
        if (signal?.aborted) engine.stop(error);
        throw error;
      });
    } finally {
      returnEngine(engine);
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
