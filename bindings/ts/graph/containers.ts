// Opens a file as text that the engine can parse. XML becomes JSON, and workbooks and Parquet become CSV,
// through libraries that load only when such a file comes.
import { abortable } from "../control.js";
import { loadOnDemand } from "../engine/assets.js";
import { invalidInput, messageOf, Node2VecError } from "../errors.js";
import { type ByteInput, type ByteSource, openBytes, type Piece } from "../io/bytes.js";
import { asCsv } from "../io/csv-rows.js";
import { resume, untilAborted } from "../io/iterate.js";
import { Transcoder } from "../io/text.js";
import { yielder } from "../io/yielding.js";
import { isObject } from "../values.js";

/** A file's text, or one sheet of a workbook. @internal */
export interface TextSource extends Pick<ByteSource, "name" | "fraction"> {
  chunks: AsyncIterable<Piece>;
  encoding?: string;
  /** The options that a conversion has settled. */
  settled: { delimiter?: string; comment?: string; header?: boolean; format?: "node-link" };
  xml?: "graphml" | "gexf";
  sheet?: string;
}

interface Options {
  encoding?: string;
  signal?: AbortSignal;
}

const asTable = { delimiter: ",", comment: "" };
/** Workbooks and Parquet files have their index at the end, so they are held whole. */
const mostHeldBytes = 1e9;
const encoder = new TextEncoder();
const sniffedBytes = 1 << 16;
/** XML is converted in small steps, so that its many short strings die young, and other tasks may run. */
const xmlStep = 1 << 14;

/** One source, or one for each sheet of a workbook. @internal */
export async function openTexts(input: ByteInput, options: Options): Promise<TextSource[]> {
  const bytes = await openBytes(input, options.signal);
  const rest = untilAborted(bytes.chunks, options.signal);
  const first = await rest.next();
  const encoding = typeof input === "string" ? undefined : options.encoding;
  const source = { ...bytes, chunks: resume(first, rest), encoding, settled: {} };
  const head = first.value ?? new Uint8Array();
  const magic = String.fromCharCode(...head.subarray(0, 5));
  if (magic.startsWith("PK\x03\x04")) return openWorkbook(source, options);
  if (magic === "PAR1\x15") return [await openParquet(source, options)];
  const start = new TextDecoder(encoding).decode(head.subarray(0, sniffedBytes)).trimStart();
  const xml = start.startsWith("<") ? /<(?:\w+:)?(graphml|gexf)[\s>]/.exec(start)?.[1] : undefined;
  return [xml ? { ...openXml(source, options), xml: xml as TextSource["xml"] } : source];
}

/** Turns what a converter throws into an error of ours. `unreadable` words a fault that a library found. */
function rethrow(error: unknown, { signal }: Options, unreadable: (reason: string) => string): never {
  signal?.throwIfAborted();
  if (error instanceof Node2VecError) throw error;
  const { isFault, code, line } = (isObject(error) ? error : {}) as Node2VecError & { isFault?: true };
  if (isFault) throw new Node2VecError(code, messageOf(error), { line });
  throw new Node2VecError("INVALID_INPUT", unreadable(messageOf(error)), { cause: error });
}

/** The text is encoded when it is first asked for. */
function converted(text: AsyncIterable<string>, { signal }: Options): AsyncIterable<Piece> {
  return {
    async *[Symbol.asyncIterator]() {
      const yieldIfDue = yielder(signal);
      async function* yielding() {
        for await (const piece of text) {
          yield encoder.encode(piece);
          await yieldIfDue();
        }
      }
      yield* (await openBytes(yielding(), signal)).chunks;
    },
  };
}

async function whole({ chunks }: TextSource): Promise<ArrayBuffer> {
  const pieces: Piece[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > mostHeldBytes)
      throw new Node2VecError(
        "TOO_LARGE",
        "A workbook or a Parquet file is limited to 1 GB. Save it as CSV.",
      );
    pieces.push(chunk);
  }
  const file = new Uint8Array(size);
  let filled = 0;
  for (const piece of pieces) {
    file.set(piece, filled);
    filled += piece.length;
  }
  return file.buffer;
}

function openXml(source: TextSource, options: Options): TextSource {
  async function* json(): AsyncGenerator<string> {
    const graph = new (await loadOnDemand("xml")).XmlGraph();
    const transcoder = new Transcoder(source.encoding);
    function* convert(chunk: Piece): Generator<string> {
      const text = transcoder.decode(chunk);
      if (text === undefined) throw transcoder.fault(chunk, graph.line - 1);
      for (let at = 0; at < text.length; at += xmlStep) yield graph.write(text.slice(at, at + xmlStep));
    }
    try {
      for await (const chunk of source.chunks) yield* convert(chunk);
      yield* convert(new Uint8Array());
      yield graph.write(null);
    } catch (error) {
      rethrow(error, options, (reason) => `The XML cannot be read: ${reason}.`);
    }
  }
  return {
    ...source,
    chunks: converted(json(), options),
    encoding: undefined,
    settled: { format: "node-link" },
  };
}

async function openWorkbook(source: TextSource, options: Options): Promise<TextSource[]> {
  const file = new Uint8Array(await whole(source));
  const { sheetsOf } = await loadOnDemand("workbook");
  const sheets = await abortable(sheetsOf(file), options.signal).catch((error) =>
    rethrow(
      error,
      options,
      () =>
        "The input is a zip archive, or a workbook that is damaged or is not Excel's .xlsx. Unpack it, or save the sheet as CSV.",
    ),
  );
  if (sheets.length === 0) throw invalidInput("Every sheet of the workbook is empty.");
  return sheets.map(({ name, rows }) => ({
    name: "",
    sheet: name,
    chunks: converted(asCsv(rows), options),
    fraction: () => 0,
    settled: asTable,
  }));
}

async function openParquet(source: TextSource, options: Options): Promise<TextSource> {
  const file = await whole(source);
  const { batchesOf } = await loadOnDemand("parquet");
  let done = 0;
  async function* csv(): AsyncGenerator<string> {
    try {
      for await (const { rows, fraction } of batchesOf(file)) {
        yield* asCsv(rows);
        done = fraction;
      }
    } catch (error) {
      rethrow(
        error,
        options,
        (reason) => `The Parquet file is damaged or cut short, or uses a rare feature: ${reason}.`,
      );
    }
  }
  return {
    name: "",
    chunks: converted(csv(), options),
    fraction: () => done,
    settled: { ...asTable, header: true },
  };
}
