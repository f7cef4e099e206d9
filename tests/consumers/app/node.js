import { node2vec } from "node2vec-wasm";
import { train } from "./train.js";

train({ node2vec }).then((outcome) => console.log(JSON.stringify(outcome)));
