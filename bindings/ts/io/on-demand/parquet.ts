import { parquetMetadata, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { fault } from "./fault.js";
import { type Rows, serve } from "./serve.js";

const mostRows = 1e8;
const mostUnpackedBytes = 4e9;
/** A row group is decoded whole, into JavaScript values. */
const mostValuesInGroup = 1e8;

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
  // pandas stores its index under this name. One of text holds ids, and any other numbers the rows.
  const names = parquetSchema(metadata).children.map(({ element: { name, type } }) =>
    name === "__index_level_0__" ? (type === "BYTE_ARRAY" ? "id" : "index") : name,
  );
  yield { rows: [names], fraction: 0 };
  let rowStart = 0;
  for (const group of groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    let rows: unknown[][] = [];
    await parquetRead({ file, metadata, compressors, rowStart, rowEnd, onComplete: (all) => (rows = all) });
    yield { rows, fraction: rowEnd / Math.max(total, 1) };
    rowStart = rowEnd;
  }
}

serve(batchesOf);
