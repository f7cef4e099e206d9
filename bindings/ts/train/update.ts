// `update`: the vectors of a graph that has changed, in the space of the old ones.
import { Embedding, requireEmbedding } from "../embedding/embedding.js";
import { kindsOf } from "../embedding/kinds.js";
import { knownRowsOf } from "../embedding/known-rows.js";
import type { ResultOf } from "../engine/jobs/index.js";
import { fingerprintSize } from "../engine/jobs/rows.js";
import { runJob } from "../engine/lease.js";
import { invalidInput } from "../errors.js";
import type { Graph } from "../graph/graph.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import { hashesOf, type IdIndex, noNode } from "../ids.js";
import { parseOptions, pick } from "../options.js";
import { extend } from "./extend.js";
import { type FeatureOptions, featureRules, readFeatures } from "./features.js";
import { type ExtendOptions, extendRules, inheritedRules } from "./inherited.js";
import { separate } from "./job.js";
import { steered } from "./steering.js";

/** The options of training apply to regions that are mostly new. Each defaults to the embedding's own. */
export interface UpdateOptions extends ExtendOptions, FeatureOptions {}

type Placed = ResultOf<"placeChangedNodes">;

/**
 * An embedding of the graph as it is now, in the space of the old one. New nodes are added, deleted ones are
 * dropped, and a node whose edges changed moves, the further the more of them did. All others stay in place.
 */
export async function update(
  embedding: Embedding,
  input: GraphInput,
  options?: UpdateOptions & ReaderOptions,
): Promise<Embedding> {
  requireEmbedding(embedding, "update");
  const parsed = parseOptions(options, { ...inheritedRules(embedding), ...featureRules, ...readerRules });
  const graph = await toGraph(input, parsed);
  const { control, settings } = separate(pick(parsed, extendRules));
  const featured = await readFeaturesAgain(embedding, graph, { ...parsed, seed: settings.seed });
  const { index, rows } = featured ?? graph;
  const knownRows = knownRowsOf(index.ids, embedding);
  const placed = await runJob(
    control,
    "placeChangedNodes",
    {
      ...steered(graph, settings),
      idHashes: hashesOf(index.ids),
      knownRows,
      fingerprints: embedding.fingerprints,
      features: featured?.features,
    },
    { graph: rows, vectors: embedding.rows },
  );

  const { values, hasVector } = vectorsAfter(embedding, knownRows, placed);
  const kinds = (featured ?? rows).kinds ?? kindsOf(index.ids, embedding);
  const { alignment: _outdated, ...training } = embedding.report;
  const result = new Embedding(
    index,
    { dimensions: embedding.dimensions, values, kinds, fingerprints: placed.fingerprints },
    {
      ...training,
      untrained: index.ids.filter((_, node) => !hasVector[node]),
      update: countChanges(embedding, index, knownRows, placed),
    },
  );
  if (!hasNewRegions(placed)) return result;
  const grown = await extend(result, graph, { ...settings, ...control });
  return new Embedding(
    index,
    { ...result.rows, values: grown.vectors },
    { ...result.report, untrained: grown.report.untrained },
  );
}

/** Each node's old vector, or its new one if it moved. `knownRows` has each node's row of `old`. */
function vectorsAfter(old: Embedding, knownRows: Uint32Array, placed: Placed) {
  const { dimensions } = old;
  const values = new Float32Array(knownRows.length * dimensions);
  const hasVector = new Uint8Array(knownRows.length);
  const copy = (from: Float32Array, row: number, node: number) => {
    values.set(from.subarray(row * dimensions, (row + 1) * dimensions), node * dimensions);
    hasVector[node] = 1;
  };
  const copyOld = () => {
    knownRows.forEach((row, node) => {
      if (row !== noNode) copy(old.vectors, row, node);
    });
  };
  copyOld();
  placed.moved.forEach((node, row) => {
    copy(placed.values, row, node);
  });
  for (const row of placed.zeros) hasVector[placed.moved[row] as number] = 0;
  // If no node could be placed, the old vectors are all that ties the new graph to the old space.
  if (!hasVector.includes(1)) copyOld();
  return { values, hasVector };
}

function countChanges(old: Embedding, index: IdIndex, knownRows: Uint32Array, placed: Placed) {
  const wasThere = (node: number) => knownRows[node] !== noNode || old.has(index.at(node));
  const added = knownRows.filter((_, node) => !wasThere(node)).length;
  const removed = old.ids.length - (index.ids.length - added);
  const changed = placed.moved.filter(wasThere).length;
  const share = (placed.changedShares + removed) / (index.ids.length + removed);
  const sinceTraining = 1 - (1 - (old.report.update?.sinceTraining ?? 0)) * (1 - share);
  return { added, removed, changed, sinceTraining };
}

/** Whether a node has edges and yet could not be placed, because too few of its neighbours have vectors. */
function hasNewRegions({ zeros, moved, fingerprints }: Placed): boolean {
  // Only a node without edges has a fingerprint of zeros.
  const hasEdges = (node: number) =>
    fingerprints.subarray(node * fingerprintSize, (node + 1) * fingerprintSize).some(Boolean);
  return zeros.some((row) => hasEdges(moved[row] as number));
}

/** The graph with its features. The names of their columns, and their weight, default to the embedding's. */
async function readFeaturesAgain(
  embedding: Embedding,
  graph: Graph,
  options: UpdateOptions & { seed: number },
) {
  const { features: names, featureWeight: weight } = embedding.report.options ?? {};
  const features = options.features ?? (Array.isArray(names) ? names : undefined);
  const inherited = features && featureRules.featureWeight.accepts(weight) ? (weight as number) : undefined;
  const featureWeight = options.featureWeight ?? inherited;
  const featured = await readFeatures(graph, { features, featureWeight }, options.seed, options);
  if (!featured || embedding.ids.some(featured.covers)) return featured;
  throw invalidInput(
    "Pass the features of the old nodes too. They show where nodes with such features belong.",
  );
}
