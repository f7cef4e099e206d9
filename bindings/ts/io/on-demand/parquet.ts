import { buf as crc32 } from "crc-32";
import { type ColumnChunk, type FileMetaData, parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import { compressors } from "hyparquet-compressors";
import { fault } from "./fault.js";
import { type Rows, serve } from "./serve.js";

const mostRows = 1e8;
const mostUnpackedBytes = 4e9;
/** A row group is decoded whole, into JavaScript values. */
const mostValuesInGroup = 1e8;

const utf8 = new TextDecoder();

/** A page's header may hold the checksum of its bytes. */
function verify(file: ArrayBuffer, { meta_data: chunk }: ColumnChunk): void {
  const start = Number(chunk?.dictionary_page_offset || chunk?.data_page_offset);
  const reader = { view: new DataView(file), offset: start };
  while (reader.offset < start + Number(chunk?.total_compressed_size)) {
    const { field_3: size, field_4: checksum } = deserializeTCompactProtocol(reader);
    if (checksum === undefined) return;
    if (crc32(new Uint8Array(file, reader.offset, size)) !== checksum)
      throw new Error("a page fails its checksum");
    reader.offset += size;
  }
}

const hex = (bytes: Uint8Array) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** How to spell a column's values. The library would round long decimals, and take any bytes for text. */
function speller(element: FileMetaData["schema"][0]): (value: unknown) => unknown {
  const isWhole = element.converted_type === "DECIMAL" && !element.scale;
  if (isWhole) element.converted_type = element.logical_type = undefined;
  const { logical_type: type } = element;
  return (value) => {
    if (Array.isArray(value))
      return value.map((item) => (item instanceof Uint8Array ? speller({ name: "" })(item) : item));
    if (!(value instanceof Uint8Array)) return value;
    if (isWhole) return BigInt.asIntN(8 * value.length, BigInt(`0x0${hex(value)}`));
    const text = utf8.decode(value);
    return type || !/[\p{Cc}\uFFFD]/u.test(text.replace(/[\t\r\n]/g, "")) ? text : hex(value);
  };
}

/** pandas stores its index in columns of the table, or as a range. One that merely counts the rows is left out. */
function pandasIndex({ key_value_metadata: notes }: FileMetaData) {
  const index: unknown[] =
    JSON.parse(notes?.find(({ key }) => key === "pandas")?.value ?? "{}").index_columns ?? [];
  const ranges = index.filter((entry) => typeof entry === "object") as {
    name: string | null;
    start: number;
    step: number;
  }[];
  return { stored: index, range: ranges.find(({ name, start, step }) => name || start !== 0 || step !== 1) };
}

/** The header, and then the rows of each row group. */
async function* batchesOf(file: ArrayBuffer): AsyncGenerator<Rows> {
  const metadata = parquetMetadata(file);
  const groups = metadata.row_groups;
  const sum = (counts: (bigint | undefined)[]) =>
    counts.reduce((total, count) => total + Number(count ?? 0), 0);
  const total = sum(groups.map((group) => group.num_rows));
  if (
    total > mostRows ||
    sum(groups.map((group) => group.total_byte_size)) > mostUnpackedBytes ||
    groups.some(
      (group) => sum(group.columns.map((column) => column.meta_data?.num_values)) > mostValuesInGroup,
    )
  ) {
    throw fault(
      "The Parquet file is past the limit of 100 million rows, 4 GB unpacked, or 100 million values in a row group.",
      { code: "TOO_LARGE" },
    );
  }
  // The index comes first, as in pandas' CSV.
  const { stored, range } = pandasIndex(metadata);
  const columns = parquetSchema(metadata)
    .children.map(({ element }, at) => ({ at, name: element.name, spell: speller(element) }))
    .sort((a, b) => Number(stored.includes(b.name)) - Number(stored.includes(a.name)));
  const names = columns.map(({ name }) => name.replace(/^__index_level_0__$/, ""));
  yield { rows: [range ? [range.name, ...names] : names], fraction: 0 };
  let rowStart = 0;
  for (const group of groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    for (const chunk of group.columns) verify(file, chunk);
    let rows: unknown[][] = [];
    await parquetRead({
      file,
      metadata,
      compressors,
      utf8: false,
      rowStart,
      rowEnd,
      onComplete: (all) => (rows = all),
    });
    for (const [place, row] of rows.entries()) {
      const cells = columns.map(({ at, spell }) => spell(row[at]));
      rows[place] = range ? [range.start + range.step * (rowStart + place), ...cells] : cells;
    }
    yield { rows, fraction: rowEnd / Math.max(total, 1) };
    rowStart = rowEnd;
  }
}

serve(batchesOf);
