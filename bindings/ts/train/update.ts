import { Embedding, requireEmbedding } from "../embedding/embedding.js";
import { kindsOf } from "../embedding/kinds.js";
import { knownRowsOf } from "../embedding/known-rows.js";
import { fingerprintSize } from "../engine/jobs/rows.js";
import { runJob } from "../engine/lease.js";
import { invalidInput } from "../errors.js";
import type { Graph } from "../graph/graph.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import { hashesOf, noNode } from "../ids.js";
import { parseOptions, pick } from "../options.js";
import { type ExtendOptions, extend, extendRules, inheriting } from "./extend.js";
import { describe, type FeatureOptions, featureRules } from "./features.js";
import { separate } from "./job.js";
import { steered } from "./steering.js";

/** The options of training apply to regions that are wholly new. Each defaults to the embedding's own. */
export interface UpdateOptions extends ExtendOptions, FeatureOptions {}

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
  const parsed = parseOptions(options, { ...inheriting(embedding), ...featureRules, ...readerRules });
  const graph = await toGraph(input, parsed);
  const { control, settings } = separate(pick(parsed, extendRules));
  const described = await describeAgain(embedding, graph, { ...parsed, seed: settings.seed });
  const { index, rows } = described ?? graph;
  const knownRows = knownRowsOf(index.ids, embedding);
  const placed = await runJob(
    control,
    "placeChangedNodes",
    {
      ...steered(graph, settings),
      idHashes: hashesOf(index.ids),
      knownRows,
      fingerprints: embedding.fingerprints,
      features: described?.features,
    },
    { graph: rows, vectors: embedding.rows },
  );

  const { dimensions, report } = embedding;
  const values = new Float32Array(index.ids.length * dimensions);
  const hasVector = new Uint8Array(index.ids.length);
  const copy = (from: Float32Array, row: number, node: number) => {
    values.set(from.subarray(row * dimensions, (row + 1) * dimensions), node * dimensions);
    hasVector[node] = 1;
  };
  const copyOld = () => {
    knownRows.forEach((row, node) => {
      if (row !== noNode) copy(embedding.vectors, row, node);
    });
  };
  copyOld();
  placed.moved.forEach((node, row) => {
    copy(placed.values, row, node);
  });
  for (const row of placed.zeros) hasVector[placed.moved[row] as number] = 0;
  // If no node could be placed, the old vectors are all that ties the new graph to the old space.
  if (!hasVector.includes(1)) copyOld();

  const added = index.ids.filter((id, node) => knownRows[node] === noNode && !embedding.has(id)).length;
  const removed = embedding.ids.length - (index.ids.length - added);
  const changed = placed.moved.filter(
    (node) => knownRows[node] !== noNode || embedding.has(index.at(node)),
  ).length;
  const share = (placed.changedShares + removed) / (index.ids.length + removed);
  const sinceTraining = 1 - (1 - (report.update?.sinceTraining ?? 0)) * (1 - share);
  const kinds = index === graph.index && rows.kinds ? rows.kinds : kindsOf(index.ids, graph, embedding);
  const { alignment, ...training } = report;
  const result = new Embedding(
    index,
    { dimensions, values, kinds, fingerprints: placed.fingerprints },
    {
      ...training,
      untrained: index.ids.filter((_, node) => !hasVector[node]),
      update: { added, removed, changed, sinceTraining },
    },
  );
  // A node without edges has a fingerprint of zeros. The others that lack a vector are in new regions.
  const isLinked = (node: number) =>
    placed.fingerprints.subarray(node * fingerprintSize, (node + 1) * fingerprintSize).some(Boolean);
  if (!placed.zeros.some((row) => isLinked(placed.moved[row] as number))) return result;
  const grown = await extend(result, graph, { ...settings, ...control });
  return new Embedding(
    index,
    { ...result.rows, values: grown.vectors },
    { ...result.report, untrained: grown.report.untrained },
  );
}

/** The graph with its features. The names of their columns, and their weight, default to the embedding's. */
async function describeAgain(embedding: Embedding, graph: Graph, options: UpdateOptions & { seed: number }) {
  const { features: names, featureWeight: weight } = embedding.report.options ?? {};
  const features = options.features ?? (Array.isArray(names) ? names : undefined);
  const inherited = features && featureRules.featureWeight.accepts(weight) ? (weight as number) : undefined;
  const featureWeight = options.featureWeight ?? inherited;
  const described = await describe(graph, { features, featureWeight }, options.seed, options);
  if (!described || embedding.ids.some(described.covers)) return described;
  throw invalidInput(
    "Pass the features of the old nodes too. They show where nodes with such features belong.",
  );
}
