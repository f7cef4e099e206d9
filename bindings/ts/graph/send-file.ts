import { sendText } from "../engine/feed.js";
import type { ReaderArgs } from "../engine/jobs/reader.js";
import type { Lease } from "../engine/lease.js";
import { type ByteInput, openBytes } from "../io/bytes.js";
import { requireUnicode } from "../io/utf8.js";
import type { LabelOptions, NodeTableOptions, ReaderOptions } from "./options.js";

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

/** Starts one of the engine's readers, and feeds it a file. @internal */
export async function sendFile(
  lease: Lease,
  job: "beginGraph" | "beginLabels" | "beginNodes",
  input: ByteInput,
  options: FileOptions,
  signal: AbortSignal | undefined,
): Promise<void> {
  const source = await openBytes(input, signal);
  await lease.call(job, { ...readerArgs(options), name: source.name });
  await sendText(lease, source, {
    job: "readText",
    args: {},
    encoding: typeof input === "string" ? undefined : options.encoding,
  });
}
