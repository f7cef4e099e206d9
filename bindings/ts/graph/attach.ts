// Joins a table of nodes to a graph, and takes the nodes' kinds from it.
import type { ControlOptions } from "../control.js";
import type { GraphRows } from "../engine/jobs/rows.js";
import { invalidInput, invalidOption, Node2VecError } from "../errors.js";
import { IdIndex } from "../ids.js";
import { show } from "../options.js";
import type { TextSource } from "./containers.js";
import { Graph } from "./graph.js";
import { matchIds, withLoneNodes } from "./lone-nodes.js";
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
  return new Graph(
    joined.ids,
    { ...joined.rows, kinds },
    joined.edgeCount,
    joined.report,
    joined.attributes,
    graph.readWith,
  );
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
  const { lone } = matchIds(table, graph, "The table of nodes");
  const ids = lone.length > 0 ? graph.ids.concat(lone) : graph.ids;
  const added = table.alignedTo(ids).columns;
  const kept = graph.attributes
    .alignedTo(ids)
    .columns.filter(({ name }) => !added.some((column) => column.name === name));
  const report = { ...graph.report, warnings: [...graph.report.warnings, ...table.warnings] };
  const attributes = new NodeTable(new IdIndex(ids), [...kept, ...added]);
  const rows = withLoneNodes(graph, lone);
  // Only the attributes can tell the kinds of lone nodes that have no side.
  const kindsHold = lone.length === 0 || graph.bipartite;
  return new Graph(
    ids,
    kindsHold ? rows : { ...rows, kinds: undefined },
    graph.edgeCount,
    report,
    attributes,
    graph.readWith,
  );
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
