// Opens a file as text that the engine can parse. XML becomes JSON, and workbooks and Parquet become CSV,
// through libraries that load only when such a file comes.
import { loadXmlReader } from "../engine/assets.js";
import { decode } from "../engine/decoder.js";
import { invalidInput, invalidOption, messageOf, Node2VecError } from "../errors.js";
import { type ByteInput, type ByteSource, openBytes, type Piece, rechunk } from "../io/bytes.js";
import { resume, untilAborted } from "../io/iterate.js";
import { Transcoder } from "../io/text.js";
import { yielder } from "../io/yielding.js";
import { isObject } from "../values.js";

/** A file's text, or one sheet of a workbook. @internal */
export interface TextSource extends Pick<ByteSource, "name" | "fraction"> {
  chunks: AsyncIterable<Piece>;
  encoding?: string;
  /** The options that a conversion has settled. */
  settled: {
    delimiter?: string;
    comment?: string;
    header?: boolean;
    hasSchema?: boolean;
    format?: "node-link";
  };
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
  const [isWorkbook, isParquet] = [magic.startsWith("PK\x03\x04"), magic === "PAR1\x15"];
  if (
    (typeof input === "string" || isWorkbook || isParquet) &&
    new TextDecoder(options.encoding).encoding !== "utf-8"
  )
    throw invalidOption('Option "encoding" applies to the bytes of a text file, and the input is none.');
  if (isWorkbook) return openWorkbook(source, options);
  if (isParquet) return [openParquet(source, options)];
  const start = new TextDecoder(encoding).decode(head.subarray(0, sniffedBytes)).trimStart();
  const xml = start.startsWith("<") ? /<(?:\w+:)?(graphml|gexf)[\s>]/.exec(start)?.[1] : undefined;
  const declared =
    typeof input === "string"
      ? undefined
      : /^<\?xml[^>]*encoding=["'](iso-8859-\d+|windows-\d+|latin1|shift_jis|gbk|euc-\w+|koi8-r|big5)/i.exec(
          start,
        )?.[1];
  return [
    xml
      ? { ...openXml({ ...source, encoding: encoding ?? declared }, options), xml: xml as TextSource["xml"] }
      : source,
  ];
}

/** Turns what a converter throws into an error of ours. `unreadable` words a fault that a library found. */
function rethrow(error: unknown, { signal }: Options, unreadable: (reason: string) => string): never {
  signal?.throwIfAborted();
  if (error instanceof Node2VecError) throw error;
  const { isFault, code, line } = (isObject(error) ? error : {}) as Node2VecError & { isFault?: true };
  if (isFault) throw new Node2VecError(code, messageOf(error), { line });
  throw new Node2VecError("INVALID_INPUT", unreadable(messageOf(error)), { cause: error });
}

async function whole({ chunks }: TextSource): Promise<Piece[]> {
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
  return pieces;
}

function openXml(source: TextSource, options: Options): TextSource {
  async function* json(): AsyncGenerator<Uint8Array> {
    const yieldIfDue = yielder(options.signal);
    const graph = new (await loadXmlReader()).XmlGraph();
    const transcoder = new Transcoder(source.encoding);
    async function* convert(chunk: Piece): AsyncGenerator<Uint8Array> {
      const text = transcoder.decode(chunk);
      if (text === undefined) throw transcoder.fault(chunk, graph.line - 1);
      for (let at = 0; at < text.length; at += xmlStep) {
        yield encoder.encode(graph.write(text.slice(at, at + xmlStep)));
        await yieldIfDue();
      }
    }
    try {
      for await (const chunk of source.chunks) yield* convert(chunk);
      yield* convert(new Uint8Array());
      yield encoder.encode(graph.write(null));
    } catch (error) {
      rethrow(error, options, (reason) => `The XML cannot be read: ${reason}.`);
    }
  }
  return {
    ...source,
    chunks: rechunk(json(), options.signal),
    encoding: undefined,
    settled: { format: "node-link" },
  };
}

async function openWorkbook(source: TextSource, options: Options): Promise<TextSource[]> {
  const sheets = new Map<string | undefined, Piece[]>();
  try {
    for await (const { sheet, csv } of decode("workbook", await whole(source), options.signal)) {
      if (!sheets.has(sheet)) sheets.set(sheet, []);
      sheets.get(sheet)?.push(csv);
    }
  } catch (error) {
    rethrow(
      error,
      options,
      () =>
        "The input is a zip archive, or a workbook that is damaged or is not Excel's .xlsx. Unpack it, or save the sheet as CSV.",
    );
  }
  if (sheets.size === 0) throw invalidInput("Every sheet of the workbook is empty.");
  return Array.from(sheets, ([sheet, pieces]) => ({
    name: "",
    sheet,
    chunks: rechunk(pieces, options.signal),
    fraction: () => 0,
    settled: asTable,
  }));
}

function openParquet(source: TextSource, options: Options): TextSource {
  let done = 0;
  async function* pieces(): AsyncGenerator<Piece> {
    try {
      for await (const { csv, fraction } of decode("parquet", await whole(source), options.signal)) {
        yield csv;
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
    chunks: rechunk(pieces(), options.signal),
    fraction: () => done,
    settled: { ...asTable, header: true, hasSchema: true },
  };
}
