// The jobs of bindings/embind/train.cpp. All but `trainSequences` work on the held graph.

/** See src/walk/options.hpp and src/walk/steered_graph.hpp. */
export interface Steering {
  extended: boolean;
  metapaths: Uint16Array[];
  kindNames: readonly string[];
  /** By relation. Empty if none is scaled. */
  relationFactors: Float64Array;
}

export interface WalkArgs {
  steering: Steering;
  p: number;
  q: number;
  walkLength: number;
  numWalks: number;
}

export interface OptimizerArgs {
  dimensions: number;
  /** Undefined lets the size of the corpus decide. */
  epochs: number | undefined;
  negative: number;
  negativeExponent: number;
  learningRate: number;
  seed: number;
}

export interface TrainingArgs extends OptimizerArgs {
  window: number;
  subsample: number;
  architecture: "skip-gram" | "cbow";
  objective: "negative-sampling" | "hierarchical-softmax";
  tied: boolean;
}

export type LineOrder = "1" | "2" | "both";

/** See src/methods/embedded.hpp. */
export interface Embedded {
  values: Float32Array;
  untrained: Uint32Array;
  /** Absent if no number of epochs would repeat the run. */
  epochs?: number;
  /** Absent, like `loss`, if the method does not use the trainer. */
  steps?: number;
  loss?: number;
}

/** Sequence i is `nodes.subarray(offsets[i], offsets[i + 1])`. */
interface Sequences {
  nodes: Uint32Array;
  offsets: Uint32Array;
}

export interface MethodJobs {
  trainCombined: { args: WalkArgs & TrainingArgs & { oneWay: boolean }; result: Embedded };
  trainProne: { args: { dimensions: number; seed: number }; result: Embedded };
  trainWalks: { args: WalkArgs & TrainingArgs; result: Embedded };
  trainSequences: { args: Sequences & TrainingArgs & { nodeCount: number }; result: Embedded };
  trainEdges: { args: OptimizerArgs & { order: LineOrder }; result: Embedded };
  /** `knownRows` has each node's row of the held vectors, or `noNode` if it is to be trained. */
  trainNewNodes: {
    args: WalkArgs & TrainingArgs & { knownRows: Uint32Array; order: LineOrder | undefined };
    result: Embedded;
  };
  /** The same, among the vectors of `embed` or `prone`. */
  trainNewSmoothedNodes: {
    args: WalkArgs & TrainingArgs & { knownRows: Uint32Array; oneWay: boolean };
    result: Embedded;
  };
}

export interface TrainingJobs extends MethodJobs {
  /** The engine keeps its tables while `key` stays the same. Empty `starts` stand for every node. */
  makeWalks: {
    args: WalkArgs & { seed: number; starts: Uint32Array; key: string; first: number; count: number };
    result: Sequences;
  };
}
