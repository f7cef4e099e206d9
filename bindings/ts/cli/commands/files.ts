import { inspect as inspectFile } from "../../formats/inspect.js";
import type { Graph } from "../../graph/graph.js";
import { tableRules } from "../../graph/options.js";
import { boolean, omit, show } from "../../options.js";
import type { Command } from "../command.js";
import { graphFlags, vectorFlags } from "../invocation.js";
import { flagsOf } from "../readings.js";
import { aligned, reportOutput, resultRules, vectorOutput, vectorOutputRules } from "../results.js";

const delimiterNames: Record<string, string> = { "\t": "tab", " ": "spaces and tabs" };

const mostListed = 12;

function listed(title: string, names: readonly string[]): string[][] {
  const more = names.length > mostListed ? `, and ${names.length - mostListed} more` : "";
  return names.length > 0 ? [[title, names.slice(0, mostListed).join(", ") + more]] : [];
}

function describe({ nodeCount, edgeCount, kinds, relations, attributes, report }: Graph): string {
  const yesOrNo = (value: boolean) => (value ? "yes" : "no");
  const { delimiter, columns, preview } = report;
  const facts = aligned([
    ["Nodes", nodeCount],
    ["Edges", edgeCount],
    ["Directed", yesOrNo(report.directed)],
    ["Weighted", yesOrNo(report.weighted)],
    ["Bipartite", yesOrNo(report.bipartite)],
    ["Format", report.format],
    ...listed("Sheet", report.sheet === undefined ? [] : [report.sheet]),
    ["Delimiter", delimiter === undefined ? "none" : (delimiterNames[delimiter] ?? show(delimiter))],
    ["Header", yesOrNo(report.header)],
    ["Rows", report.rows],
    ["Merged rows", report.merged],
    ["Dropped rows", report.dropped],
    ["Self-loops", report.selfLoops],
    ...listed("Kinds of node", kinds),
    ...listed("Relations", relations),
    ...listed(
      "Attributes",
      attributes.columns.map(({ name, type }) => `${name} (${type})`),
    ),
  ]);
  const roles = columns.length > 0 ? [columns.map(({ role }) => `[${role}]`)] : [];
  const names = columns.some(({ name }) => name !== "") ? [columns.map(({ name }) => name)] : [];
  return preview.length > 0 ? `${facts}\n${aligned([...roles, ...names, ...preview])}` : facts;
}

const readingsRules = {
  readings: boolean("say what any file holds, and list the flags of each way to read it"),
};

export const inspect: Command = {
  summary: "Show how a graph's file is read",
  details: "Each decision has a flag that overrides it.",
  operands: ["GRAPH"],
  example: "edges.csv",
  groups: { Output: { ...resultRules, ...readingsRules }, ...graphFlags },
  async run(invocation) {
    const write = reportOutput(invocation);
    if (invocation.given(readingsRules).readings) {
      invocation.forbid(
        omit(graphFlags["Reading the graph"], Object.keys(tableRules) as "sheet"[]),
        "does not go with --readings",
      );
      const found = await invocation.read(invocation.operands[0], [tableRules, ""], inspectFile);
      const lines = found.readings.flatMap((reading) => [
        `${reading.description}${reading.fault ? `, which fails. ${reading.fault}` : ":"}`,
        `    ${flagsOf(reading, {}, { graph: "", nodes: "nodeTable", vectors: "vectors" }[reading.content])}`,
      ]);
      return write(`${lines.join("\n")}\n\n${aligned([found.columns, ...found.preview])}`, { ...found });
    }
    const graph = await invocation.graph(invocation.operands[0]);
    const { nodeCount, edgeCount, kinds, relations, report } = graph;
    const attributes = graph.attributes.columns.map(({ name, type }) => ({ name, type }));
    const lists = Object.entries({ kinds, relations, attributes }).filter(([, list]) => list.length > 0);
    await write(describe(graph), { nodeCount, edgeCount, ...report, ...Object.fromEntries(lists) });
  },
};

export const convert: Command = {
  summary: "Write vectors in another format",
  details: "VECTORS is a safetensors, word2vec (text or binary) or CSV file.",
  operands: ["VECTORS"],
  example: "vectors.safetensors --output vectors.npz",
  groups: { Output: vectorOutputRules, ...vectorFlags },
  async run(invocation) {
    const output = vectorOutput(invocation);
    await output.write(await invocation.embedding(invocation.operands[0]));
  },
};
