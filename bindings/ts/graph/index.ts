export type { ByteInput } from "../io/bytes.js";
export { Graph, type GraphReport } from "./graph.js";
export { type Labels, type LabelsInput, readLabels } from "./labels.js";
export type { Edge, EdgeColumns, GraphologyGraph, NodeLinkData } from "./objects.js";
export type { Column, GraphFormat, LabelOptions, ReaderOptions, TableOptions } from "./options.js";
export { type GraphInput, readGraph } from "./read.js";
