import type { Graph } from "../../graph/graph.js";
import { show } from "../../options.js";
import type { Command } from "../command.js";
import { graphFlags, vectorFlags } from "../invocation.js";
import { aligned, reportOutput, resultRules, vectorOutput, vectorOutputRules } from "../results.js";

const delimiterNames: Record<string, string> = { "\t": "tab", " ": "spaces and tabs" };

function describe({ nodeCount, edgeCount, report }: Graph): string {
  const yesOrNo = (value: boolean) => (value ? "yes" : "no");
  const { delimiter, columns, preview } = report;
  const facts = aligned([
    ["Nodes", nodeCount],
    ["Edges", edgeCount],
    ["Directed", yesOrNo(report.directed)],
    ["Weighted", yesOrNo(report.weighted)],
    ["Bipartite", yesOrNo(report.bipartite)],
    ["Format", report.format],
    ["Delimiter", delimiter === undefined ? "none" : (delimiterNames[delimiter] ?? show(delimiter))],
    ["Header", yesOrNo(report.header)],
    ["Rows", report.rows],
    ["Merged rows", report.merged],
    ["Dropped rows", report.dropped],
    ["Self-loops", report.selfLoops],
  ]);
  const roles = columns.length > 0 ? [columns.map(({ role }) => `[${role}]`)] : [];
  const names = report.header ? [columns.map(({ name }) => name)] : [];
  return preview.length > 0 ? `${facts}\n${aligned([...roles, ...names, ...preview])}` : facts;
}

export const inspect: Command = {
  summary: "Show how a graph's file is read",
  details: "Each decision has a flag that overrides it.",
  operands: ["GRAPH"],
  example: "edges.csv",
  groups: { Output: resultRules, ...graphFlags },
  async run(invocation) {
    const write = reportOutput(invocation);
    const graph = await invocation.graph(invocation.operands[0]);
    await write(describe(graph), { nodeCount: graph.nodeCount, edgeCount: graph.edgeCount, ...graph.report });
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
