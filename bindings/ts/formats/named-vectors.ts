import type { Kinds } from "../engine/jobs/rows.js";
import type { IdIndex } from "../ids.js";

/** What a file of vectors holds. An Embedding is one. */
export interface NamedVectors {
  readonly ids: readonly string[];
  readonly index: IdIndex;
  readonly dimensions: number;
  readonly vectors: Float32Array;
  readonly nodeKinds?: Kinds;
  readonly fingerprints?: Float32Array;
  readonly featuresOnly?: Int32Array;
  /** Its other properties are stored as JSON. */
  readonly report: { untrained: string[] };
}
