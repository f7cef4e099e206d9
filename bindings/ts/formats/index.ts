export { type CsvCell, csvTable } from "./csv.js";
export { type LoadOptions, loadEmbedding } from "./load.js";
export { type ExportFormat, exportFormats, type FormatDescription } from "./table.js";
