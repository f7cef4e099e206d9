export type { ByteInput } from "../io/bytes.js";
export { type CombineOptions, combine } from "./combine.js";
export { Graph, type GraphReport } from "./graph.js";
export { type LabelsInput, readLabels } from "./labels.js";
export { type Labels, type NodeColumn, NodeTable, type NodeValue } from "./node-table.js";
export { readNodes } from "./nodes.js";
export type { Edge, EdgeColumns, EdgeIndex, Elements, GraphologyGraph, NodeLinkData } from "./objects.js";
export type {
  Column,
  GraphFormat,
  LabelOptions,
  NodeTableInput,
  NodeTableOptions,
  ReaderOptions,
  TableOptions,
} from "./options.js";
export { type GraphInput, readGraph } from "./read.js";
