// What every training method does around its job in the engine.

import { type ControlOptions, type SeedOptions, seedOf } from "../control.js";
import { Embedding, type EmbeddingReport, type OptionValue } from "../embedding/embedding.js";
import type { ArgsOf } from "../engine/jobs/index.js";
import type { MethodJobs } from "../engine/jobs/training.js";
import { type JobInputs, threadCount, withEngine } from "../engine/lease.js";
import { invalidOption } from "../errors.js";
import { hashesOf, type IdIndex } from "../ids.js";
import { trainingRules } from "./options.js";

/** Splits options into those that control a call and those that decide its result, seed included. */
export function separate<Options extends ControlOptions & SeedOptions>(options: Options) {
  const { threads, signal, onProgress, ...rest } = options;
  return { control: { threads, signal, onProgress }, settings: { ...rest, seed: seedOf(options) } };
}

function withoutUndefined<Value>(values: Record<string, Value | undefined>): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(values).filter((entry): entry is [string, Value] => entry[1] !== undefined),
  );
}

/** The options of negative sampling may stand at their defaults under the other objective, as in a report. */
function checkObjective(settings: Record<string, unknown>): void {
  if (settings.objective !== "hierarchical-softmax") return;
  for (const name of ["tied", "negative", "negativeExponent"] as const) {
    if ((settings[name] ?? trainingRules[name].fallback) === trainingRules[name].fallback) continue;
    throw invalidOption(
      `Option "${name}" needs negative sampling: hierarchical softmax has no context vectors or negatives.`,
    );
  }
}

/** One run of a method. */
interface Run<Name extends keyof MethodJobs> extends Omit<JobInputs, "onEvent"> {
  method: EmbeddingReport["method"];
  job: Name;
  args: ArgsOf<Name>;
  /** The options that repeat the run, for its report. */
  settings: Record<string, OptionValue | undefined>;
  /** Those of `settings` that were chosen for this graph. */
  automatic?: string[];
  control: ControlOptions;
}

/** Runs a training job, whose result has a row for each id of `index`. */
export async function runTraining<Name extends keyof MethodJobs>(
  index: IdIndex,
  { method, job, args, settings, automatic = [], control, ...inputs }: Run<Name>,
): Promise<Embedding> {
  checkObjective(settings);
  const started = performance.now();
  const { graph } = inputs;
  const [result, fingerprints] = await withEngine(
    control,
    async (lease) =>
      [
        await lease.call(job, args, inputs),
        graph &&
          (await lease.call("fingerprintEdges", { ...args, idHashes: hashesOf(index.ids) }, { graph })),
      ] as const,
  );
  return new Embedding(
    index,
    { dimensions: args.dimensions, values: result.values, kinds: graph?.kinds, fingerprints },
    {
      untrained: Array.from(result.untrained, (node) => index.at(node)),
      method,
      ...(graph?.directed && { directed: true }),
      options: withoutUndefined({ ...settings, epochs: result.epochs }),
      automatic: settings.epochs === undefined && result.epochs ? [...automatic, "epochs"] : automatic,
      threads: threadCount(control),
      steps: result.steps,
      seconds: (performance.now() - started) / 1000,
      loss: result.loss,
    },
  );
}
