import { type ControlOptions, controlRules, reportProgress } from "../../control.js";
import { invalidInput } from "../../errors.js";
import { openTexts, type TextSource } from "../../graph/containers.js";
import { labelRules, readerRules } from "../../graph/options.js";
import { offeringReadings } from "../../graph/readings.js";
import { readChosenSheet } from "../../graph/sheets.js";
import { refuseForSource } from "../../graph/unused-options.js";
import type { ByteInput, Piece } from "../../io/bytes.js";
import { rejectPath } from "../../io/text.js";
import { yielder } from "../../io/yielding.js";
import { parseOptions, pick, type RulesFor, refuseOptions } from "../../options.js";
import type { NamedVectors } from "../named-vectors.js";
import { ByteQueue } from "./byte-queue.js";
import { Collector } from "./collector.js";
import { isSafetensors, readSafetensors } from "./safetensors.js";
import { readText } from "./text.js";
import { binaryHeader, readWord2vecBinary } from "./word2vec-binary.js";

export interface LoadOptions {
  /** Whether a CSV file's first row names the columns. Default: detected. */
  header?: boolean;
  /** The character between a table's fields. Default: detected. */
  delimiter?: string;
  /** The table has no ids: its rows are the nodes 0, 1, 2 and so on. */
  numbered?: boolean;
  /** The sheet of a workbook to read. */
  sheet?: string;
  /** Of a CSV or word2vec file: any label that `TextDecoder` knows. Default "utf-8". */
  encoding?: string;
}

/** @internal */
export const loadRules = {
  header: readerRules.header,
  delimiter: readerRules.delimiter,
  numbered: labelRules.numbered,
  sheet: readerRules.sheet,
  encoding: readerRules.encoding,
} satisfies RulesFor<LoadOptions>;

/** Reads a file in any loadable format, which its content tells. @internal */
export async function readVectors(
  input: ByteInput,
  options?: LoadOptions & ControlOptions,
): Promise<NamedVectors> {
  const parsed = parseOptions(options, { ...loadRules, ...controlRules });
  if (typeof input === "string") rejectPath(input, "loadEmbedding");
  const sources = await openTexts(input, parsed);
  return offeringReadings(pick(parsed, loadRules), () =>
    readChosenSheet(sources, { sheet: parsed.sheet, usual: /vector|embedding/i }, (source) =>
      loadSource(source, parsed),
    ),
  );
}

/** @internal */
export async function loadSource(
  source: TextSource,
  options: LoadOptions & ControlOptions,
): Promise<NamedVectors> {
  const { signal } = options;
  const { encoding = "utf-8" } = source;
  if (source.xml) throw invalidInput("The input is a graph, not vectors.");
  refuseForSource(source, options);
  async function* yielding(): AsyncIterable<Piece> {
    const yieldIfDue = yielder(signal);
    for await (const chunk of source.chunks) {
      await reportProgress(options, { phase: "reading", fraction: source.fraction() });
      yield chunk;
      await yieldIfDue();
    }
  }
  const queue = new ByteQueue(yielding());
  const collector = new Collector();
  try {
    await queue.fill(1);
    const head = queue.bytes;
    if (isSafetensors(head)) {
      refuseOptions(options, Object.keys(loadRules), "does not apply to a safetensors file");
      return await collector.finish(signal, await readSafetensors(queue, collector));
    }
    const header = binaryHeader(head);
    if (header) {
      refuseOptions(options, ["header", "delimiter", "numbered"], "does not apply to a binary word2vec file");
      await readWord2vecBinary(queue, header, collector, encoding);
    } else {
      rejectPickle(head);
      await readText(queue, collector, { ...options, ...source.settled, encoding });
    }
    return await collector.finish(signal, {});
  } finally {
    queue.close().catch(() => {});
  }
}

/** gensim's `save` is easily taken for its `save_word2vec_format`. */
function rejectPickle([first, protocol = 0]: Uint8Array): void {
  if (first !== 0x80 || protocol > 5) return;
  throw invalidInput(
    "The input is a Python pickle. Save a gensim model with model.wv.save_word2vec_format(path).",
  );
}
