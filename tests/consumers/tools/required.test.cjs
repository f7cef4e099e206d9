// A user's test in CommonJS. tools.test.js writes the two files that it takes from this folder.
const api = require("node2vec-wasm");
const { files, toured } = require("./expected.json");
const { tour } = require("./train.cjs");

const slowMachineMilliseconds = 60_000;

test(
  "the package works",
  async () => {
    expect(await tour(api, files)).toEqual(toured);
    expect((await api.embed("a b\nb c")).vector("a")).toBeInstanceOf(Float32Array);
  },
  slowMachineMilliseconds,
);
