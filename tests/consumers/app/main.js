import { node2vec, readGraph } from "node2vec-wasm";
import { readAll, report, train } from "./train.js";

const files = new URLSearchParams(location.search).get("files");
(files ? readAll({ readGraph }, files) : train({ node2vec })).then(report);
