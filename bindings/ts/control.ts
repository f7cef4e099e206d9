import { callback, integer, type RulesFor, rule } from "./options.js";
import { isBuiltIn } from "./values.js";

export interface Progress {
  /** What is being done, such as "reading" or "training". */
  phase: string;
  /** How much of this phase is done, from 0 to 1. */
  fraction: number;
  /** The recent mean loss, in phases that minimise one. */
  loss?: number;
  /** An estimate for this phase, once there is enough to go by. */
  secondsLeft?: number;
}

/** Taken by every call that computes. */
export interface ControlOptions {
  /** Default: one per core, up to 16. A page that is not cross-origin isolated always uses one. */
  threads?: number;
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** The call does not wait for it. If it throws or rejects while the call runs, the call rejects. */
  onProgress?: (progress: Progress) => void;
}

/** Taken by every call that is random. */
export interface SeedOptions {
  /** The same seed gives the same result, bit for bit, at any thread count. Default: a random one. */
  seed?: number;
}

/** @internal */
export const controlRules = {
  threads: integer(1, 64, "threads to use (default: one per core, up to 16)"),
  signal: rule<AbortSignal>({
    help: "cancels the call",
    expected: "an AbortSignal",
    accepts: (value) => isBuiltIn(value, "AbortSignal"),
  }),
  onProgress: callback<(progress: Progress) => void>("follows the call"),
} satisfies RulesFor<ControlOptions>;

/** @internal */
export const seedRules = {
  seed: integer(0, Number.MAX_SAFE_INTEGER, "makes the result reproducible (default: random)"),
} satisfies RulesFor<SeedOptions>;

/** The caller's seed, or a fresh one. @internal */
export function seedOf(options: SeedOptions): number {
  return options.seed ?? Math.floor(Math.random() * 2 ** 32);
}

/** Tells `onProgress`. Rejects if it fails at once, and does not wait for it otherwise. @internal */
export async function reportProgress({ onProgress }: ControlOptions, progress: Progress): Promise<void> {
  await Promise.race([onProgress?.(progress), undefined]);
}

/** Settles as `work` does, unless the signal aborts first. @internal */
export function abortable<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
