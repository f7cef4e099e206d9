import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Node2VecError, node2vec, readGraph } from "node2vec-wasm";
import { communities, range, text, twoCliques } from "./support/shapes.js";

const graph = await readGraph(text(communities(600, 6)));
const quick = { dimensions: 8, epochs: 1, numWalks: 2 };

test("a bad option is an error that names it", async () => {
  const cases = [
    [{ walk_length: 5 }, /"walk_length".*"walkLength"/],
    [{ vector_size: 5 }, /Did you mean "dimensions"/],
    [{ dimensons: 5 }, /Did you mean "dimensions"/],
    [{ dimensions: 1025 }, /"dimensions" must be a whole number from 2 to 1024, not 1025/],
    [{ p: 0 }, /"p"/],
    [{ q: Number.NaN }, /"q".*NaN/],
    [{ window: "5" }, /"window".*"5"/],
    [{ tied: true, objective: "hierarchical-softmax" }, /"tied"/],
  ];
  for (const [options, message] of cases) {
    await assert.rejects(node2vec(twoCliques, options), {
      name: "Node2VecError",
      code: "INVALID_OPTION",
      message,
    });
  }
});

test("a malformed line or a negative weight is an error that gives the line", async () => {
  for (const input of ["a b\nc\nd e", "a b 1\nb c -2"]) {
    await assert.rejects(node2vec(input), (error) => error instanceof Node2VecError && error.line === 2);
  }
});

test("progress rises to 1, and the loss falls", async () => {
  const reports = [];
  await node2vec(graph, { onProgress: (progress) => reports.push(progress) });
  const training = reports.filter(({ phase }) => phase === "training");
  const fractions = training.map(({ fraction }) => fraction);
  assert.deepEqual(
    fractions,
    fractions.toSorted((a, b) => a - b),
  );
  assert.equal(fractions.at(-1), 1);
  assert.equal(training.at(-1).secondsLeft, 0);
  assert.ok(training.at(-1).loss < training[0].loss);
});

test("an abort rejects with its reason within 200 ms, and the next call works", async () => {
  const before = await node2vec(graph, { ...quick, seed: 1 });
  const controller = new AbortController();
  let abortedAt;
  const onProgress = ({ phase }) => {
    if (phase !== "training") return;
    abortedAt ??= performance.now();
    controller.abort("enough");
  };
  const endless = node2vec(graph, { epochs: 100_000, signal: controller.signal, onProgress });
  await assert.rejects(endless, (reason) => reason === "enough");
  assert.ok(performance.now() - abortedAt < 200);
  await assert.rejects(node2vec(graph, { signal: controller.signal }), (reason) => reason === "enough");
  assert.deepEqual((await node2vec(graph, { ...quick, seed: 1 })).vectors, before.vectors);
});

test("an error thrown by onProgress rejects the call", async () => {
  await assert.rejects(node2vec(graph, { onProgress: () => assert.fail("mine") }), /mine/);
});

test("overlapping calls each give their own result, whatever the others do", async () => {
  const call = (seed) => node2vec(seed % 2 ? graph : twoCliques, { ...quick, seed });
  const expected = [];
  for (const seed of range(8)) expected.push((await call(seed)).vectors);
  const doomed = assert.rejects(node2vec(graph, { epochs: 100_000, signal: AbortSignal.timeout(100) }));
  const failing = assert.rejects(node2vec("a b -1\nb c 1"));
  const results = await Promise.all(range(8).map(call));
  assert.deepEqual(
    results.map(({ vectors }) => vectors),
    expected,
  );
  await Promise.all([doomed, failing]);
});

test("a script exits by itself when it is done, and not before", () => {
  const script = `
    import { node2vec, randomWalks } from "node2vec-wasm";
    for await (const walk of randomWalks("a b", { numWalks: 100000 })) break;
    await node2vec("a b", { epochs: 1000000, signal: AbortSignal.timeout(300) }).catch(() => {});
    node2vec("a b\\nb c").then(({ ids }) => console.log(ids.join()));`;
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], { timeout: 60_000 });
  assert.equal(output.toString(), "a,b,c\n");
});
