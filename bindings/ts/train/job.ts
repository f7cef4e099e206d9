// What every training method does around its job in the engine.

import { type ControlOptions, type SeedOptions, seedOf } from "../control.js";
import { Embedding, type EmbeddingReport } from "../embedding/embedding.js";
import { type JobInputs, runJob, threadCount } from "../engine/lease.js";
import { invalidOption } from "../errors.js";
import type { IdIndex } from "../ids.js";
import type { TrainingOptions } from "./options.js";

/** Parsed options, without the reader's. */
type Settings = TrainingOptions & { dimensions: number };

interface JobResult {
  values: Float32Array;
  untrained: Uint32Array;
  epochs: number;
  steps: number;
  loss: number;
}

/** Splits options into those that control a call and those that decide its result, seed included. */
export function separate<Options extends ControlOptions & SeedOptions>(options: Options) {
  const { threads, signal, onProgress, ...rest } = options;
  return { control: { threads, signal, onProgress }, settings: { ...rest, seed: seedOf(options) } };
}

/** Runs a training job, whose result has a row for each id of `index`. */
export async function runTraining(
  job: string,
  method: EmbeddingReport["method"],
  index: IdIndex,
  options: Settings,
  { args, ...inputs }: JobInputs & { args?: object },
): Promise<Embedding> {
  const { control, settings } = separate(options);
  if (settings.tied && settings.objective === "hierarchical-softmax") {
    const reason = "hierarchical softmax has no context vectors to tie";
    throw invalidOption(`Option "tied" needs negative sampling: ${reason}.`);
  }
  const started = performance.now();
  const result = await runJob<JobResult>(control, job, { ...settings, ...args }, inputs);
  return new Embedding(
    index,
    { dimensions: settings.dimensions, values: result.values },
    {
      untrained: Array.from(result.untrained, (node) => index.at(node)),
      method,
      options: { ...settings, epochs: result.epochs },
      threads: threadCount(control),
      steps: result.steps,
      seconds: (performance.now() - started) / 1000,
      loss: result.loss,
    },
  );
}
