export type { ExportFormat } from "./export.js";
