// The flags that name nodes' features.
import type { Graph } from "../graph/graph.js";
import { NodeTable } from "../graph/node-table.js";
import { nodeTableRules } from "../graph/options.js";
import { IdIndex } from "../ids.js";
import { rule } from "../options.js";
import { type FeatureInput, featureRules } from "../train/features.js";
import { methodRules } from "../train/methods.js";
import { fileName, fileNames, prefixed } from "./flags.js";
import type { Invocation } from "./invocation.js";

const mostListed = 20;

const tableRules = {
  features: fileNames("a table of nodes, or rows of: node feature [value]; repeat it for several"),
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
  invocation.expect(...(features ?? (featureVectors ? [featureVectors] : [])));
  return async (graph) => {
    if (featureVectors) return invocation.embedding(featureVectors);
    if (!features) return featureColumns;
    const tables = await invocation.nodeTables(features, "features", graph.ids);
    const all = new NodeTable(
      new IdIndex([]),
      tables.flatMap(({ columns }) => columns),
    );
    const wanted = featureColumns?.map((name) => all.column(name).name);
    const names = (wanted ?? all.columns.map(({ name }) => name)).map((name) => JSON.stringify(name));
    invocation.note(
      `Features: ${names.slice(0, mostListed).join(", ")}${names.length > mostListed ? ", …" : "."}`,
    );
    return tables.map(({ ids, columns, warnings, naming }) => {
      for (const warning of warnings) invocation.warn(warning);
      return new NodeTable(
        new IdIndex(ids),
        wanted?.flatMap((name) => columns.filter((column) => column.name === name)) ?? columns,
        warnings,
        naming,
      );
    });
  };
}
