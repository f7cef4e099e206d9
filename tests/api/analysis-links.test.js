import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluateLinks, node2vec, readGraph, suggestLinks, tune } from "node2vec-wasm";
import { embeddingOf } from "./support/embeddings.js";
import { randomSource } from "./support/random.js";
import { communities, range } from "./support/shapes.js";

const quick = { dimensions: 32, walkLength: 20, window: 5, epochs: 2, seed: 1 };
const grouped = await readGraph(communities(400, 8, 12));

/** Users mostly rate items of their own genre, and within a genre the low numbers are popular. */
function plantedRatings() {
  const random = randomSource(3);
  return range(400).flatMap((user) => {
    const genre = () => (random() < 0.75 ? user % 8 : Math.floor(random() * 8));
    const items = new Set(range(20).map(() => Math.floor(50 * random() ** 2.5) * 8 + genre()));
    return [...items].map((item) => [`u${user}`, `i${item}`]);
  });
}

test("hidden edges of communities are told from non-edges, the same at any thread count", async () => {
  const result = await evaluateLinks(grouped, { ...quick, threads: 1 });
  for (const operator of ["hadamard", "l1", "l2"]) assert.ok(result.auc[operator] > 0.8, operator);
  assert.ok(result.baselines.adamicAdar > 0.65);
  assert.equal(result.auc[result.best], Math.max(...Object.values(result.auc)));
  assert.ok(Math.abs(result.hiddenEdges / grouped.edgeCount - 0.2) < 0.01);
  assert.deepEqual(await evaluateLinks(grouped, { ...quick, threads: 3 }), result);
});

test("nothing leaks: on a uniformly random graph only the control beats guessing", async () => {
  const graph = await readGraph(communities(10_000, 1, 20));
  const options = { ...quick, dimensions: 64, window: 3 };
  const { auc, baselines } = await evaluateLinks(graph, options);
  for (const [name, value] of Object.entries({ ...auc, ...baselines })) {
    assert.ok(value > 0.45 && value < 0.55, `${name} is ${value}`);
  }
  const control = await evaluateLinks(graph, { ...options, trainOnHidden: true });
  assert.ok(control.auc.hadamard > 0.8, `the control has ${control.auc.hadamard}`);
});

test("on a random bipartite graph, knowing the sides earns nothing", async () => {
  const edges = communities(1000, 1, 30).map(([a, b]) => [`u${a}`, `i${b}`]);
  for (const bipartite of [true, undefined]) {
    const result = await evaluateLinks(edges, { ...quick, bipartite });
    assert.equal(result.bipartite, true);
    for (const value of Object.values(result.auc)) assert.ok(Math.abs(value - 0.5) < 0.05, `${value}`);
  }
});

test("bipartite: false lets a grid's links stay on one colour of its chessboard", async () => {
  const edges = range(100).flatMap((node) => [
    ...(node % 10 < 9 ? [[node, node + 1]] : []),
    ...(node < 90 ? [[node, node + 10]] : []),
  ]);
  const detected = await readGraph(edges);
  const embedding = await node2vec(detected, { ...quick, epochs: 10 });
  const diagonals = async (graph, options) => {
    const found = await suggestLinks(embedding, graph, { from: 44, top: 30, ...options });
    return found.filter(({ target }) => ["33", "35", "53", "55"].includes(target)).length;
  };
  assert.equal(await diagonals(detected), 0);
  assert.equal((await evaluateLinks(detected, quick)).bipartite, true);
  const told = { bipartite: false };
  for (const [graph, options] of [[edges, told], [detected, told], [await readGraph(edges, told)]]) {
    assert.equal(await diagonals(graph, options), 4);
    assert.equal((await evaluateLinks(graph, { ...quick, ...options })).bipartite, false);
  }
});

test("a graph with nothing to hide is refused", async () => {
  await assert.rejects(evaluateLinks("a b\nb c\n"), { code: "INVALID_INPUT", message: /tree/ });
  await assert.rejects(evaluateLinks(grouped, { hiddenShare: 1 }), { code: "INVALID_OPTION" });
});

test("recommendations find more held-out ratings than popularity does", async () => {
  const ratings = plantedRatings();
  const held = new Set(ratings.filter((_, row) => row % 5 === 0).map(String));
  const graph = await readGraph(ratings.filter((_, row) => row % 5 !== 0));
  const embedding = await node2vec(graph, quick);
  const items = graph.ids.filter((id) => id[0] === "i");
  items.sort((a, b) => graph.neighbors(b).length - graph.neighbors(a).length);
  const hits = { ours: 0, popularity: 0 };
  for (const user of range(200).map((number) => `u${number}`)) {
    const rated = new Set(graph.neighbors(user).map(({ id }) => id));
    const found = await suggestLinks(embedding, graph, { from: user });
    assert.equal(found.length, 10);
    assert.ok(
      found.every(({ source, target }) => source === user && target[0] === "i" && !rated.has(target)),
    );
    const countHits = (list) => list.filter((item) => held.has(`${user},${item}`)).length;
    hits.ours += countHits(found.map(({ target }) => target));
    hits.popularity += countHits(items.filter((item) => !rated.has(item)).slice(0, 10));
  }
  assert.ok(hits.ours > 1.25 * hits.popularity, JSON.stringify(hits));
});

test("the whole graph's suggestions are the best of every node's", async () => {
  const embedding = await node2vec(grouped, quick);
  const whole = await suggestLinks(embedding, grouped, { top: 20, threads: 3 });
  assert.deepEqual(await suggestLinks(embedding, grouped, { top: 20, threads: 1 }), whole);
  const each = [];
  for (const from of grouped.ids) each.push(...(await suggestLinks(embedding, grouped, { from, top: 20 })));
  const pairs = (links) => new Set(links.map(({ source, target }) => `${[source, target].sort()}`));
  assert.deepEqual(pairs(whole), pairs(each.sort((a, b) => b.score - a.score).slice(0, 40)));
  assert.ok(whole.every(({ source, target }) => source % 8 === target % 8));
});

test("an embedding and a graph are matched by id", async () => {
  const embedding = await embeddingOf(range(4).map((node) => [1, node]));
  const edges = "3 new\n3 0\n0 1\n1 2\n";
  const found = await suggestLinks(embedding, edges, { from: 3 });
  assert.deepEqual(found.map(({ target }) => target).sort(), ["1", "2"]);
  await assert.rejects(suggestLinks(embedding, edges, { from: "new" }), {
    code: "UNKNOWN_NODE",
    message: /extend/,
  });
  await assert.rejects(suggestLinks(embedding, "a b\nb c\n"), {
    code: "INVALID_INPUT",
    message: /share no node/,
  });
});

test("tune reads a stream once, and reports each pair as it comes", async () => {
  const text = communities(120, 4, 10).join("\n");
  const streamed = [];
  const fractions = [];
  const result = await tune(new Blob([text]).stream(), {
    ...quick,
    p: [0.5, 2],
    q: [1, 4],
    onResult: (found) => streamed.push([found, fractions.at(-1)]),
    onProgress: ({ phase, fraction }) => phase === "tuning" && fractions.push(fraction),
  });
  assert.deepEqual(
    streamed,
    result.results.map((found, done) => [found, (done + 1) / 4]),
  );
  assert.deepEqual(
    result.results.map(({ p, q }) => `${p} ${q}`),
    ["0.5 1", "0.5 4", "2 1", "2 4"],
  );
  assert.equal(result.metric, "auc");
  assert.equal(result.best.score, Math.max(...result.results.map(({ score }) => score)));
  const alone = await evaluateLinks(text, { ...quick, p: 2, q: 4 });
  assert.equal(result.results[3].scores[0], alone.auc.hadamard);
});

test("tune tells a real winner from noise", async () => {
  const labels = new Map(range(400).map((node) => [node, node % 8]));
  const options = { ...quick, labels, numWalks: 2, epochs: 3, q: 1 };
  // With so low a p, a walk never leaves its first edge.
  const real = await tune(grouped, { ...options, p: [1e-9, 1] });
  assert.deepEqual([real.metric, real.best.p, real.significant], ["microF1", 1, true]);
  const noise = await tune(grouped, { ...options, p: [1, 1.01, 1.02] });
  assert.equal(noise.significant, false);
  assert.ok(noise.contenders.length > 1);

  // With two pairs, the margin is the paired t-test's: t is 4.303 at two degrees of freedom.
  const gaps = real.results[0].scores.map((score, run) => score - real.results[1].scores[run]);
  const meanGap = real.results[0].score - real.results[1].score;
  const error = Math.sqrt(gaps.reduce((sum, gap) => sum + (gap - meanGap) ** 2, 0) / 2 / 3);
  assert.ok(Math.abs(real.margin / (4.303 * error) - 1) < 0.01);
});

test("tune can be cancelled between pairs", async () => {
  const controller = new AbortController();
  const options = { ...quick, numWalks: 1, signal: controller.signal, onResult: () => controller.abort() };
  await assert.rejects(tune(grouped, options), { name: "AbortError" });
});
