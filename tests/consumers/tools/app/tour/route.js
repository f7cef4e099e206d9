import * as api from "node2vec-wasm";
import { tour } from "../../train.js";

export async function POST(request) {
  return Response.json(await tour(api, await request.text()));
}
