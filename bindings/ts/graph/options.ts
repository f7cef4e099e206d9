import { engineFormats } from "../engine/jobs/reader.js";
import type { NodeId } from "../ids.js";
import type { ByteInput } from "../io/bytes.js";
import { boolean, choice, type RulesFor, rule } from "../options.js";
import { isObject } from "../values.js";
import type { NodeTable } from "./node-table.js";

export type GraphFormat = (typeof engineFormats)[number];

/** A column's name in the header, or its position counted from 0. */
export type Column = string | number;

/** How text divides into rows and fields. Each is detected unless given. */
export interface TableOptions {
  /** One character, or "::". A space stands for any run of spaces and tabs. */
  delimiter?: string;
  /** Whether the first row names the columns. */
  header?: boolean;
  /** Any label that `TextDecoder` knows, such as "windows-1252". Default "utf-8". */
  encoding?: string;
  /** The characters that begin a comment line, or "" for none. Default: # and %, see the rules. */
  comment?: string;
  /** The sheet of a workbook to read. Default: the only one, or the one named like "edges" or "nodes". */
  sheet?: string;
}

/** Each overrides what the reader would decide by itself. */
export interface ReaderOptions extends TableOptions {
  /** Default: what the input says, and otherwise false. */
  directed?: boolean;
  /** False ignores weights. True takes the one column that could hold them, whatever it looks like. */
  weighted?: boolean;
  /**
   * Which columns to read. With `source` and `target`, the graph has no times unless `time` is given, and no weights
   * unless `weight` is, or `weighted` is true. Each of several targets is a kind of node.
   */
  columns?: {
    source?: Column;
    target?: Column | readonly Column[];
    weight?: Column;
    relation?: Column;
    time?: Column;
  };
  /** Splits a field that holds several nodes, to each of which an edge leads. "" never splits. Default: detected. */
  separator?: string;
  /** Default: from the content and the file's name. */
  format?: GraphFormat;
  /** "sum" adds up every row of a pair, counting 1 for a row without a weight. Default "merge". */
  repeats?: "merge" | "sum";
  /** Sources and targets are two kinds of node, whose ids get their column's name as a prefix. */
  bipartite?: boolean;
  /** Nodes to include even if no edge names them. They come first in `ids`, in this order. */
  nodes?: readonly NodeId[];
  /** What becomes of an edge with a negative weight or sign. Default: the reader asks. */
  negativeEdges?: "drop" | "absolute";
  /** The mark before a weight's decimals. The other one then groups thousands. Default: detected. */
  decimal?: "." | ",";
  /** One table or several, for `graph.attributes`. Their nodes that no edge names join the graph, last in `ids`. */
  nodeTable?: NodeTableInput | readonly NodeTableInput[];
  /** The attribute that holds each node's kind, or "" for no kinds. Default: one named like "kind" or "type". */
  kindColumn?: string;
}

/** A file, an array of rows or of objects, or a Map or an object from each id to its attributes or its tags. */
export type NodeTableInput = NodeTable | ByteInput | Iterable<object> | Readonly<Record<string, unknown>>;

export interface LabelOptions extends TableOptions {
  /** The graph's ids, by which the column of nodes is found. */
  ids?: readonly NodeId[];
  /** Which columns to read. */
  columns?: { node?: Column; label?: Column };
  /** The table has no ids: its rows are the nodes 0, 1, 2 and so on. */
  numbered?: boolean;
  /** Splits a field that holds several labels or tags, such as "|" in "Comedy|Drama". "" never splits. */
  separator?: string;
}

export interface NodeTableOptions extends LabelOptions, Pick<ReaderOptions, "decimal"> {
  /** Which column holds the nodes. */
  columns?: { node: Column };
  /** "columns" has a row for each node, and "pairs" rows of `node feature [value]`. Default: detected. */
  layout?: "columns" | "pairs";
  /** The kind of node that the table describes, where ids begin with their kind. Default: the one that fits. */
  kind?: string;
}

const isColumn = (value: unknown) =>
  typeof value === "string" ||
  (Number.isInteger(value) && (value as number) >= 0 && (value as number) < 2 ** 24);

const areColumns = (value: unknown) => Array.isArray(value) && value.length > 0 && value.every(isColumn);

function columnsRule<Value>(roles: string[]) {
  const columnIn = (name: string) => (/^\d+$/.test(name) ? Number(name) : name || undefined);
  return rule<Value>({
    flag: (text) =>
      Object.fromEntries(
        text.split(",").map((part, at) => {
          const named = roles.find((role) => part.startsWith(`${role}=`));
          const [role, name] = named ? [named, part.slice(named.length + 1)] : [roles[at] ?? at, part];
          return [
            role,
            role === "target" && name.includes("+") ? name.split("+").map(columnIn) : columnIn(name),
          ];
        }),
      ),
    help: `columns to read, by name or by position from 0: ${roles.join(",")}, or role=column`,
    expected: `{ ${roles.join(", ")} }, each a column's name or its position from 0${roles.includes("source") ? ", with both ends or neither" : ""}`,
    accepts: (value) =>
      isObject(value) &&
      Object.values(value).some((at) => at !== undefined) &&
      (Reflect.get(value, "source") === undefined) === (Reflect.get(value, "target") === undefined) &&
      Object.entries(value).every(
        ([role, at]) =>
          roles.includes(role) && (at === undefined || isColumn(at) || (role === "target" && areColumns(at))),
      ),
  });
}

function textRule(help: string, expected: string, accepts: (text: string) => boolean) {
  return rule<string>({
    flag: "string",
    help,
    expected,
    accepts: (value) => typeof value === "string" && accepts(value),
  });
}

function idsRule(help: string) {
  return rule<readonly NodeId[]>({
    help,
    expected: "an array of ids",
    accepts: (value) =>
      Array.isArray(value) &&
      value.every((id) => (typeof id === "string" && id !== "" && !id.includes("\0")) || Number.isFinite(id)),
  });
}

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

const delimiterNames = new Map([
  ["tab", "\t"],
  ["\\t", "\t"],
  ["space", " "],
  ["comma", ","],
  ["semicolon", ";"],
]);

/** @internal */
export const tableRules = {
  delimiter: {
    ...textRule(
      'the character between fields, or "tab" or "space" (default: detected)',
      '"::" or one ASCII character other than a quote, such as ",", "\\t" or " "',
      (text) => /^([\t !#-~]|::)$/.test(text),
    ),
    flag: (text: string) => delimiterNames.get(text) ?? text,
  },
  header: boolean("the first row names the columns (default: detected)"),
  encoding: textRule(
    "the text's encoding (default: utf-8)",
    'an encoding such as "utf-8", "utf-16le" or "windows-1252"',
    isEncoding,
  ),
  comment: textRule(
    'characters that begin a comment line, or "" for none (default: # and %)',
    'ASCII characters such as "#", or "" for none',
    (text) => /^[!-~]*$/.test(text),
  ),
  sheet: textRule("the sheet of a workbook to read (default: detected)", "a sheet's name", () => true),
} satisfies RulesFor<TableOptions>;

/** @internal */
export const readerRules = {
  directed: boolean("edges lead one way (default: what the file says, else no)"),
  weighted: boolean("use the edges' weights (default: detected)"),
  columns: columnsRule<ReaderOptions["columns"]>(["source", "target", "weight", "relation", "time"]),
  separator: textRule(
    'the character between several values in one field, or "" for none (default: detected)',
    'one ASCII character such as "|", or "" for none',
    (text) => /^[\t -~]?$/.test(text),
  ),
  format: choice(engineFormats, "the kind of file (default: detected)"),
  repeats: choice(["merge", "sum"], "what a repeated pair becomes"),
  bipartite: boolean("sources and targets are two kinds of node (default: detected)"),
  nodes: {
    ...idsRule("ids to include even without edges, with commas between"),
    flag: (text: string) => text.split(","),
  },
  negativeEdges: choice(["drop", "absolute"], "what becomes of edges with a negative weight or sign"),
  decimal: choice([".", ","], "the decimal mark of the numbers"),
  nodeTable: rule<NodeTableInput | readonly NodeTableInput[]>({
    flag: (text) => [text],
    help: "a file of the nodes' attributes; repeat it for several",
    expected: "a table of nodes, or anything that readNodes takes",
    accepts: (value) => typeof value === "string" || isObject(value),
  }),
  kindColumn: textRule(
    'the attribute that holds each node\'s kind, or "" for none (default: detected)',
    "a column's name",
    () => true,
  ),
  ...tableRules,
} satisfies RulesFor<ReaderOptions>;

/** @internal */
export const labelRules = {
  columns: columnsRule<LabelOptions["columns"]>(["node", "label"]),
  ids: idsRule("the graph's ids"),
  numbered: boolean("the rows are the nodes 0, 1, 2 and so on"),
  separator: readerRules.separator,
  ...tableRules,
} satisfies RulesFor<LabelOptions>;

/** @internal */
export const nodeTableRules = {
  ...labelRules,
  columns: columnsRule<NodeTableOptions["columns"]>(["node"]),
  decimal: readerRules.decimal,
  kind: textRule("the kind of node that the table describes (default: detected)", "a kind's name", Boolean),
  layout: choice(
    ["columns", "pairs"],
    "a row for each node, or for each feature of a node (default: detected)",
  ),
} satisfies RulesFor<NodeTableOptions>;
