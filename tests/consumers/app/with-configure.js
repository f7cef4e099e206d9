import { configure, node2vec, readGraph } from "node2vec-wasm";
import { report, run } from "./train.js";

configure({ workerUrl: "/assets/worker.js", wasmUrl: "/assets/engine.wasm" });
run({ node2vec, readGraph }).then(report);
