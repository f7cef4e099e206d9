import * as api from "node2vec-wasm";
import { tour } from "./train.js";

console.log(JSON.stringify(await tour(api, process.argv[2])));
