// Makes sure that what reaches the engine is UTF-8 text.

import { invalidInput, Node2VecError } from "../errors.js";
import { show } from "../options.js";
import type { Piece } from "./bytes.js";

const unpack = "Unpack it, or compress it with gzip instead";
const table = "Save the table as CSV";

/** How binary files begin, read as Latin-1 with U+FFFD for each control character. */
const signatures: [start: RegExp, kind: string, advice: string][] = [
  [
    /^\xd0\xcf\uFFFD\xe0/,
    "an old or encrypted workbook",
    "Save it as .xlsx without a password, or save the sheet as CSV",
  ],
  [/^(BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\uFFFD\uFFFD)/, "a compressed archive", unpack],
  [/^.{256}\uFFFDustar/, "a tar archive", "Unpack it"],
  [/^(ARROW1\uFFFD|SQLite format 3|\x93NUMPY|\x89HDF|\x89PNG|MATLAB 5|%PDF-\d)/, "a binary file", table],
];

/** @internal */
export function rejectBinary(start: Uint8Array): void {
  const text = String.fromCharCode(
    ...Array.from(start.subarray(0, 512), (byte) => (byte < 0x20 ? 0xfffd : byte)),
  );
  const [, kind, advice] = signatures.find(([pattern]) => pattern.test(text)) ?? [];
  if (kind) throw invalidInput(`The input is ${kind}, not text. ${advice}.`);
}

/** A string is always content, so a lone path or address is a mistake. @internal */
export function rejectPath(text: string, call: string): void {
  if (text.length > 2000 || /[\r\n]/.test(text)) return;
  const isUrl = /^(https?|file|blob|s3):\S+$/.test(text) && !/,https?:/.test(text);
  const isPath =
    /^(\.{0,2}\/|~\/|[a-z]:\\)[^\s,;]+$|^[^\s,;|]+[/\\.][^\s,;|]+$/i.test(text) ||
    /^[^\t,;]+\.(csv|tsv|txt|json|gz|edges|edgelist|adjlist|labels|mtx|sif|xlsx?|graphml|gexf|gml|net|parquet)$/i.test(
      text,
    );
  if (!isUrl && !isPath) return;
  const calls = isUrl
    ? `${call}(new URL(${show(text)}))`
    : `${call}(pathToFileURL(${show(text)})) in Node, or ${call}(await fetch(${show(text)})) in a browser`;
  throw invalidInput(
    `A string is read as the content, but ${show(text)} looks like a ${isUrl ? "URL" : "path"}. Use ${calls}.`,
  );
}

/** Turns a file's chunks into UTF-8. @internal */
export class Transcoder {
  readonly #decoder: TextDecoder;

  constructor(encoding = "utf-8") {
    this.#decoder = new TextDecoder(encoding, { fatal: true });
  }

  /** Undefined if the bytes are not text in this encoding. An empty chunk ends the file. */
  decode(bytes: Piece): string | undefined {
    try {
      const text = this.#decoder.decode(bytes, { stream: bytes.length > 0 });
      return text.includes("\0") ? undefined : text;
    } catch {
      return undefined;
    }
  }

  /** As `decode`, but gives UTF-8. */
  convert(bytes: Piece): Piece | undefined {
    const text = this.decode(bytes);
    if (text === undefined) return undefined;
    return this.#decoder.encoding === "utf-8" ? bytes : new TextEncoder().encode(text);
  }

  /** The error for a chunk that `convert` refused, which comes after `linesBefore` whole lines. */
  fault(bytes: Uint8Array, linesBefore: number): Node2VecError {
    const { encoding } = this.#decoder;
    const text = new TextDecoder(encoding).decode(bytes);
    // The chunk may begin in the middle of a character.
    const lines = (linesBefore > 0 ? text.replace(/^\uFFFD{1,3}/, "") : text).split(/\r\n|\r|\n/);
    const at = Math.max(
      0,
      lines.findIndex((line) => /[\0\uFFFD]/.test(line)),
    );
    const line = linesBefore + at + 1;
    return new Node2VecError(
      "INVALID_INPUT",
      `Line ${line} ${lines[at]?.includes("\0") ? "holds a NUL, so it " : ""}is not ${encoding.toUpperCase()} text: ${show(lines[at]?.slice(0, 40))}. Set \`encoding\` to the file's, such as "windows-1252" or "utf-16le", or save it as CSV in UTF-8.`,
      { line },
    );
  }
}
