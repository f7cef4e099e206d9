// The flags that name nodes' features.
import type { Graph } from "../graph/graph.js";
import { NodeTable } from "../graph/node-table.js";
import { nodeTableRules } from "../graph/options.js";
import { IdIndex } from "../ids.js";
import { rule } from "../options.js";
import { type FeatureInput, featureRules } from "../train/features.js";
import { fileName, prefixed } from "./flags.js";
import type { Invocation } from "./invocation.js";

const tableRules = {
  features: fileName("a table of nodes, or rows of: node feature [value]"),
  featureColumns: rule<string[]>({
    flag: (text) => text.split(","),
    help: "the columns to use, separated by commas: of --features (default: all), or else of the graph's nodes",
    expected: "a list of names",
    accepts: Array.isArray,
  }),
};
const vectorRules = { featureVectors: fileName("a file of vectors, such as those of the nodes' texts") };

export const featureFlags = {
  Features: { ...tableRules, ...vectorRules, featureWeight: featureRules.featureWeight },
  "Reading the features": prefixed("features", nodeTableRules),
};

/** Declares the files of features, and gives a function that reads them. Call it before making the output. */
export function featureReader(invocation: Invocation): (graph: Graph) => Promise<FeatureInput | undefined> {
  const { features, featureColumns, featureVectors } = invocation.given({ ...tableRules, ...vectorRules });
  if (featureVectors) invocation.forbid(tableRules, "does not go with --feature-vectors");
  const path = features ?? featureVectors;
  if (path) invocation.expect(path);
  return async (graph) => {
    if (featureVectors) return invocation.embedding(path);
    if (!features) return featureColumns;
    const table = await invocation.nodeTable(path, "features", graph.ids);
    const columns = featureColumns?.map((name) => table.column(name)) ?? table.columns;
    invocation.note(
      `Features: ${columns
        .slice(0, 20)
        .map(({ name }) => JSON.stringify(name))
        .join(", ")}${columns.length > 20 ? ", …" : "."}`,
    );
    return new NodeTable(new IdIndex(table.ids), columns, table.warnings, table.idName);
  };
}
