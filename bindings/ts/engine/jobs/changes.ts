// The jobs of bindings/embind/changes.cpp.
import type { VectorRows } from "./rows.js";
import type { WalkArgs } from "./training.js";

/** An attribute of each node of the held graph: see src/methods/feature_table.hpp. */
export type FeatureColumn =
  | { type: "number"; values: Float64Array }
  | { type: "tags"; offsets: Uint32Array; codes: Int32Array; values: Float64Array; count: number }
  | { type: "vectors"; dimensions: number; values: Float32Array; rows: Uint32Array };

export interface FeatureArgs {
  columns: FeatureColumn[];
  /** Undefined lets the features' bearing on the links decide. */
  weight: number | undefined;
  seed: number;
}

interface Rows {
  values: Float32Array;
  /** The rows of `values` that are zero. */
  zeros: Uint32Array;
}

/** A job that takes `WalkArgs` sees the held graph as they steer it. */
export interface ChangeJobs {
  fingerprintEdges: { args: { idHashes: Uint32Array } & Partial<WalkArgs>; result: Float32Array };
  /** The given `fingerprints` go by the held vectors. The result's go by the graph, and its rows by `moved`. */
  placeChangedNodes: {
    args: WalkArgs & {
      idHashes: Uint32Array;
      knownRows: Uint32Array;
      fingerprints: Float32Array;
      features: FeatureArgs | undefined;
    };
    result: Rows & { moved: Uint32Array; changedShares: number; fingerprints: Float32Array };
  };
  /** The held vectors have a row for each node of the held graph. */
  mixInFeatures: {
    args: WalkArgs & { features: FeatureArgs };
    result: Rows & { weight: number; counted: Uint8Array };
  };
  /** Matches the `rows` of the held vectors to the `referenceRows` of `reference`: see src/methods/align.hpp. */
  alignVectors: {
    args: { rows: Uint32Array; reference: VectorRows; referenceRows: Uint32Array; matchLength: boolean };
    result: Rows & { similarity: number };
  };
}
