import { node2vec } from "node2vec-wasm";
import { train } from "./train.js";

train({ node2vec }).then((outcome) => postMessage(outcome));
