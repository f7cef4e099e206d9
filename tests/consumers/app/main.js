import { node2vec } from "node2vec-wasm";
import { report, train } from "./train.js";

train({ node2vec }).then(report);
