// Writes one table, of `names` and `rows`, in each container.
import { strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";

const records = (names, rows) =>
  rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
const cellText = (value) => (Array.isArray(value) ? JSON.stringify(value) : String(value ?? ""));

function delimited(mark) {
  const quoted = (text) =>
    text.includes(mark) || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
  return (names, rows) =>
    [names, ...rows].map((row) => `${row.map((value) => quoted(cellText(value))).join(mark)}\n`).join("");
}

function workbook(names, rows) {
  const cell = (value) =>
    typeof value === "number"
      ? `<c><v>${value}</v></c>`
      : `<c t="inlineStr"><is><t>${cellText(value)}</t></is></c>`;
  const data = [names, ...rows].map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
  const parts = {
    "xl/workbook.xml": '<workbook><sheets><sheet name="Data" r:id="a"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels":
      '<Relationships><Relationship Id="a" Type="x/worksheet" Target="a.xml"/></Relationships>',
    "xl/a.xml": `<worksheet><sheetData>${data}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, text]) => [path, strToU8(text)])));
}

const columnsOf = (names, rows) => names.map((name, at) => ({ name, data: rows.map((row) => row[at]) }));

export const containers = {
  CSV: delimited(","),
  TSV: delimited("\t"),
  semicolons: delimited(";"),
  workbook,
  Parquet: (names, rows) => parquetWriteBuffer({ columnData: columnsOf(names, rows) }),
  "JSON records": (names, rows) => JSON.stringify(records(names, rows)),
  "JSON Lines": (names, rows) =>
    records(names, rows)
      .map((record) => `${JSON.stringify(record)}\n`)
      .join(""),
  "JavaScript rows": records,
};
