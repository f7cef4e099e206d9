// `embed` and `prone`: what they find, on ordinary graphs and on those that trouble spectral methods.
import assert from "node:assert/strict";
import { test } from "node:test";
import { classify, embed, evaluateLinks, extend, loadEmbedding, prone, readGraph, tune } from "node2vec-wasm";
import { assertInRange, assertLossFell, lengthOf, purity, seeds } from "./support/embeddings.js";
import { randomBelow } from "./support/random.js";
import { clique, communities, range, text, twoCliques } from "./support/shapes.js";

const edges = communities(600, 6);
const graph = await readGraph(text(edges));
const community = (id) => id % 6;
const below = randomBelow(5);

/** Few steps, where the test is not about the walks. */
const methods = {
  embed: (input, options) => embed(input, { epochs: 2, ...options }),
  prone,
};

const side = 20;
const steps = (a, b) =>
  Math.abs((a % side) - (b % side)) + Math.abs(Math.floor(a / side) - Math.floor(b / side));
const sameGroup = (a, b) => a.split(":")[0] === b.split(":")[0];
const star = (name, leaves) => range(leaves).map((leaf) => [`${name}:hub`, `${name}:${leaf}`]);
const likes = range(6000).map((like) => [`${like % 5}:user${like % 500}`, `${like % 5}:item${below(40)}`]);

/** Each shape's edges, and whether a node would be a sensible nearest neighbour of another. */
const shapes = {
  "two pairs": ["a:1 a:2\nb:1 b:2", sameGroup],
  "fewer nodes than dimensions": [twoCliques, (a, b) => a[0] === b[0]],
  stars: [text([...star("a", 1000), ...star("b", 700), ...star("c", 40), ...star("d", 3)]), sameGroup],
  cliques: [text([...clique(150, "a:"), ...clique(4, "b:")]), sameGroup],
  "a path": [text(range(400).map((node) => [node, node + 1])), (a, b) => Math.abs(a - b) <= 4],
  "a grid": [
    text(
      range(side * side).flatMap((node) =>
        [node - 1, node - side]
          .filter((other) => other >= 0 && steps(node, other) === 1)
          .map((other) => [node, other]),
      ),
    ),
    (a, b) => steps(a, b) <= 2,
  ],
  "thousands of small components beside a large one": [
    text([
      ...edges.map((edge) => edge.map((node) => `large:${node}`)),
      ...range(2100).flatMap(
        (part) => [clique(2, `${part}:`), clique(3, `${part}:`), star(part, 2)][part % 3],
      ),
    ]),
    sameGroup,
  ],
  "a bipartite graph": [text(likes), sameGroup],
  "weights from 1e-30 to 1e30": [
    text(
      range(600).flatMap((node) =>
        range(5).map(() => [
          `${node % 6}:${node}`,
          `${node % 6}:${below(100) * 6 + (node % 6)}`,
          `1e${below(61) - 30}`,
        ]),
      ),
    ),
    sameGroup,
  ],
};

for (const [name, train] of Object.entries(methods)) {
  test(`${name} finds planted communities, with the same bits on 1, 2, 3 and 8 threads`, async () => {
    for (const seed of seeds)
      assert.ok((await purity(await train(graph, { seed, dimensions: 18 }), community)) > 0.95);
    const alone = await train(graph, { threads: 1, dimensions: 50 });
    assert.equal(alone.report.method, name);
    for (const threads of [2, 3, 8]) {
      assert.deepEqual(
        (await { embed, prone }[name](graph, { ...alone.report.options, threads })).vectors,
        alone.vectors,
      );
    }
  });

  for (const [shape, [input, sensible]] of Object.entries(shapes)) {
    test(`${name} gives sensible neighbours on ${shape}`, async () => {
      const embedding = await train(input, { seed: seeds.at(-1), header: false });
      assertInRange(embedding);
      const nearest = await embedding.mostSimilarBatch(embedding.ids, { top: 1 });
      const share =
        embedding.ids.filter((id, node) => sensible(id, nearest[node][0].id)).length / nearest.length;
      assert.ok(share > 0.95, `${share}`);
    });
  }

  test(`${name} takes two nodes, a loop, and nodes without edges`, async () => {
    // ProNE drops self-loops.
    for (const input of ["a b", name === "embed" ? "a a" : "a a\na b"]) {
      for (const dimensions of [2, 128, 300]) {
        const embedding = await train(input, { nodes: ["alone"], dimensions, seed: 1 });
        assert.deepEqual(embedding.report.untrained, ["alone"]);
        assert.ok(Math.abs(lengthOf(embedding, "a") - (name === "embed" ? 2.5 : 1)) < 1e-4);
      }
    }
  });

  test(`${name} reads a directed graph both ways`, async () => {
    const weighted = text(edges.map((edge, index) => [...edge, 1 + (index % 3)]));
    const options = { seed: 1, dimensions: 16, ...(name === "embed" && { walkLength: 20 }) };
    assert.deepEqual(
      (await train(weighted, { ...options, directed: true })).vectors,
      (await train(weighted, options)).vectors,
    );
  });

  test(`${name} reports progress to its end, and can be cancelled`, async () => {
    const reports = [];
    await train(graph, { onProgress: (progress) => reports.push(progress) });
    assert.equal(reports.at(-1).fraction, 1);
    const controller = new AbortController();
    await assert.rejects(train(graph, { signal: controller.signal, onProgress: () => controller.abort() }), {
      name: "AbortError",
    });
  });

  test(`${name} refuses at once a job that cannot fit`, async () => {
    const sources = Int32Array.from(range(300_000));
    const large = await readGraph({ sources, targets: sources.map((node) => node + 300_000) });
    await assert.rejects(train(large, { dimensions: 1024, onProgress: () => assert.fail("it started") }), {
      code: "TOO_LARGE",
      message: /dimensions/,
    });
  });

  test(`${name} is extended, also from a stored file`, async () => {
    const isNew = (id) => id >= 540;
    const old = await train(text(edges.filter((edge) => !edge.some(isNew))), { seed: 1, dimensions: 32 });
    const grown = await extend(await loadEmbedding(await old.export("safetensors")), graph);
    assert.deepEqual(grown.vectors.subarray(0, old.vectors.length), old.vectors);
    assert.ok((await purity(grown, community, grown.ids.filter(isNew))) > 0.9);
    assert.ok(Math.abs(lengthOf(grown, "599") / lengthOf(old, old.ids[0]) - 1) < 1e-4);
  });

  test(`evaluateLinks and tune work with ${name}`, async () => {
    const options = { method: name, dimensions: 8, seed: 1 };
    assert.ok((await evaluateLinks(graph, options)).auc.hadamard > 0.75);
    const tuning = await tune(graph, {
      ...options,
      runs: 2,
      ...(name === "embed" && { p: 1, q: [0.5, 2], epochs: 1 }),
    });
    assert.equal(tuning.results.length, name === "embed" ? 2 : 1);
    assert.ok(tuning.best.score > 0.75);
  });
}

test("an option that the chosen method lacks is refused", async () => {
  for (const call of [evaluateLinks, tune]) {
    await assert.rejects(call(graph, { method: "prone", q: 2 }), {
      code: "INVALID_OPTION",
      message: /"q".*"prone"/,
    });
  }
});

test("embed does not flip a bipartite graph: users are like their own group's items", async () => {
  const embedding = await embed(text(likes), { seed: 1, header: false });
  for (const user of range(50)) {
    const to = (group) => embedding.similarity(`${user % 5}:user${user}`, `${group % 5}:item1`);
    assert.ok(to(user) > 0.2 && to(user) > to(user + 1) + 0.2, `${to(user)} and ${to(user + 1)}`);
  }
});

test("embed trains on walks that p, q and oneWay steer", async () => {
  const directed = await readGraph(text(edges), { directed: true });
  const run = (options) => embed(directed, { seed: 1, dimensions: 16, ...options });
  const plain = await run({});
  assertLossFell(plain);
  for (const options of [{ p: 0.25 }, { q: 4 }, { oneWay: true }]) {
    const steered = await run(options);
    assert.notDeepEqual(steered.vectors, plain.vectors);
    assert.ok((await purity(steered, community)) > 0.9);
  }
});

test("embed finds groups that only the weights show, at any scale", async () => {
  for (const unit of [1e-20, 1e20]) {
    const weighted = clique(60, "").map(([a, b]) => [a, b, unit * (a % 3 === b % 3 ? 3 : 1)]);
    assert.equal(await purity(await embed(text(weighted), { seed: 1, epochs: 2 }), (id) => id % 3), 1);
  }
});

test("embed keeps the faint differences between the nodes of a complete graph", async () => {
  const similarity = (a, b) => (below(100) < (a % 6 === b % 6 ? 15 : 1) ? 500 + below(500) : 1 + below(100));
  const complete = await readGraph(text(clique(400, "").map(([a, b]) => [a, b, similarity(a, b) / 1000])));
  const labels = new Map(range(400).map((node) => [node, node % 6]));
  for (const seed of seeds) {
    const embedding = await embed(complete, { seed, dimensions: 32 });
    assert.ok((await classify(embedding, labels, { seed, splits: 2 })).microF1 > 0.9);
  }
});
