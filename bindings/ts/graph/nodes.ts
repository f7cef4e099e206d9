import { type ControlOptions, controlRules } from "../control.js";
import { withReader } from "../engine/feed.js";
import { invalidInput } from "../errors.js";
import { type ByteInput, isByteInput } from "../io/bytes.js";
import { asCsv } from "../io/csv-rows.js";
import { rejectPath } from "../io/text.js";
import { parseOptions, pick, refuseOptions, show } from "../options.js";
import { isBuiltIn, isObject } from "../values.js";
import { NodeTable, tableFrom } from "./node-table.js";
import { type NodeTableInput, type NodeTableOptions, nodeTableRules } from "./options.js";
import { type FileOptions, readFile } from "./read-file.js";
import { offeringReadings } from "./readings.js";
import { refuseForValues } from "./unused-options.js";

/** Reads nodes' attributes: a table with a row for each node, or rows of `node feature [value]`. */
export async function readNodes(
  input: NodeTableInput,
  options?: NodeTableOptions & ControlOptions,
): Promise<NodeTable> {
  const parsed = parseOptions(options, { ...nodeTableRules, ...controlRules });
  return read(input, pick(parsed, nodeTableRules), parsed);
}

/** The table that `input` stands for. Of `control`, only the control options are used. @internal */
export function toNodeTable(
  input: NodeTableInput,
  control: ControlOptions,
  ids?: readonly string[],
): Promise<NodeTable> {
  return read(input, { ids }, control);
}

async function read(
  input: NodeTableInput,
  options: NodeTableOptions,
  control: ControlOptions,
): Promise<NodeTable> {
  const { ids, kind, ...reading } = options;
  let table: NodeTable;
  if (input instanceof NodeTable) {
    refuseOptions(options, Object.keys(reading), "cannot change a NodeTable that is already read");
    table = input;
  } else {
    if (typeof input === "string") rejectPath(input, "readNodes");
    const [content, settled] = isByteInput(input) ? [input as ByteInput, {}] : fromValues(input, options);
    table = await readTableFile(content, options, { ...settled, content: "nodes" }, control);
  }
  if (kind !== undefined) return table.ofKind(kind);
  if (ids) await offeringReadings(options, async () => table.spelledLike(ids.map(String)));
  return table;
}

/** `settled` has the options that are not the caller's. @internal */
export async function readTableFile(
  input: ByteInput,
  options: FileOptions,
  settled: FileOptions,
  control: ControlOptions,
): Promise<NodeTable> {
  if (options.numbered)
    refuseOptions(
      { columns: options.columns?.node },
      ["columns"],
      'names a column of nodes, which "numbered" denies',
    );
  const { result, source } = await offeringReadings(
    options,
    () => withReader(control, (lease) => readFile(lease, input, { ...options, ...settled }, control.signal)),
    Object.keys(settled),
  );
  return tableFrom(result.attributes, control.signal, source.sheet ?? source.name);
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  isObject(value) && !(Symbol.iterator in value) && !isBuiltIn(value, "Date");

/** JavaScript values as CSV, so that their columns get their types by the same rules as a file's. */
function fromValues(input: unknown, options: NodeTableOptions): [ByteInput, FileOptions] {
  if (!isObject(input) || isBuiltIn(input, "Promise")) {
    throw invalidInput(
      `A table of nodes must be a file's content, an array of rows, a Map or an object, not ${show(input)}.`,
    );
  }
  refuseForValues(options);
  const items: unknown[] =
    Symbol.iterator in input ? [...(input as Iterable<unknown>)] : Object.entries(input);
  const csv = { delimiter: ",", comment: "" };
  const byId =
    isBuiltIn(input, "Map") ||
    !(Symbol.iterator in input) ||
    items.some((item) => Array.isArray(item) && isRecord(item[1]));
  if (!byId && items.every(Array.isArray)) return [asCsv(items), csv];
  refuseOptions(
    options,
    byId ? ["header", "columns"] : ["header"],
    "does not apply to rows that name their parts",
  );
  const records = items.map((item) => {
    const record = byId && Array.isArray(item) ? (isRecord(item[1]) ? item[1] : { features: item[1] }) : item;
    if (isRecord(record)) return record;
    throw invalidInput(`Each row of a table of nodes must be an object or an array, not ${show(item)}.`);
  });
  const names = [...new Set(records.flatMap(Object.keys))];
  function* rows(): Generator<unknown[]> {
    yield byId ? ["node", ...names] : names;
    for (const [at, record] of records.entries()) {
      const cells = names.map((name) => (Object.hasOwn(record, name) ? record[name] : undefined));
      yield byId ? [(items[at] as unknown[])[0], ...cells] : cells;
    }
  }
  return [asCsv(rows()), { ...csv, hasSchema: true, ...(byId && { columns: { node: 0 } }) }];
}
