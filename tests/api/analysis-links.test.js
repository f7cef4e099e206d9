import assert from "node:assert/strict";
import { test } from "node:test";
import { embed, evaluateLinks, node2vec, readGraph, suggestLinks, tune } from "node2vec-wasm";
import { rankingOf, splitRatings } from "./support/ratings.js";
import { communities, range } from "./support/shapes.js";

const quick = { dimensions: 32, walkLength: 20, window: 5, epochs: 2, seed: 1 };
const grouped = await readGraph(communities(400, 8, 12));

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
  const { auc, baselines, ranking } = await evaluateLinks(graph, options);
  assert.ok(ranking.recall < 0.01, `${ranking.recall}`);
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

test("the ranking is that of suggestLinks on the caller's own hidden edges", async () => {
  const { seen, held } = splitRatings();
  const unknown = [
    ["u0", "nothing"],
    ["u0", "u1"],
  ];
  const result = await evaluateLinks(seen, { ...quick, hidden: [...held, held[0], ...unknown] });
  const graph = await readGraph(seen);
  const known = held.filter(([, item]) => graph.ids.includes(item));
  assert.deepEqual([result.hiddenEdges, result.skippedEdges], [known.length, held.length - known.length + 2]);

  const users = [...new Set(known.map(([user]) => user))];
  const scores = rankingOf(await suggestLinks(await embed(graph, quick), graph, { from: users }), known);
  assert.equal(result.ranking.queries, users.length);
  for (const name of ["recall", "ndcg"]) {
    assert.ok(Math.abs(result.ranking[name] - scores[name]) < 1e-9, name);
    assert.ok(Math.abs(result.ranking.standardError[name] - scores.standardError[name]) < 1e-9, name);
  }
  const { popularity, pageRank } = result.ranking.baselines;
  assert.ok(result.ranking.ndcg > 1.5 * popularity.ndcg && result.ranking.ndcg > pageRank.ndcg);
});

test("the caller's hidden edges are taken out of the graph, and need no prefix of their side", async () => {
  const { seen, held } = splitRatings();
  const numbers = (edges) => edges.map((edge) => edge.map((id) => id.slice(1)));
  const hidden = numbers(held);
  const { ranking } = await evaluateLinks(numbers([...seen, ...held]), { ...quick, bipartite: true, hidden });
  assert.ok(ranking.recall > 0.15 && ranking.recall < 0.6, `${ranking.recall}`);
  await assert.rejects(evaluateLinks(seen, { hidden: "a b\nc d\n" }), {
    code: "INVALID_INPUT",
    message: /same ids/,
  });
  await assert.rejects(evaluateLinks(seen, { hidden: held, hiddenShare: 0.1 }), { code: "INVALID_OPTION" });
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
  const options = { ...quick, method: "node2vec", labels, numWalks: 2, epochs: 3, q: 1 };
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
