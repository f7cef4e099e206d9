// `inspect`: what a file holds, and each way to read it.
import { type ControlOptions, controlRules } from "../control.js";
import { withReader } from "../engine/feed.js";
import type { EngineReport, ReaderArgs } from "../engine/jobs/reader.js";
import { Node2VecError, type Reading } from "../errors.js";
import { openTexts, type TextSource } from "../graph/containers.js";
import { Graph } from "../graph/graph.js";
import { type TableOptions, tableRules } from "../graph/options.js";
import { readSource } from "../graph/read-file.js";
import { sheetNamed, sheetNames } from "../graph/sheets.js";
import { type ByteInput, type Piece, rechunk } from "../io/bytes.js";
import { rejectPath } from "../io/text.js";
import { parseOptions, pick, rule, show } from "../options.js";
import { type Content, contentsOf, holdsVectors } from "./contents.js";
import { loadSource } from "./read/load.js";
import { isSafetensors } from "./read/safetensors.js";
import { binaryHeader } from "./read/word2vec-binary.js";

export interface InspectOptions extends TableOptions, ControlOptions {
  /** The graph that the file may belong to, or its ids. */
  graph?: Graph | readonly string[];
}

export interface Inspection {
  /** The names of a table's columns. Each is "" without a header. */
  columns: string[];
  /** The first rows below the header. */
  preview: string[][];
  /** Likeliest first. `options` is for `readGraph`, `readNodes` or `loadEmbedding`, as `content` says. */
  readings: (Reading & { content: Content /** Why reading it so fails, if it does. */; fault?: string })[];
}

/** Of a larger file, only so much is read. */
const inspectedBytes = 1 << 22;
const previewedRows = 20;
const contentNames = { graph: "A graph", nodes: "A table of nodes", vectors: "Vectors" };

/** The start of a source, which can be read again and again. */
async function startOf(source: TextSource, signal: AbortSignal | undefined) {
  const pieces: Piece[] = [];
  let partial = false;
  for await (const chunk of source.chunks) {
    partial = pieces.reduce((size, piece) => size + piece.length, 0) >= inspectedBytes;
    const last = partial ? chunk.lastIndexOf(0x0a) + Number(/16/.test(source.encoding ?? "")) : -1;
    pieces.push(partial ? chunk.subarray(0, last + 1) : chunk);
    if (partial) break;
  }
  return {
    partial,
    head: pieces[0] ?? new Uint8Array(),
    open: () => ({
      ...source,
      chunks: rechunk(
        pieces.map((piece) => piece.slice()),
        signal,
      ),
    }),
  };
}

/** The options that say all that a report does. */
function optionsOf(
  { format, delimiter, header, columns, layout }: EngineReport,
  { settled }: TextSource,
): ReaderArgs {
  const named = (role: string) =>
    columns.flatMap(({ name, role: own }, at) =>
      own !== role ? [] : name && columns.findIndex((other) => other.name === name) === at ? name : at,
    );
  const roles = ["source", "target", "weight", "relation", "time", "node"].map(
    (role) => [role, named(role)] as const,
  );
  const chosen = roles.flatMap(([role, found]) =>
    found.length === 0 ? [] : [[role, found.length > 1 ? found : found[0]]],
  );
  const isTable = format === "edge-list";
  return {
    ...(layout ? { layout } : delimiter && { format }),
    ...(isTable && delimiter && { delimiter, header }),
    ...(chosen.length > 0 &&
      (isTable || !layout) &&
      format !== "pajek" && { columns: Object.fromEntries(chosen) }),
    ...Object.fromEntries(Object.keys(settled).map((name) => [name, undefined])),
  };
}

function isFault(error: unknown): error is Node2VecError {
  return error instanceof Node2VecError && /_INPUT|_OPTION|TOO_LARGE/.test(error.code);
}

async function inspectSource(
  source: TextSource,
  given: TableOptions,
  graph: InspectOptions["graph"],
  control: ControlOptions,
) {
  const { partial, head, open } = await startOf(source, control.signal);
  const ids = graph instanceof Graph ? graph.ids : graph;
  const reports: Partial<Record<Content, EngineReport>> = {};
  async function attempt(content: Content, options: Reading["options"]): Promise<Reading["options"]> {
    if (content === "vectors")
      return partial ? options : loadSource(open(), { ...options, ...control }).then(() => options);
    return withReader(control, async (lease) => {
      try {
        const read = await readSource(lease, open(), {
          ...options,
          content,
          ids: content === "nodes" ? ids : undefined,
          inspecting: true,
          partial,
        });
        const facts = content === "graph" &&
          !partial && { directed: read.directed, ...(read.kinds && { bipartite: true }) };
        return { ...optionsOf(read.report, source), ...facts, ...options };
      } finally {
        reports[content] ??= await lease.call("reportSoFar", {}).catch(() => undefined);
      }
    });
  }
  async function readingsOf(
    content: Content,
    options: Reading["options"],
    description = contentNames[content],
  ): Promise<Inspection["readings"]> {
    try {
      const settled = Object.entries(await attempt(content, options)).filter(
        ([, value]) => value !== undefined,
      );
      return [{ content, description, options: Object.fromEntries(settled) }];
    } catch (error) {
      if (!isFault(error)) throw error;
      // A file that declares its size fails once it is cut.
      const fault = partial && error.line === undefined ? undefined : error.question;
      if (error.readings.length === 0) return [{ content, description, options, ...(fault && { fault }) }];
      const answers = [];
      for (const answer of error.readings)
        answers.push(
          ...(await readingsOf(
            content,
            { ...options, ...answer.options },
            `${description}. ${answer.description}`,
          )),
        );
      return answers;
    }
  }

  const options = { ...given, sheet: source.sheet };
  const isBinary = isSafetensors(head) || binaryHeader(head) !== undefined;
  const found = {
    graph: isBinary ? [] : await readingsOf("graph", options),
    nodes: [],
    vectors: [],
  } as Record<Content, Inspection["readings"]>;
  const declared =
    source.xml !== undefined ||
    reports.graph?.named === "graph" ||
    /gml|pajek|market|dimacs|sif|list$(?<!edge-list)/.test(reports.graph?.format ?? "");
  if (!isBinary && !declared) found.nodes = await readingsOf("nodes", options);
  const seen =
    (reports.nodes?.header && !reports.graph?.header) || !reports.graph?.preview.length
      ? (reports.nodes ?? reports.graph)
      : reports.graph;
  const table = { names: seen?.columns.map(({ name }) => name) ?? [], rows: seen?.preview ?? [] };
  const vectors = isBinary || (!declared && holdsVectors(head, table, source.name));
  if (vectors) found.vectors = await readingsOf("vectors", options);
  const contents = declared
    ? (["graph"] as const)
    : contentsOf({ ...table, name: source.sheet ?? source.name, vectors, reports }, graph);
  const sound = (list: Inspection["readings"]) => list.filter(({ fault }) => !fault);
  const likely = contents.flatMap((content) => found[content]);
  // A fault rules a reading out, unless the names are for it.
  const others =
    seen?.named || declared || vectors === true || contents[0] === "graph"
      ? []
      : sound([...found.graph, ...found.nodes]);
  const readings = [sound(likely), others, likely].find(({ length }) => length > 0) ?? [];
  return { columns: table.names, preview: table.rows.slice(0, previewedRows), readings };
}

/** Says what a file holds, and lists the ways to read it that its start leaves open. */
export async function inspect(input: ByteInput, options?: InspectOptions): Promise<Inspection> {
  const accepts = (value: unknown) => value instanceof Graph || Array.isArray(value);
  const graphRule = rule<InspectOptions["graph"]>({
    help: "the graph",
    expected: "a Graph, or its ids",
    accepts,
  });
  const parsed = parseOptions(options, { ...tableRules, ...controlRules, graph: graphRule });
  if (typeof input === "string") rejectPath(input, "inspect");
  const sources = await openTexts(input, parsed);
  const chosen = sources.find(({ sheet }) => sheet?.toLowerCase() === parsed.sheet?.toLowerCase());
  const evident = chosen ?? (parsed.sheet === undefined ? sheetNamed(sources, sheetNames.edges) : undefined);
  if (!evident && parsed.sheet !== undefined)
    throw new Node2VecError("INVALID_OPTION", `The input has no sheet ${show(parsed.sheet)}.`);
  const all: Inspection[] = [];
  for (const source of evident ? [evident] : sources) {
    const found = await inspectSource(
      source,
      pick(parsed, tableRules),
      parsed.graph,
      pick(parsed, controlRules),
    );
    for (const reading of sources.length > 1 ? found.readings : [])
      reading.description += `, in the sheet ${show(source.sheet)}`;
    all.push(found);
  }
  const readings = all.flatMap((found) => found.readings);
  const sound = readings.filter(({ fault }) => !fault);
  return {
    ...(all.find((found) => found.readings[0] === sound[0]) ?? (all[0] as Inspection)),
    readings: sound.length > 0 ? sound : readings,
  };
}
