import { configure, node2vec } from "node2vec-wasm";
import { report, train } from "./train.js";

configure({ workerUrl: "/assets/worker.js", wasmUrl: "/assets/engine.wasm" });
train({ node2vec }).then(report);
