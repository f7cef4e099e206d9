// Nodes' attributes as an input of `embed` and `update`.
import type { ControlOptions } from "../control.js";
import { Embedding, type FeatureReference, type FeatureReport } from "../embedding/embedding.js";
import type { FeatureArgs, FeatureColumn } from "../engine/jobs/changes.js";
import { fingerprintSize, rowsWithoutEdges } from "../engine/jobs/rows.js";
import type { WalkArgs } from "../engine/jobs/training.js";
import { runJob } from "../engine/lease.js";
import { invalidOption } from "../errors.js";
import { readTable, tablesIn } from "../graph/attach.js";
import type { Graph } from "../graph/graph.js";
import { type JoinedGraph, joinLoneNodes, matchIds } from "../graph/lone-nodes.js";
import { type NodeColumn, NodeTable } from "../graph/node-table.js";
import type { NodeTableInput } from "../graph/options.js";
import { IdIndex, noNode } from "../ids.js";
import { number, type RulesFor, rule } from "../options.js";
import { isObject } from "../values.js";

/** Names of columns of `graph.attributes`, a table of which every column is used, a vector for each node, or a list of tables and vectors. */
export type FeatureInput =
  readonly string[] | NodeTableInput | Embedding | readonly (NodeTableInput | Embedding)[] | FeatureReference;

type Source = NodeTable | Embedding;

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

/** What a report holds of a table or of vectors, so that its options repeat the run. @internal */
export class KeptFeatures implements FeatureReference {
  readonly #sources: readonly Source[];
  /** Nodes that have left the graph since, and that the features must not bring back. */
  readonly #deleted: ReadonlySet<string>;

  constructor(sources: readonly Source[], deleted: ReadonlySet<string> = new Set()) {
    this.#sources = sources;
    this.#deleted = deleted;
  }

  get sources(): readonly Source[] {
    return this.#sources;
  }

  has(id: string): boolean {
    return !this.#deleted.has(id);
  }

  without(ids: string[]): KeptFeatures {
    return new KeptFeatures(this.#sources, new Set([...this.#deleted, ...ids]));
  }

  toJSON(): undefined {
    return undefined;
  }
}

/** A graph with its features. The nodes that only the features have come last. @internal */
export interface FeaturedGraph extends JoinedGraph {
  features: FeatureArgs;
  /** Each of its columns. */
  described: Omit<FeatureReport, "counted">[];
  warnings: string[];
  /** The option `features`, as a report holds it. */
  option: string[] | KeptFeatures;
  /** Whether the features have a row for this node. */
  covers(id: string): boolean;
}

const isNames = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((name) => typeof name === "string" && !name.includes("\n"));

function engineColumn(column: NodeColumn): FeatureColumn {
  if (column.type === "number") return column;
  const single = { offsets: new Uint32Array(), values: new Float64Array() };
  const { offsets, values } = column.type === "tags" ? column : single;
  return { type: "tags", offsets, codes: column.codes, values, count: column.categories.length };
}

async function keep(features: FeatureInput, graph: Graph, control: ControlOptions): Promise<KeptFeatures> {
  if (features instanceof KeptFeatures) return features;
  if (isNames(features)) {
    const columns = features.map((name) => graph.attributes.column(name));
    return new KeptFeatures([new NodeTable(graph.index, columns)]);
  }
  const tables = tablesIn<unknown>(features);
  const sources: Source[] = [];
  for (const [at, table] of tables.entries())
    sources.push(
      table instanceof Embedding ? table : await readTable("features", tables, at, graph, control),
    );
  return new KeptFeatures(sources);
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
    throw invalidOption(
      'Option "featureWeight" needs "features". A stored report does not hold them, so pass them again.',
    );
  }
  const kept = await keep(features, graph, control);
  const matched = kept.sources.map((source) => {
    const table = source instanceof Embedding ? new NodeTable(source.index, []) : source;
    const { ids, lone } = matchIds(table, graph, "The table of features");
    return { source, lone, covered: new IdIndex(ids) };
  });
  const joined = joinLoneNodes(
    graph,
    [...new Set(matched.flatMap(({ lone }) => lone))].filter((id) => kept.has(id)),
  );
  const { ids } = joined.index;
  const columns = matched.flatMap(({ source, covered }): FeatureColumn[] => {
    if (source instanceof NodeTable)
      return new NodeTable(covered, source.columns, [], { kind: "" })
        .alignedTo(ids)
        .columns.map(engineColumn);
    const rows = Uint32Array.from(ids, (id) => covered.find(id) ?? noNode);
    return [{ type: "vectors", dimensions: source.dimensions, values: source.vectors, rows }];
  });
  return {
    ...joined,
    features: { columns, weight, seed },
    described: kept.sources.flatMap((source): FeaturedGraph["described"] =>
      source instanceof Embedding
        ? [{ name: "vectors", type: "vectors" }]
        : source.columns.map(({ name, type, note }) => ({ name, type, ...(note && { note }) })),
    ),
    warnings: kept.sources.flatMap((source) => (source instanceof NodeTable ? source.warnings : [])),
    option: isNames(features) ? [...features] : kept,
    covers: (id) => matched.some(({ covered }) => covered.find(id) !== undefined),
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
  { index, rows, kinds, features, option, described, warnings }: FeaturedGraph,
  walks: WalkArgs,
  control: ControlOptions,
): Promise<Embedding> {
  const started = performance.now();
  const { dimensions, report } = links;
  const count = index.ids.length;
  const vectors = { dimensions, values: padded(links.vectors, count * dimensions) };
  const { values, zeros, weight, counted } = await runJob(
    control,
    "mixInFeatures",
    { ...walks, features },
    { graph: rows, vectors },
  );
  const fingerprints = links.fingerprints && padded(links.fingerprints, count * fingerprintSize);
  const untrained = new Set(zeros);
  const featuresOnly = rowsWithoutEdges(fingerprints, (row) => !untrained.has(row));
  return new Embedding(
    index,
    { dimensions, values, kinds, fingerprints, featuresOnly },
    {
      ...report,
      untrained: Array.from(zeros, (node) => index.at(node)),
      options: { ...report.options, features: option, featureWeight: weight },
      features: described.map((column, at) => ({ ...column, counted: weight > 0 && counted[at] === 1 })),
      ...(warnings.length > 0 && { warnings }),
      automatic: [...(report.automatic ?? []), ...(features.weight === undefined ? ["featureWeight"] : [])],
      seconds: (report.seconds ?? 0) + (performance.now() - started) / 1000,
    },
  );
}
