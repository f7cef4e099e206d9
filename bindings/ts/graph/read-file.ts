import { sendText } from "../engine/feed.js";
import type { ResultOf } from "../engine/jobs/index.js";
import type { ReaderArgs } from "../engine/jobs/reader.js";
import type { Lease } from "../engine/lease.js";
import { Node2VecError } from "../errors.js";
import type { ByteInput } from "../io/bytes.js";
import { requireUnicode } from "../io/utf8.js";
import { openTexts, type TextSource } from "./containers.js";
import type { LabelOptions, NodeTableOptions, ReaderOptions } from "./options.js";
import { readChosenSheet, sheetNames } from "./sheets.js";
import { refuseForSource } from "./unused-options.js";

/** @internal */
export type FileOptions = Omit<ReaderOptions & LabelOptions & NodeTableOptions, "columns"> &
  Pick<ReaderArgs, "columns" | "content" | "hasSchema" | "inspecting" | "partial">;

const engineOptions = [
  ...[
    "content",
    "hasSchema",
    "inspecting",
    "partial",
    "delimiter",
    "header",
    "comment",
    "decimal",
    "columns",
  ],
  ...[
    "format",
    "separator",
    "layout",
    "numbered",
    "directed",
    "weighted",
    "bipartite",
    "repeats",
    "negativeEdges",
  ],
];

/** The options that the engine's reader takes. @internal */
export function readerArgs(options: FileOptions): ReaderArgs {
  const nodes = options.nodes?.join("\0");
  requireUnicode(nodes ?? "");
  const plain = Object.fromEntries(engineOptions.map((name) => [name, Reflect.get(options, name)]));
  return { ...plain, nodes, ids: options.ids?.join("\0") };
}

/** Runs the engine's reader on one source. @internal */
export async function readSource(
  lease: Lease,
  source: TextSource,
  options: FileOptions,
): Promise<ResultOf<"finishReading">> {
  refuseForSource(source, options);
  try {
    await lease.call("beginReading", { ...readerArgs(options), ...source.settled, name: source.name });
    await sendText(lease, source, { job: "readText", args: {}, encoding: source.encoding });
    return await lease.call("finishReading", {});
  } catch (error) {
    // What the conversion settled is no part of an answer.
    for (const reading of error instanceof Node2VecError ? error.readings : []) {
      for (const name of Object.keys(source.settled)) delete reading.options[name];
    }
    throw error;
  }
}

/** Reads a file. It also gives the source that it read, and all that the file has. @internal */
export async function readFile(
  lease: Lease,
  input: ByteInput,
  options: FileOptions,
  signal: AbortSignal | undefined,
) {
  lease.report("reading", 0);
  const sources = await openTexts(input, { encoding: options.encoding, signal });
  const usual = options.content ? sheetNames.nodes : sheetNames.edges;
  return readChosenSheet(sources, { sheet: options.sheet, usual }, async (source) => ({
    result: await readSource(lease, source, options),
    source,
    sources,
  }));
}
