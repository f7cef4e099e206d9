// Background work, and values that are worked out in the background.
import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Progress } from "node2vec-wasm";
import { messageOf } from "../format.js";

/** What every call of the package takes. */
export interface Control {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

export type Job<Value> = (control: Control) => Promise<Value>;

/** One kind of background work. Starting it again cancels the run before. */
export class Task {
  /** Undefined while nothing runs. */
  readonly progress = signal<Progress>();
  readonly running = computed(() => this.progress.value !== undefined);
  readonly error = signal<string>();
  #controller = new AbortController();

  /** `causes` reads the signals that an error may be due to. A change in any of them clears the error. */
  constructor(causes: () => unknown) {
    effect(() => {
      causes();
      this.error.value = undefined;
    });
  }

  /** Gives the job's value to `take`, unless the job fails or is cancelled. */
  async run<Value>(phase: string, job: Job<Value>, take?: (value: Value) => void): Promise<void> {
    this.#controller.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const onProgress = (progress: Progress) => {
      if (!signal.aborted) this.progress.value = progress;
    };
    const end = (outcome: () => void) => {
      if (signal.aborted) return;
      batch(() => {
        this.progress.value = undefined;
        outcome();
      });
    };
    this.error.value = undefined;
    onProgress({ phase, fraction: 0 });
    await job({ signal, onProgress }).then(
      (value) => end(() => take?.(value)),
      (error) =>
        end(() => {
          this.error.value = messageOf(error);
        }),
    );
  }

  cancel(): void {
    this.#controller.abort();
    this.progress.value = undefined;
  }
}

/**
 * A value that knows what it was computed from. `plan` reads signals and gives the job for them. When one of
 * them changes, the job stops and its value is gone in the same instant, so nothing can show or save it.
 */
export class Derived<Value> extends Task {
  /** Undefined while there is nothing to compute. */
  readonly job: ReadonlySignal<Job<Value> | undefined>;
  readonly #phase: string;
  #started: Job<Value> | undefined;
  readonly #latest = signal<{ job: Job<Value>; value: Value }>();
  readonly #value = computed(() => {
    const latest = this.#latest.value;
    return latest?.job === this.job.value ? latest?.value : undefined;
  });

  /** Each job starts by itself once, when `due` first holds. */
  constructor(phase: string, plan: () => Job<Value> | undefined, due = () => true) {
    const job = computed(plan);
    super(() => job.value);
    this.job = job;
    this.#phase = phase;
    effect(() => {
      if (job.value === this.#started) return;
      this.#started = undefined;
      this.cancel();
      if (due()) untracked(() => this.start());
    });
  }

  get value(): Value | undefined {
    return this.#value.value;
  }

  /** Whether it waits for `start`: it was not due, or was stopped, or failed. */
  get idle(): boolean {
    return this.job.value !== undefined && this.value === undefined && !this.running.value;
  }

  start(): void {
    const job = this.job.value;
    this.#started = job;
    if (!job) return;
    this.#latest.value = undefined;
    this.run(this.#phase, job, (value) => {
      this.#latest.value = { job, value };
    });
  }
}
