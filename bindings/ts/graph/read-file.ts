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

type FileOptions = Omit<ReaderOptions & LabelOptions & NodeTableOptions, "columns"> &
  Pick<ReaderArgs, "columns">;

/** The options that the engine's readers take. @internal */
export function readerArgs(options: FileOptions): ReaderArgs {
  const { delimiter, header, comment, decimal, columns, format, separator, layout } = options;
  const { directed, weighted, bipartite, repeats, negativeEdges } = options;
  const nodes = options.nodes?.join("\0");
  requireUnicode(nodes ?? "");
  return {
    ...{ delimiter, header, comment, decimal, columns, format, separator, layout },
    ...{ directed, weighted, bipartite, repeats, negativeEdges },
    nodes,
    ids: options.ids?.join("\0"),
  };
}

const jobs = {
  graph: ["beginGraph", "finishGraph"],
  labels: ["beginLabels", "finishLabels"],
  nodes: ["beginNodes", "finishNodes"],
} as const;
type Reader = keyof typeof jobs;

/** Runs one of the engine's readers on a file. It also gives the source that it read, and all that the file has. @internal */
export async function readFile<Name extends Reader>(
  lease: Lease,
  reader: Name,
  input: ByteInput,
  options: FileOptions,
  signal: AbortSignal | undefined,
): Promise<{ result: ResultOf<(typeof jobs)[Name][1]>; source: TextSource; sources: TextSource[] }> {
  const [begin, finish] = jobs[reader];
  lease.report("reading", 0);
  const sources = await openTexts(input, { encoding: options.encoding, signal });
  const usual = reader === "graph" ? sheetNames.edges : sheetNames.nodes;
  return readChosenSheet(sources, { sheet: options.sheet, usual }, async (source) => {
    refuseForSource(source, options);
    try {
      await lease.call(begin, { ...readerArgs(options), ...source.settled, name: source.name });
      await sendText(lease, source, { job: "readText", args: {}, encoding: source.encoding });
      return { result: (await lease.call(finish, {})) as ResultOf<(typeof jobs)[Name][1]>, source, sources };
    } catch (error) {
      // What the conversion settled is no part of an answer.
      for (const reading of error instanceof Node2VecError ? error.readings : []) {
        for (const name of Object.keys(source.settled)) delete reading.options[name];
      }
      throw error;
    }
  });
}
