// The large inputs that the engine holds between jobs.

export interface Kinds {
  names: string[];
  /** Each node's place in `names`. Among vectors, a node of unknown kind has a place past their end. */
  codes: Uint16Array;
  /** Whether each id is its kind, a colon, and the id that the input gave. */
  prefixed?: boolean;
}

export const unknownKind = 0xffff;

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
  /** The rows of the nodes that had features and no edges, if there are any. */
  featuresOnly?: Int32Array;
}

export const fingerprintSize = 8;

/** Only a node without edges has a fingerprint of zeros. */
export function hasEdges(fingerprints: Float32Array, row: number): boolean {
  for (let at = row * fingerprintSize; at < (row + 1) * fingerprintSize; at++)
    if (fingerprints[at]) return true;
  return false;
}

/** `VectorRows.featuresOnly`, as fingerprints show it. */
export function rowsWithoutEdges(
  fingerprints: Float32Array | undefined,
  hasVector: (row: number) => boolean,
): Int32Array | undefined {
  const rows: number[] = [];
  for (let row = 0; fingerprints && row < fingerprints.length / fingerprintSize; row++) {
    if (!hasEdges(fingerprints, row) && hasVector(row)) rows.push(row);
  }
  return rows.length > 0 ? Int32Array.from(rows) : undefined;
}
