// Nodes' attributes as an input of `embed` and `update`.
import type { ControlOptions } from "../control.js";
import { Embedding } from "../embedding/embedding.js";
import { kindsOf } from "../embedding/kinds.js";
import type { FeatureArgs, FeatureColumn } from "../engine/jobs/changes.js";
import { fingerprintSize, type GraphRows, type Kinds } from "../engine/jobs/rows.js";
import type { WalkArgs } from "../engine/jobs/training.js";
import { runJob } from "../engine/lease.js";
import { invalidOption } from "../errors.js";
import { readTable } from "../graph/attach.js";
import type { Graph } from "../graph/graph.js";
import { matchIds, withLoneNodes } from "../graph/lone-nodes.js";
import { type NodeColumn, NodeTable } from "../graph/node-table.js";
import type { NodeTableInput } from "../graph/options.js";
import { IdIndex, noNode } from "../ids.js";
import { number, type RulesFor, rule } from "../options.js";
import { isObject } from "../values.js";

/** Names of columns of `graph.attributes`, a table of which every column is used, or a vector for each node. */
export type FeatureInput = readonly string[] | NodeTableInput | Embedding;

export interface FeatureOptions {
  /** What is known of the nodes besides their links. Nodes that only the features have get vectors too. */
  features?: FeatureInput;
  /** The features' share of the result, from 0 to 1. Default: the more, the more they say about the links. */
  featureWeight?: number;
}

/** @internal */
export const featureRules = {
  features: rule<FeatureInput>({
    help: "the nodes' features",
    expected: "a list of column names, a table of nodes or an Embedding",
    accepts: (value) => typeof value === "string" || isObject(value),
  }),
  featureWeight: number(
    0,
    1,
    "the features' share of the result (default: by what they say about the links)",
  ),
} satisfies RulesFor<FeatureOptions>;

/** A graph with its features. The nodes that only the features have come last. @internal */
export interface FeaturedGraph {
  index: IdIndex;
  rows: GraphRows;
  /** The kinds to report. That of a node which only the features have is unknown, unless it has a side. */
  kinds: Kinds | undefined;
  features: FeatureArgs;
  /** The columns of the graph's attributes, if the features were given so. */
  names: string[] | undefined;
  /** Whether the features have a row for this node. */
  covers(id: string): boolean;
}

const isNames = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((name) => typeof name === "string");

function engineColumn(column: NodeColumn): FeatureColumn {
  if (column.type === "number") return column;
  const single = { offsets: new Uint32Array(), values: new Float64Array() };
  const { offsets, values } = column.type === "tags" ? column : single;
  return { type: "tags", offsets, codes: column.codes, values, count: column.categories.length };
}

/** The table that `features` stands for. That of an Embedding has its ids, and no columns. */
async function tableOf(features: FeatureInput, graph: Graph, control: ControlOptions): Promise<NodeTable> {
  if (features instanceof Embedding) return new NodeTable(features.index, []);
  if (!isNames(features)) return readTable(features as NodeTableInput, graph, control);
  const columns = features.map((name) => graph.attributes.column(name));
  return new NodeTable(graph.index, columns);
}

/** Reads the features, if there are any, and matches them to the graph's nodes. @internal */
export async function readFeatures(
  graph: Graph,
  { features, featureWeight: weight }: FeatureOptions,
  seed: number,
  control: ControlOptions,
): Promise<FeaturedGraph | undefined> {
  if (features === undefined) {
    if (weight === undefined) return undefined;
    throw invalidOption('Option "featureWeight" needs "features".');
  }
  const table = await tableOf(features, graph, control);
  const { ids, lone } = matchIds(table, graph, "The table of features");
  const index = lone.length > 0 ? new IdIndex(graph.ids.concat(lone)) : graph.index;
  const covered = new IdIndex(ids);
  const columns: FeatureColumn[] =
    features instanceof Embedding
      ? [
          {
            type: "vectors",
            dimensions: features.dimensions,
            values: features.vectors,
            rows: Uint32Array.from(index.ids, (id) => covered.find(id) ?? noNode),
          },
        ]
      : table.alignedTo(index.ids).columns.map(engineColumn);
  const rows = withLoneNodes(graph, lone);
  return {
    index,
    rows,
    kinds: lone.length === 0 || graph.bipartite ? rows.kinds : kindsOf(index.ids, graph),
    features: { columns, weight, seed },
    names: isNames(features) ? [...features] : undefined,
    covers: (id) => covered.find(id) !== undefined,
  };
}

/** With zeros after it, up to this length. */
function padded(values: Float32Array, length: number): Float32Array {
  if (values.length === length) return values;
  const longer = new Float32Array(length);
  longer.set(values);
  return longer;
}

/** The embedding of the links, with the features mixed in. @internal */
export async function withFeatures(
  links: Embedding,
  { index, rows, kinds, features, names }: FeaturedGraph,
  walks: WalkArgs,
  control: ControlOptions,
): Promise<Embedding> {
  const started = performance.now();
  const { dimensions, report } = links;
  const count = index.ids.length;
  const vectors = { dimensions, values: padded(links.vectors, count * dimensions) };
  const { values, zeros, weight } = await runJob(
    control,
    "mixInFeatures",
    { ...walks, features },
    { graph: rows, vectors },
  );
  const fingerprints = links.fingerprints && padded(links.fingerprints, count * fingerprintSize);
  return new Embedding(
    index,
    { dimensions, values, kinds, fingerprints },
    {
      ...report,
      untrained: Array.from(zeros, (node) => index.at(node)),
      options: { ...report.options, ...(names && { features: names }), featureWeight: weight },
      seconds: (report.seconds ?? 0) + (performance.now() - started) / 1000,
    },
  );
}
