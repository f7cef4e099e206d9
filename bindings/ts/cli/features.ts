// The flags that name nodes' features.
import type { Graph } from "../graph/graph.js";
import { NodeTable } from "../graph/node-table.js";
import { nodeTableRules } from "../graph/options.js";
import { IdIndex } from "../ids.js";
import { rule } from "../options.js";
import { type FeatureInput, featureRules } from "../train/features.js";
import { methodRules } from "../train/methods.js";
import { fileName, prefixed } from "./flags.js";
import type { Invocation } from "./invocation.js";

const mostListed = 20;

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
  const { method = "embed" } = invocation.given({ method: methodRules.method });
  if (method !== "embed") invocation.forbid(featureFlags.Features, `does not apply to --method ${method}`);
  const { features, featureColumns, featureVectors } = invocation.given({ ...tableRules, ...vectorRules });
  if (featureVectors) invocation.forbid(tableRules, "does not go with --feature-vectors");
  if (!features) invocation.forbid(featureFlags["Reading the features"], "needs --features");
  const path = features ?? featureVectors;
  if (path) invocation.expect(path);
  return async (graph) => {
    if (featureVectors) return invocation.embedding(path);
    if (!features) return featureColumns;
    const table = await invocation.nodeTable(path, "features", graph.ids);
    const columns = featureColumns?.map((name) => table.column(name)) ?? table.columns;
    const names = columns.slice(0, mostListed).map(({ name }) => JSON.stringify(name));
    invocation.note(`Features: ${names.join(", ")}${columns.length > mostListed ? ", …" : "."}`);
    return new NodeTable(new IdIndex(table.ids), columns, table.warnings, table.idName);
  };
}
