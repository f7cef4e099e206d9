// The quick way to update: moves the nodes whose edges changed, and leaves all others as they are.
import type { ControlOptions } from "../control.js";
import { Embedding } from "../embedding/embedding.js";
import { kindsOf } from "../embedding/kinds.js";
import { knownRowsOf } from "../embedding/known-rows.js";
import type { FeatureArgs } from "../engine/jobs/changes.js";
import type { ResultOf } from "../engine/jobs/index.js";
import { hasEdges, rowsWithoutEdges } from "../engine/jobs/rows.js";
import type { WalkArgs } from "../engine/jobs/training.js";
import { runJob } from "../engine/lease.js";
import type { JoinedGraph } from "../graph/lone-nodes.js";
import { hashesOf, noNode } from "../ids.js";

/** @internal */
export interface Placement {
  /** With the old report, but for `untrained`. */
  embedding: Embedding;
  /** The number of old nodes whose edges changed. */
  changed: number;
  /** The sum over the nodes of the share of their edges that changed. */
  changedShares: number;
  /** The number of nodes that have edges. */
  linked: number;
  /** Whether some nodes have edges and are untrained, because too few of their neighbours have vectors. */
  hasNewRegions: boolean;
}

/** Each node's old vector, or its new one if it moved. `knownRows` has each node's row of `old`. */
function vectorsAfter(old: Embedding, knownRows: Uint32Array, placed: ResultOf<"placeChangedNodes">) {
  const { dimensions } = old;
  const values = new Float32Array(knownRows.length * dimensions);
  const hasVector = new Uint8Array(knownRows.length);
  const copy = (from: Float32Array, row: number, node: number) => {
    values.set(from.subarray(row * dimensions, (row + 1) * dimensions), node * dimensions);
    hasVector[node] = 1;
  };
  knownRows.forEach((row, node) => {
    if (row !== noNode) copy(old.vectors, row, node);
  });
  placed.moved.forEach((node, row) => {
    copy(placed.values, row, node);
  });
  for (const row of placed.zeros) hasVector[placed.moved[row] as number] = 0;
  return { values, hasVector };
}

/** `old` must be `updatable`. @internal */
export async function placeChanges(
  old: Embedding,
  { index, rows, kinds, features }: JoinedGraph & { features?: FeatureArgs },
  walks: WalkArgs,
  control: ControlOptions,
): Promise<Placement> {
  const knownRows = knownRowsOf(index.ids, old);
  const placed = await runJob(
    control,
    "placeChangedNodes",
    {
      ...walks,
      idHashes: hashesOf(index.ids),
      knownRows,
      fingerprints: old.fingerprints as Float32Array,
      features,
    },
    { graph: rows, vectors: old.rows },
  );
  const { fingerprints, moved, zeros, changedShares } = placed;
  const { values, hasVector } = vectorsAfter(old, knownRows, placed);
  const embedding = new Embedding(
    index,
    {
      dimensions: old.dimensions,
      values,
      kinds: kinds ?? kindsOf(index.ids, old),
      fingerprints,
      featuresOnly: rowsWithoutEdges(fingerprints, (row) => hasVector[row] === 1),
    },
    { ...old.report, untrained: index.ids.filter((_, node) => !hasVector[node]) },
  );
  return {
    embedding,
    changed: moved.filter((node) => knownRows[node] !== noNode || old.has(index.at(node))).length,
    changedShares,
    linked: index.ids.filter((_, node) => hasEdges(fingerprints, node)).length,
    hasNewRegions: zeros.some((row) => hasEdges(fingerprints, moved[row] as number)),
  };
}
