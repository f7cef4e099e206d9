// The same test as an ES module.
import * as api from "node2vec-wasm";
import expected from "./expected.json";
import { tour } from "./train.cjs";

const slowMachineMilliseconds = 60_000;

test(
  "the package works",
  async () => {
    expect(await tour(api, expected.files)).toEqual(expected.toured);
    expect((await api.embed("a b\nb c")).vector("a")).toBeInstanceOf(Float32Array);
  },
  slowMachineMilliseconds,
);
