// Streams the sheets of an Excel workbook: a ZIP archive of XML, whose checksums are verified.
import { configure, Uint8ArrayReader, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import { SaxesParser } from "saxes";
import { fault } from "./fault.js";
import { type Rows, serve } from "./serve.js";

type Attributes = Record<string, string | undefined>;
type Visitor = { open?(tag: string, own: Attributes): void; close?(tag: string, text: string): void };

configure({ useWebWorkers: false });
const mostUnpackedBytes = 5e8;
const [mostRows, mostColumns] = [2 ** 20, 2 ** 14];
/** The days from Excel's two calendars to 1970. */
const [daysFrom1900, daysFrom1904] = [25569, 24107];
const isBuiltInDate = (id: number) =>
  (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
const unescaped = (text: string) =>
  text
    .replace(/_x(00[01][\dA-F]|005F)_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16) || 32))
    .trim();

/** Gives a function that parses a part of the archive, and pauses after each piece of it. */
async function openArchive(file: ArrayBuffer) {
  const entries = await new ZipReader(new Uint8ArrayReader(new Uint8Array(file))).getEntries();
  const xml = entries.filter(({ filename }) => filename.endsWith(".xml"));
  if (xml.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > mostUnpackedBytes)
    throw fault("The workbook unpacks to more than the limit of 500 MB. Save the sheet as CSV.", {
      code: "TOO_LARGE",
    });
  return async function* parse(path: string, { open, close }: Visitor): AsyncGenerator<void> {
    const entry = entries.find(({ filename }) => filename.toLowerCase() === path.toLowerCase());
    if (!entry || entry.directory) throw new Error(`${path} is missing`);
    const parser = new SaxesParser({ position: false, xmlns: false });
    let text = "";
    parser.on("text", (part) => (text += part));
    parser.on("cdata", (part) => (text += part));
    parser.on("opentag", ({ name, attributes }) => {
      text = "";
      open?.(name.slice(name.indexOf(":") + 1), attributes);
    });
    parser.on("closetag", ({ name }) => close?.(name.slice(name.indexOf(":") + 1), text));
    const { readable, writable } = new TextDecoderStream();
    const reader = readable.getReader();
    const done = entry.getData(writable, { checkSignature: true });
    done.catch(() => reader.cancel().catch(() => {}));
    for (let piece = await reader.read(); !piece.done; piece = await reader.read())
      yield void parser.write(piece.value);
    await done;
    parser.close();
  };
}

/** Joins the runs of a text, without the hints on how to say it. */
class RichText {
  text = "";
  add(tag: string, text: string): void {
    if (tag === "t") [this.#before, this.text] = [this.text, this.text + text];
    if (tag === "rPh") this.text = this.#before;
  }
  take(): string {
    const { text } = this;
    this.text = "";
    return unescaped(text);
  }
  #before = "";
}

async function* sheetsOf(file: ArrayBuffer): AsyncGenerator<Rows> {
  const parse = await openArchive(file);
  const parseAll = async (path: string | undefined, visitor: Visitor) => {
    if (path) for await (const _ of parse(path, visitor));
  };
  const parts: { id?: string; type?: string; path: string }[] = [];
  await parseAll("xl/_rels/workbook.xml.rels", {
    open: (_, { Id: id, Type, Target = "" }) =>
      parts.push({
        id,
        type: Type?.split("/").at(-1),
        path: Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`,
      }),
  });
  const pathOf = (type: string) => parts.find((part) => part.type === type)?.path;
  const sheets: { sheet?: string; path: string }[] = [];
  let daysTo1970 = daysFrom1900;
  await parseAll("xl/workbook.xml", {
    open(tag, own) {
      if (/^(1|true)$/.test(own.date1904 ?? "")) daysTo1970 = daysFrom1904;
      const part = parts.find(({ id }) =>
        Object.entries(own).some(([name, value]) => name.endsWith(":id") && value === id),
      );
      if (tag === "sheet" && part?.type === "worksheet") sheets.push({ sheet: own.name, path: part.path });
    },
  });
  const strings: string[] = [];
  const rich = new RichText();
  await parseAll(pathOf("sharedStrings"), {
    close: (tag, text) => (tag === "si" ? strings.push(rich.take()) : rich.add(tag, text)),
  });
  const dateFormats = new Set<string | undefined>();
  let isDate: boolean[] = [];
  await parseAll(pathOf("styles"), {
    open(tag, { numFmtId: id, formatCode = "" }) {
      if (tag === "numFmt" && /[dy]/i.test(formatCode.replace(/"[^"]*"|\[[^\]]*\]|\\./g, "")))
        dateFormats.add(id);
      if (tag === "cellXfs") isDate = [];
      if (tag === "xf") isDate.push(dateFormats.has(id) || isBuiltInDate(Number(id)));
    },
  });

  function cellValue({ t: type = "n", s: style }: Attributes, text: string): unknown {
    if (type === "s") return strings[Number(text)];
    if (type === "b") return text === "1";
    // An id may have more digits than a number holds.
    if (type !== "n" || text === "" || /^\d{16,}$/.test(text)) return unescaped(text);
    return isDate[Number(style)]
      ? new Date(Math.round((Number(text) - daysTo1970) * 86400) * 1000)
      : Number(text);
  }

  for (const { sheet, path } of sheets) {
    const rows: unknown[][] = [];
    let row: unknown[] = [];
    let cell: Attributes = {};
    let [line, column, width, blank] = [0, 0, 0, 0];
    const visitor: Visitor = {
      open(tag, own) {
        if (tag === "row")
          [row, column, blank, line] = [
            [],
            -1,
            blank + Number(own.r ?? line + 1) - line,
            Number(own.r ?? line + 1),
          ];
        if (tag !== "c") return;
        cell = own;
        column = own.r
          ? [...own.r.replace(/\d+$/, "")].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) -
            1
          : column + 1;
        if (!(column >= 0 && column < mostColumns && line <= mostRows))
          throw new Error("a cell lies outside its sheet");
      },
      close(tag, text) {
        if (tag === "v" || tag === "is") {
          const value = tag === "v" ? cellValue(cell, text) : rich.take();
          if (value !== "") row[column] = value;
        } else if (tag === "row" && row.length > 0) {
          // Empty rows stay, so that a line in a message is the sheet's row.
          for (; blank > 1; blank--) rows.push([]);
          width = Math.max(width, row.length);
          [blank, row.length] = [0, width];
          rows.push(row);
        } else rich.add(tag, text);
      },
    };
    for await (const _ of parse(path, visitor))
      if (rows.length > 0) yield { sheet, rows: rows.splice(0), fraction: 0 };
  }
}

serve(sheetsOf);
