// The boundary with C++: each job that bindings/embind exposes, with its arguments and its result.
// The engine has no defaults of its own, so an argument is optional only where it is detected when absent.

import type { AnalysisJobs } from "./analysis.js";
import type { ChangeJobs } from "./changes.js";
import type { ReaderJobs } from "./reader.js";
import type { GraphRows } from "./rows.js";
import type { TrainingJobs } from "./training.js";

export interface Jobs extends ReaderJobs, TrainingJobs, ChangeJobs, AnalysisJobs {
  /** Drops what another job kept under this key. */
  forget: { args: { key: number }; result: undefined };
  holdGraph: { args: GraphRows; result: undefined };
  /** `piece` has the values from `first` on, of `size` in all. */
  holdVectors: {
    args: { dimensions: number; size: number; first: number; piece: Float32Array };
    result: undefined;
  };
}

export type Job = keyof Jobs;
export type ArgsOf<Name extends Job> = Jobs[Name]["args"];
export type ResultOf<Name extends Job> = Jobs[Name]["result"];
/** What the job sends while it runs, through `Call::emit`. */
export type EventOf<Name extends Job> = Jobs[Name] extends { event: infer Event } ? Event : never;
