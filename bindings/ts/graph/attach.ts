// Joins a table of nodes to a graph, and takes the nodes' kinds from it.
import type { ControlOptions } from "../control.js";
import type { GraphRows } from "../engine/jobs/rows.js";
import { invalidOption, Node2VecError, type Reading } from "../errors.js";
import { IdIndex } from "../ids.js";
import { isByteInput } from "../io/bytes.js";
import { show } from "../options.js";
import { isBuiltIn, isObject } from "../values.js";
import type { TextSource } from "./containers.js";
import { Graph } from "./graph.js";
import { matchIds, withLoneNodes } from "./lone-nodes.js";
import { mergedColumns, NodeTable } from "./node-table.js";
import { readNodes, toNodeTable } from "./nodes.js";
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
    nodeTable === undefined
      ? graph
      : withTables(graph, await readTables("nodeTable", nodeTable, graph, options));
  if (kindColumn === undefined && (joined.rows.kinds || (joined === graph && !fresh))) return joined;
  const kinds =
    kindColumn === undefined
      ? evidentKinds(joined.attributes)
      : kindColumn === ""
        ? undefined
        : kindsIn(joined.attributes, kindColumn);
  if (!kinds && !joined.rows.kinds) return joined;
  return new Graph({ ...joined, rows: { ...joined.rows, kinds } });
}

/** A workbook's sheet of nodes was not asked for, so a fault in it is only a warning. @internal */
export async function withNodeSheet(
  graph: Graph,
  { sheet, chunks }: TextSource,
  control: ControlOptions,
): Promise<Graph> {
  try {
    return withTables(graph, [await toNodeTable(chunks, control, graph.ids)]);
  } catch (error) {
    if (!(error instanceof Node2VecError) || !error.code.endsWith("_INPUT")) throw error;
    graph.report.warnings.push(`Ignored the sheet ${show(sheet)}. ${error.question}`);
    return graph;
  }
}

/** The tables that an option holds: itself, or each of a list. @internal */
export function tablesIn<Table>(input: Table | readonly Table[]): readonly Table[] {
  const isTable = (item: unknown) =>
    typeof item === "string"
      ? item.includes("\n")
      : Array.isArray(item)
        ? isObject(item[0])
        : isByteInput(item) ||
          isBuiltIn(item, "Map") ||
          (isObject(item) &&
            (("index" in item && item.index instanceof IdIndex) ||
              item instanceof NodeTable ||
              (Object.keys(item).length > 0 && Object.values(item).every(isObject))));
  return Array.isArray(input) && input.length > 0 && input.every(isTable) ? input : [input as Table];
}

/** Reads one of the `tables` of another call's option. A reading gives that option, with the table read. @internal */
export async function readTable(
  option: string,
  tables: readonly unknown[],
  at: number,
  graph: Graph,
  control: ControlOptions,
): Promise<NodeTable> {
  const input = tables[at] as NodeTableInput;
  try {
    return await toNodeTable(input, control, graph.ids);
  } catch (error) {
    if (!(error instanceof Node2VecError) || !error.code.endsWith("_INPUT")) throw error;
    const readings: Reading[] = [];
    for (const { description, options } of error.readings) {
      // A stream cannot be read twice.
      const table = await readNodes(input, { ...options, signal: control.signal }).catch(() => undefined);
      const value = tables.length > 1 ? tables.map((other, place) => (place === at ? table : other)) : table;
      if (table) readings.push({ description, options: { ...graph.readWith, [option]: value } });
    }
    const question = `In the table of nodes: ${error.question}`;
    const ways = readings.map(({ description }) => ` ${description}.`).join("");
    const message = `${question}${ways && ` Choose one of error.readings.${ways}`} To set its options, read it with readNodes first.`;
    throw new Node2VecError(ways ? "AMBIGUOUS_INPUT" : "INVALID_INPUT", message, {
      line: error.line,
      readings,
      question: ways ? question : message,
    });
  }
}

async function readTables(
  option: string,
  input: NodeTableInput | readonly NodeTableInput[],
  graph: Graph,
  control: ControlOptions,
) {
  const tables = tablesIn(input);
  const read: NodeTable[] = [];
  for (const at of tables.keys()) read.push(await readTable(option, tables, at, graph, control));
  return read;
}

function withTables(graph: Graph, tables: NodeTable[]): Graph {
  const lone = [...new Set(tables.flatMap((table) => matchIds(table, graph, "The table of nodes").lone))];
  const ids = lone.length > 0 ? graph.ids.concat(lone) : graph.ids;
  const added = mergedColumns(tables.map((table) => table.spelledLike(graph.ids).alignedTo(ids)));
  const kept = graph.attributes
    .alignedTo(ids)
    .columns.filter(({ name }) => !added.some((column) => column.name === name));
  const report = { ...graph.report, warnings: [graph.report, ...tables].flatMap(({ warnings }) => warnings) };
  const attributes = new NodeTable(new IdIndex(ids), [...kept, ...added]);
  const rows = withLoneNodes(graph, lone);
  // Only the attributes can tell the kinds of lone nodes whose ids do not.
  const kinds = lone.length === 0 || rows.kinds?.prefixed ? rows.kinds : undefined;
  return new Graph({ ...graph, ids, rows: { ...rows, kinds }, report, attributes });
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
