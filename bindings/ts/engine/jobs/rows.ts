// The large inputs that the engine holds between jobs.

export interface Kinds {
  names: string[];
  /** Each node's place in `names`. Among vectors, a node of unknown kind has a place past their end. */
  codes: Uint16Array;
}

/** A graph as the engine holds it: see src/graph/graph.hpp. */
export interface GraphRows {
  offsets: Uint32Array;
  targets: Uint32Array;
  weights: Float64Array;
  sides: Uint8Array;
  directed: boolean;
  oneSided?: true;
  kinds?: Kinds;
  /** They go by positions in `targets`, so other edges need other relations. */
  relations?: { names: string[]; offsets: Uint32Array; types: Uint16Array; weights: Float64Array };
}

/** Vectors as the engine holds them: see src/linalg/vectors.hpp. */
export interface VectorRows {
  dimensions: number;
  values: Float32Array;
  kinds?: Kinds;
  /** `fingerprintSize` numbers for each row, if a graph was trained on. See src/methods/fingerprints.hpp. */
  fingerprints?: Float32Array;
}

export const fingerprintSize = 8;
