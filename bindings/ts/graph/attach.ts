// Joins a table of nodes to a graph, and takes the nodes' kinds from it.
import type { ControlOptions } from "../control.js";
import type { GraphRows } from "../engine/jobs/rows.js";
import { invalidInput, invalidOption, Node2VecError } from "../errors.js";
import { IdIndex } from "../ids.js";
import { show } from "../options.js";
import type { TextSource } from "./containers.js";
import { Graph } from "./graph.js";
import { NodeTable } from "./node-table.js";
import { toNodeTable } from "./nodes.js";
import type { NodeTableInput, ReaderOptions } from "./options.js";

const mostKinds = 0xffff;
/** A column counts as the kinds unasked only if it has such a name, and a few values that cover every node. */
const kindName = /^(kind|type|node[ _]?(kind|type)|bipartite|:label)$/i;
const mostUnaskedKinds = 32;

/** The graph with the attributes and kinds that the options ask for. `fresh` says that it was just read. @internal */
export async function withAttributes(
  graph: Graph,
  options: ReaderOptions & ControlOptions,
  fresh: boolean,
): Promise<Graph> {
  const { nodeTable, kindColumn } = options;
  const joined =
    nodeTable === undefined ? graph : withTable(graph, await readTable(nodeTable, graph, options));
  if (kindColumn === undefined && (joined.rows.kinds || (joined === graph && !fresh))) return joined;
  const kinds =
    kindColumn === undefined
      ? evidentKinds(joined.attributes)
      : kindColumn === ""
        ? undefined
        : kindsIn(joined.attributes, kindColumn);
  if (!kinds && !joined.rows.kinds) return joined;
  return new Graph(joined.ids, { ...joined.rows, kinds }, joined.edgeCount, joined.report, joined.attributes);
}

/** A workbook's sheet of nodes was not asked for, so a fault in it is only a warning. @internal */
export async function withNodeSheet(
  graph: Graph,
  { sheet, chunks }: TextSource,
  control: ControlOptions,
): Promise<Graph> {
  try {
    return withTable(graph, await toNodeTable(chunks, control, graph.ids));
  } catch (error) {
    if (!(error instanceof Node2VecError) || !error.code.endsWith("_INPUT")) throw error;
    graph.report.warnings.push(`Ignored the sheet ${show(sheet)}. ${error.question}`);
    return graph;
  }
}

/** Reads a table that an option of another call holds. @internal */
export async function readTable(
  input: NodeTableInput,
  graph: Graph,
  control: ControlOptions,
): Promise<NodeTable> {
  try {
    return await toNodeTable(input, control, graph.ids);
  } catch (error) {
    if (!(error instanceof Node2VecError) || !error.code.endsWith("_INPUT")) throw error;
    // Its readings and its advice name options of readNodes, and not of this call.
    throw invalidInput(
      `In the table of nodes: ${error.question} To set its options, read it with readNodes first.`,
      error.line,
    );
  }
}

function withTable(graph: Graph, table: NodeTable): Graph {
  const prefix = table.prefixIn(graph.ids);
  const lacking = table.ids.map((id) => prefix + id).filter((id) => graph.index.find(id) === undefined);
  if (lacking.length === table.ids.length) {
    throw invalidInput(
      `The table of nodes has none of the graph's ids. Its own look like ${show(table.ids.slice(0, 3))}, and the graph's like ${show(graph.ids.slice(0, 3))}.`,
    );
  }
  const ids = lacking.length > 0 ? graph.ids.concat(lacking) : graph.ids;
  const added = table.alignedTo(ids).columns;
  const kept = graph.attributes
    .alignedTo(ids)
    .columns.filter(({ name }) => !added.some((column) => column.name === name));
  const report = { ...graph.report, warnings: [...graph.report.warnings, ...table.warnings] };
  const attributes = new NodeTable(new IdIndex(ids), [...kept, ...added]);
  return new Graph(ids, withLoneNodes(graph, lacking), graph.edgeCount, report, attributes);
}

/** The rows, with nodes that have no edges at the end. */
function withLoneNodes({ rows, nodeCount, ids }: Graph, lone: string[]): GraphRows {
  if (lone.length === 0) return rows;
  const offsets = new Uint32Array(nodeCount + lone.length + 1).fill(rows.targets.length);
  offsets.set(rows.offsets);
  if (rows.sides.length === 0) return { ...rows, offsets, kinds: undefined };
  const target = ids[rows.sides.indexOf(1)] ?? "";
  const prefix = target.slice(0, target.indexOf(":") + 1);
  const sides = Uint8Array.from([...rows.sides, ...lone.map((id) => Number(id.startsWith(prefix)))]);
  const names = [0, 1].map((side) => ids[rows.sides.indexOf(side)]?.split(":")[0] ?? "");
  return { ...rows, offsets, sides, kinds: { names, codes: Uint16Array.from(sides) } };
}

/** Nodes without a value share the kind "". */
function kindsIn(table: NodeTable, name: string): GraphRows["kinds"] {
  const labels = table.labels(name);
  const places = new Map<string, number>();
  const codes = Uint16Array.from(table.ids, (id) => {
    const kind = labels.get(id)?.[0] ?? "";
    return places.get(kind) ?? places.set(kind, places.size).size - 1;
  });
  if (places.size > mostKinds)
    throw invalidOption(`The column ${show(name)} has more than the limit of 65,535 kinds.`);
  return { names: [...places.keys()], codes };
}

function evidentKinds(table: NodeTable): GraphRows["kinds"] {
  for (const { name, type } of table.columns) {
    if (!kindName.test(name) || type === "tags") continue;
    const values = new Set([...table.labels(name).values()].flat());
    const kinds =
      values.size > 1 && values.size <= mostUnaskedKinds && values.size < table.ids.length
        ? kindsIn(table, name)
        : undefined;
    if (kinds && !kinds.names.includes("")) return kinds;
  }
  return undefined;
}
