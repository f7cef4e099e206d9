import { node2vec, readGraph } from "node2vec-wasm";
import { report, run } from "./train.js";

run({ node2vec, readGraph }).then(report);
