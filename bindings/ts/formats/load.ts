import { type ControlOptions, controlRules } from "../control.js";
import type { Embedding } from "../embedding/embedding.js";
import { readerRules } from "../graph/options.js";
import { type ByteInput, openBytes } from "../io/bytes.js";
import { parseOptions, type RulesFor } from "../options.js";
import { ByteQueue } from "./byte-queue.js";
import { Collector, invalid } from "./collector.js";
import { type Piece, pacer } from "./pieces.js";
import { readText, strictDecoder } from "./read-text.js";
import { binaryHeader, readWord2vecBinary } from "./read-word2vec-binary.js";
import { isSafetensors, readSafetensors } from "./safetensors.js";

export interface LoadOptions {
  /** Whether a CSV file's first row names the columns. Default: detected. */
  header?: boolean;
  /** Of a CSV or word2vec file: any label that `TextDecoder` knows. Default "utf-8". */
  encoding?: string;
}

/** @internal */
export const loadRules = {
  header: readerRules.header,
  encoding: readerRules.encoding,
} satisfies RulesFor<LoadOptions>;

/** Files that people will try, by how they start. */
const otherFiles: [RegExp, string][] = [
  [
    /^PK.{2}/s,
    "a zip archive, such as an .npz file or a workbook. Export safetensors, or save the sheet as CSV",
  ],
  [/^\x93NUMPY/, "a NumPy array, which has no ids. Save the vectors with their ids as CSV"],
  [/^\x80/, "a Python pickle. Save a gensim model with model.wv.save_word2vec_format(path)"],
];

/** Reads a safetensors, word2vec (text or binary) or CSV file, gzipped or not. The content tells which. */
export async function loadEmbedding(
  input: ByteInput,
  options?: LoadOptions & ControlOptions,
): Promise<Embedding> {
  const parsed = parseOptions(options, { ...loadRules, ...controlRules });
  const { signal, onProgress, encoding = "utf-8" } = parsed;
  const source = await openBytes(input, signal);
  async function* paced(): AsyncIterable<Piece> {
    const rest = pacer(signal);
    for await (const chunk of source.chunks) {
      onProgress?.({ phase: "reading", fraction: source.fraction() });
      yield chunk;
      await rest();
    }
  }
  const queue = new ByteQueue(paced());
  const collector = new Collector();
  try {
    await queue.fill(1);
    const head = queue.bytes;
    if (isSafetensors(head)) return await collector.finish(signal, await readSafetensors(queue, collector));
    const header = binaryHeader(head);
    if (header) {
      await readWord2vecBinary(queue, header, collector, strictDecoder(encoding, { ignoreBOM: true }));
    } else {
      if (typeof input === "string") refusePath(input);
      refuseOtherFile(head);
      await readText(queue, collector, {
        ...parsed,
        encoding: typeof input === "string" ? undefined : encoding,
      });
    }
    return await collector.finish(signal, {});
  } finally {
    queue.close().catch(() => {});
  }
}

function refusePath(text: string): void {
  if (text.length > 4096 || !/^[^\n,;\t]*\.[a-z]+$|^https?:\S+$/i.test(text)) return;
  throw invalid(
    "A string is a file's content, and this one looks like a path or an address. Pass a URL, a File or the bytes: " +
      'loadEmbedding(new URL("vectors.txt", import.meta.url)).',
  );
}

function refuseOtherFile(head: Uint8Array): void {
  const start = String.fromCharCode(...head.subarray(0, 8));
  const [, what] = otherFiles.find(([pattern]) => pattern.test(start)) ?? [];
  if (what && head.subarray(0, 64).includes(0)) throw invalid(`This is ${what}.`);
}
