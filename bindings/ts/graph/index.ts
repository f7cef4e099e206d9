export { Graph, type GraphReport } from "./graph.js";
