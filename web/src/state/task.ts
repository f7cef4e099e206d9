import { effect, type Signal, signal, untracked } from "@preact/signals";
import type { Progress } from "node2vec-wasm";
import { messageOf } from "../format.js";

/** What every call of the package takes. */
export interface Control {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** One kind of background work. Starting it again cancels the run before. */
export class Task {
  /** Undefined while nothing runs. */
  readonly progress = signal<Progress>();
  readonly running = signal(false);
  readonly error = signal<string>();
  #controller = new AbortController();

  /** Gives the result, or undefined after a failure or a cancellation. */
  async run<Result>(phase: string, work: (control: Control) => Promise<Result>): Promise<Result | undefined> {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const onProgress = (progress: Progress) => {
      if (!signal.aborted) this.progress.value = progress;
    };
    onProgress({ phase, fraction: 0 });
    this.running.value = true;
    try {
      const result = await work({ signal, onProgress });
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (!signal.aborted) this.error.value = messageOf(error);
      return undefined;
    } finally {
      if (!signal.aborted) this.#rest();
    }
  }

  /** Keeps `target` at the result of the work that `plan` gives, as the signals that `plan` reads change. */
  follow<Result>(
    target: Signal<Result | undefined>,
    phase: string,
    plan: () => ((control: Control) => Promise<Result>) | undefined,
  ): void {
    effect(() => {
      const work = plan();
      if (work) untracked(() => this.runInto(target, phase, work));
      return () => {
        this.cancel();
        target.value = undefined;
      };
    });
  }

  async runInto<Result>(
    target: Signal<Result | undefined>,
    phase: string,
    work: (control: Control) => Promise<Result>,
  ): Promise<void> {
    await this.run(phase, async (control) => {
      const result = await work(control);
      if (!control.signal.aborted) target.value = result;
    });
  }

  cancel(): void {
    this.#controller.abort();
    this.error.value = undefined;
    this.#rest();
  }

  #rest(): void {
    this.running.value = false;
    this.progress.value = undefined;
  }
}
