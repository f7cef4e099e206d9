import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { loadEmbedding, readGraph, readLabels, word2vec } from "node2vec-wasm";

async function* inPieces(pieces) {
  yield* pieces;
}

const idsOf = async (input) => (await readGraph(input)).ids;

test("every member of a gzip file is read, wherever its pieces end", async () => {
  const mebibyte = 2 ** 20;
  // Stored blocks let the first member end exactly where the reader's first chunk does.
  const stored = (length) => gzipSync(`a b\n#${"-".repeat(length)}\n`, { level: 0 });
  let length = mebibyte;
  for (let tries = 0; tries < 3; tries++) length -= stored(length).length - mebibyte;
  assert.equal(stored(length).length, mebibyte);
  const empty = gzipSync("");
  const members = [stored(length), gzipSync("b c\nc"), empty, Buffer.alloc(512), gzipSync(" d\n"), empty];
  assert.deepEqual(await idsOf(Buffer.concat(members)), ["a", "b", "c", "d"]);
});

test("a fault in a later member of a gzip file is an error", async () => {
  const second = gzipSync("c d\nd e\n");
  const wrongChecksum = second.map((byte, at) => (at === second.length - 8 ? byte ^ 1 : byte));
  for (const rest of [second.subarray(0, -1), second.subarray(0, 1), wrongChecksum, Buffer.from("x y\n")]) {
    await assert.rejects(readGraph(Buffer.concat([gzipSync("a b\n"), rest])), {
      code: "INVALID_INPUT",
      message: /gzip file is damaged/,
    });
  }
});

test("buffers from another realm are read", async () => {
  const foreign = (text) => runInNewContext("Uint8Array.from(bytes).buffer", { bytes: Buffer.from(text) });
  assert.deepEqual(await idsOf(foreign("a b\n")), ["a", "b"]);
  assert.deepEqual(await idsOf(inPieces([foreign("a b\n"), foreign("b c\n")])), ["a", "b", "c"]);
  assert.deepEqual((await readLabels(foreign("a red\nb blue\n"))).get("b"), ["blue"]);
  assert.deepEqual((await loadEmbedding(foreign("1 2\na 1 2\n"))).ids, ["a"]);
});

test("async iterables from another realm are read", async () => {
  const pairs = () => runInNewContext('(async function* () { yield ["a", "b"]; })()');
  assert.deepEqual(await idsOf(pairs()), ["a", "b"]);
  assert.deepEqual((await word2vec(pairs(), { dimensions: 2, epochs: 1 })).ids, ["a", "b"]);
});

test("a lone surrogate in text is refused, and a pair may straddle two pieces", async () => {
  const refusal = { code: "INVALID_INPUT", message: /lone surrogate/ };
  await assert.rejects(readGraph("a\ud800 b\na\ud801 c\n"), refusal);
  await assert.rejects(readGraph("a b\nb \ud800"), refusal);
  await assert.rejects(readGraph(inPieces(["a b\nb \ud83d", "x\n"])), refusal);
  await assert.rejects(readLabels("a \udc00\nb \udc01\n"), refusal);
  await assert.rejects(loadEmbedding("2 1\n\ud800 1\n\ud801 2\n"), refusal);
  assert.deepEqual(await idsOf(inPieces(["a \ud83d", "", "\ude00\n"])), ["a", "😀"]);
});

const flag = "--disable-wasm-trap-handler";
const canLimit = process.platform === "linux" && process.allowedNodeEnvironmentFlags.has(flag);

test("under ulimit -v, the error names a flag that works", { skip: !canLimit }, () => {
  const script = `import("node2vec-wasm").then(({ readGraph }) => readGraph("a b"))
    .then(({ ids }) => ids.join(), (error) => error.code + error.message).then(console.log)`;
  const limited = (...flags) =>
    spawnSync("sh", ["-c", 'ulimit -v 8000000; exec "$@"', "sh", process.execPath, ...flags, "-e", script], {
      encoding: "utf8",
    }).stdout;
  assert.match(limited(), new RegExp(`^ENGINE_UNAVAILABLE.*node ${flag}`));
  assert.equal(limited(flag), "a,b\n");
});
