import { type ControlOptions, controlRules } from "../control.js";
import { splitTexts, withReader } from "../engine/feed.js";
import type { ResultOf } from "../engine/jobs/index.js";
import type { Kinds } from "../engine/jobs/rows.js";
import type { Lease } from "../engine/lease.js";
import { IdIndex } from "../ids.js";
import { type ByteInput, isByteInput } from "../io/bytes.js";
import { resume, untilAborted } from "../io/iterate.js";
import { rejectPath } from "../io/text.js";
import { type Parsed, parseOptions, pick, show } from "../options.js";
import { isAsyncIterable, isBuiltIn } from "../values.js";
import { withAttributes, withNodeSheet } from "./attach.js";
import type { TextSource } from "./containers.js";
import { Graph, type GraphReport } from "./graph.js";
import { NodeTable, tableFrom } from "./node-table.js";
import type { Edge, EdgeColumns, EdgeIndex, Elements, GraphologyGraph, NodeLinkData } from "./objects.js";
import { withSidesAsTold } from "./one-sided.js";
import { type ReaderOptions, readerRules } from "./options.js";
import { readFile } from "./read-file.js";
import { offeringReadings } from "./readings.js";
import { sendObjects } from "./send-objects.js";
import { sheetNamed, sheetNames } from "./sheets.js";
import { refuseForFormat, refuseForGraph, refuseForValues } from "./unused-options.js";

export type GraphInput =
  | Graph
  | ByteInput
  | Iterable<Edge>
  | AsyncIterable<Edge>
  | Iterable<object>
  | EdgeColumns
  | EdgeIndex
  | Elements
  | NodeLinkData
  | GraphologyGraph;

/** Reads a graph. `graph.report` says what was detected, and each option overrides one decision. */
export async function readGraph(input: GraphInput, options?: ReaderOptions & ControlOptions): Promise<Graph> {
  return toGraph(input, { ...parseOptions(options, { ...readerRules, ...controlRules }), threads: 1 });
}

type Options = ReaderOptions & ControlOptions;

/**
 * The graph that `input` stands for, given options that are already parsed. The caller's threads start
 * meanwhile.
 * @internal
 */
export async function toGraph(input: GraphInput, options: Options): Promise<Graph> {
  const fresh = !(input instanceof Graph);
  const given = pick(options as Parsed<typeof readerRules>, readerRules);
  if (!fresh) refuseForGraph(input, given);
  const graph = fresh ? await offeringReadings(given, () => read(input, options)) : input;
  return withSidesAsTold(await withAttributes(graph, options, fresh), options);
}

/** As `toGraph`, for the graph of an embedding. One that is not read yet has the direction that it was trained with. @internal */
export function toGraphOf(
  { report }: { report: { directed?: true } },
  input: GraphInput,
  options: Options,
): Promise<Graph> {
  return toGraph(
    input,
    input instanceof Graph ? options : { ...options, directed: options.directed ?? report.directed },
  );
}

async function read(input: GraphInput, options: Options): Promise<Graph> {
  if (typeof input === "string") rejectPath(input, "readGraph");
  const {
    result,
    source,
    sources = [],
  } = await withReader(options, (lease) => {
    lease.expect(options);
    return runReader(lease, input, options);
  });
  const {
    ids: joined,
    edgeCount,
    report: { named: _forInspect, layout: _ofNodes, ...report },
    attributes,
    events,
    ...rows
  } = result;
  const ids = await splitTexts(joined, options.signal);
  const table =
    attributes.columns.length > 0
      ? ownAttributes(await tableFrom(attributes, options.signal), ids, rows.kinds)
      : undefined;
  const facts: GraphReport = {
    ...report,
    columns: report.columns as GraphReport["columns"],
    format: source ? (source.xml ?? report.format) : "objects",
    delimiter: source?.settled.delimiter ? undefined : report.delimiter,
    directed: rows.directed,
    weighted: rows.weights.length > 0,
    bipartite: rows.sides.length > 0,
  };
  if (source?.sheet !== undefined) facts.sheet = source.sheet;
  refuseForFormat(facts, options);
  const { nodeTable: _notToBeHeld, ...readWith } = pick(options as Parsed<typeof readerRules>, readerRules);
  const graph = new Graph({ ids, rows, edgeCount, report: facts, attributes: table, readWith, events });
  facts.warnings.push(...attributes.warnings);
  warnOfLookAlikes(graph);
  const nodeSheet = options.nodeTable === undefined ? sheetNamed(sources, sheetNames.nodes) : undefined;
  return nodeSheet && nodeSheet !== source ? withNodeSheet(graph, nodeSheet, options) : graph;
}

/** A file's own attributes go by its own ids, whichever prefix each node got. */
function ownAttributes(table: NodeTable, ids: string[], kinds: Kinds | undefined): NodeTable {
  const own = kinds
    ? ids.map((id, node) => id.slice(`${kinds.names[kinds.codes[node] as number]}:`.length))
    : ids;
  return new NodeTable(new IdIndex(ids), table.ofKind("").alignedTo(own).columns, table.warnings);
}

function warnOfLookAlikes(graph: Graph): void {
  // Text from macOS may spell "é" as "e" and an accent. The two look alike, so the user could not find it.
  const twin = graph.ids.find(
    (id) => /[^ -~]/.test(id) && id !== id.normalize() && graph.index.find(id.normalize()) !== undefined,
  );
  if (twin !== undefined) {
    const advice = "If they are one, save the file in one Unicode form, such as NFC.";
    graph.report.warnings.push(
      `Two nodes look like ${show(twin)} but are spelled with different characters. ${advice}`,
    );
  }
}

async function runReader(
  lease: Lease,
  given: unknown,
  options: Options,
): Promise<{ result: ResultOf<"finishReading">; source?: TextSource; sources?: TextSource[] }> {
  const { signal } = options;
  const { input, isText } = await identify(given, signal);
  if (isText) return readFile(lease, input as ByteInput, options, signal);
  refuseForValues(options);
  await sendObjects(lease, input, options);
  return { result: await lease.call("finishReading", {}) };
}

/** A stream may give bytes or edges, and only its first item tells which. */
async function identify(input: unknown, signal: AbortSignal | undefined) {
  if (!isAsyncIterable(input) || isBuiltIn(input, "ReadableStream") || "path" in input)
    return { input, isText: isByteInput(input) };
  const items = untilAborted(input, signal);
  const first = await items.next();
  return { input: resume(first, items), isText: first.done === true || isByteInput(first.value) };
}
