export { type CsvCell, type CsvOptions, csvTable } from "./csv.js";
export { type Inspection, type InspectOptions, inspect } from "./inspect.js";
export type { LoadOptions } from "./read/load.js";
export { type ExportFormat, exportFormats, type FormatDescription } from "./table.js";
export type { ExportOptions } from "./write/export.js";
