import assert from "node:assert/strict";
import { test } from "node:test";
import { align, embed, extend, line, loadEmbedding, node2vec, prone, readGraph, update } from "node2vec-wasm";
import { blobs, lengthOf, purity, seeds } from "./support/embeddings.js";
import { clique, communities, range, text } from "./support/shapes.js";

const edges = communities(600, 6);
const graph = await readGraph(text(edges));
const small = { dimensions: 32, seed: 1 };
const old = await embed(graph, small);
const reopened = async (embedding) =>
  loadEmbedding(await embedding.export("safetensors", { updatable: true }));
const cosineBetween = (a, b, id) =>
  a.vector(id).reduce((sum, value, at) => sum + value * b.vector(id)[at], 0) /
  lengthOf(a, id) /
  lengthOf(b, id);

// Node 0 leaves community 0 for community 1, node 2 is deleted, and node 603 joins community 3.
const edited = [
  ...edges.filter((edge) => !edge.includes(0) && !edge.includes(2)),
  ...range(8).flatMap((at) => [
    [0, 1 + 6 * at],
    [603, 3 + 6 * at],
  ]),
];
const community = (id) => (id === "0" ? 1 : id % 6);
const neighborsOf = (list, id) => String(list.filter((edge) => edge.includes(Number(id))));
const untouched = graph.ids.filter((id) => neighborsOf(edges, id) === neighborsOf(edited, id));

const methods = {
  embed,
  prone,
  line,
  node2vec: (input, options) => node2vec(input, { numWalks: 4, ...options }),
};
for (const [name, train] of Object.entries(methods)) {
  test(`updating stored ${name} vectors adds, drops and moves nodes, and leaves the rest`, async () => {
    for (const seed of seeds) {
      const before = await train(graph, { dimensions: 16, seed });
      const after = await update(await reopened(before), text(edited));
      assert.deepEqual(after.ids, (await readGraph(text(edited))).ids);
      const { sinceTraining, ...counts } = after.report.update;
      assert.deepEqual(counts, { added: 1, removed: 1, changed: 599 - untouched.length });
      for (const id of untouched) assert.deepEqual(after.vector(id), before.vector(id));
      for (const id of ["0", "603"]) {
        const nearest = await after.mostSimilar(id);
        assert.ok(nearest.filter((next) => community(next.id) === community(id)).length >= 8);
      }
    }
  });
}

test("untouched nodes keep 95% of their ten nearest", async () => {
  const after = await update(old, text(edited));
  const [was, now] = await Promise.all([old, after].map((each) => each.mostSimilarBatch(untouched)));
  const kept = now.flatMap((list, at) => list.filter(({ id }) => was[at].some((other) => other.id === id)));
  assert.ok(kept.length > 9.5 * untouched.length);
  assert.ok(after.ids.every((id) => Math.abs(lengthOf(after, id) - 2.5) < 1e-4));
});

test("the order of rows and the unit of weights are no change, but a weight or a direction is", async () => {
  const weighted = (factor) => edges.map(([a, b]) => [a, b, factor * (1.1 + ((a + b) % 7))]);
  const changed = async (before, list, options) =>
    (await update(before, text(list), options)).report.update.changed;
  const before = await prone(text(weighted(1)), small);
  assert.equal(await changed(before, weighted(1000).reverse()), 0);
  assert.equal(await changed(before, weighted(1).with(0, [...edges[0], 50.5])), 2);
  const directed = await prone(text(edges), { ...small, directed: true });
  assert.equal(await changed(directed, edges.with(0, edges[0].toReversed()), { directed: true }), 2);
});

test("a relation that training dropped is no change", async () => {
  const rows = (more) =>
    `source,target,relation\n${edges.map((edge) => `${edge},cites\n`).join("")}${more},mentions\n`;
  const before = await embed(rows("0,1"), { ...small, relationWeights: { mentions: 0 } });
  assert.equal((await update(before, rows("2,3"))).report.update.changed, 0);
});

test("nodes that drift to another community edge by edge arrive, and the report adds the changes up", async () => {
  const movers = range(10).map((at) => String(600 + 6 * at));
  const at = (step) =>
    text([
      ...edges,
      ...movers.flatMap((id, mover) => range(10).map((k) => [id, 6 * (10 * mover + k) + Number(k < step)])),
    ]);
  let latest = await embed(at(0), small);
  let since = 0;
  for (let step = 1; step <= 10; step++) {
    latest = await update(await reopened(latest), at(step));
    assert.ok(latest.report.update.sinceTraining > since);
    since = latest.report.update.sinceTraining;
  }
  assert.equal(await purity(latest, (id) => (id >= 600 ? 1 : id % 6), movers), 1);
  // 100 of 3,100 edges were replaced.
  assert.ok(since > 0.02 && since < 0.05, String(since));
});

test("new regions are trained apart from each other, and a node that loses its edges is untrained", async () => {
  const list = [
    ...edges.filter((edge) => !edge.includes(5)),
    ...clique(8, "a"),
    ...clique(8, "b"),
    ["a0", 0],
  ];
  const after = await update(old, text(list), { nodes: ["5"] });
  assert.deepEqual(after.report.untrained, ["5"]);
  const added = after.ids.filter((id) => !old.has(id));
  assert.equal(await purity(after, (id) => id[0], added), 1);
  assert.deepEqual((await update(after, text(list), { nodes: ["5"] })).vectors, after.vectors);
  assert.deepEqual(
    (await update(old, text([...clique(4, "a"), ...range(4).map((at) => [0, `a${at}`])]))).report.untrained,
    [],
  );
});

test("vectors without a record of their edges are trained afresh in the old space, and gain one", async () => {
  const more = [...edges, ...range(30).map((at) => [0, 1 + 6 * at])];
  for (const before of [old, await methods.node2vec(graph, small)]) {
    for (const format of ["word2vec", "safetensors"]) {
      const plain = await loadEmbedding(await before.export(format));
      const after = await update(plain, text(more), { seed: 2 });
      assert.deepEqual([plain.updatable, after.updatable], [false, true]);
      assert.deepEqual(after.report.update, {
        added: 0,
        removed: 0,
        changed: 600,
        sinceTraining: 0,
        retrained: "no-record",
      });
      assert.equal(after.report.method, plain.report.method ?? "embed");
      assert.equal(await purity(after, community, ["0"]), 1);
      assert.ok(
        untouched.filter((id) => cosineBetween(after, before, id) > 0.6).length > 0.9 * untouched.length,
      );
      const meanLength = (each) => graph.ids.reduce((sum, id) => sum + lengthOf(each, id), 0) / 600;
      assert.ok(Math.abs(meanLength(after) / meanLength(before) - 1) < 1e-4);
      assert.equal((await update(after, text(more))).report.update.changed, 0);
    }
  }
});

for (const [name, train] of Object.entries(methods)) {
  test(`old ${name} nodes that leave for each other end up together, away from where they were`, async () => {
    for (const seed of seeds) {
      const before = await train(graph, { dimensions: 32, seed });
      for (const size of [2, 6]) {
        const group = range(size).map((at) => 7 * at + 60 * (seed % 8));
        const chain = group.slice(1).map((node, at) => [group[at], node]);
        const list = text([...edges.filter((edge) => !group.some((node) => edge.includes(node))), ...chain]);
        const after = await update(before, list);
        assert.equal(after.report.update.retrained, undefined);
        assert.equal(await purity(after, (id) => group.includes(Number(id)), group), 1);
        if (size === 2)
          assert.ok(
            after.similarity(...group) >
              (await train(list, { dimensions: 32, seed })).similarity(...group) - 0.25,
          );
      }
    }
  });
}

test("two nodes that move to another community together are placed in it together", async () => {
  const list = [...edges.filter((edge) => !edge.includes(0) && !edge.includes(1)), [0, 1], [0, 2], [0, 8]];
  const after = await update(old, text(list));
  assert.equal(await purity(after, (id) => (id < 2 ? 2 : id % 6), ["0", "1"]), 1);
  assert.ok(after.similarity(1, 2) > after.similarity(1, 7) + 0.3);
});

test("a graph that grows from ten nodes by update alone ends as good as a fresh one", async () => {
  const upTo = (count) =>
    text(
      communities(600, 6, 30)
        .filter((edge) => edge.every((node) => node < count))
        .concat(clique(10, "")),
    );
  const reasons = new Set();
  let latest = await embed(upTo(10), small);
  for (let count = 20; count <= 600; count += 20) {
    latest = await update(await reopened(latest), upTo(count));
    reasons.add(latest.report.update.retrained);
  }
  assert.deepEqual(reasons, new Set(["too-much-changed", undefined]));
  assert.ok(latest.report.options.epochs < 20, "the budget is that of the graph as it is now");
  const contrast = (each) =>
    range(100).reduce(
      (sum, at) => sum + each.similarity(at + 10, at + 16) - each.similarity(at + 10, at + 11),
      0,
    );
  assert.ok(contrast(latest) > 0.9 * contrast(await embed(upTo(600), small)));
});

test("the report lists the options that an update had no use for", async () => {
  const options = { window: 3, seed: 1 };
  assert.deepEqual((await update(old, text(edited), options)).report.update.unusedOptions, ["window"]);
  const withRegion = await update(old, text([...edges, ...clique(8, "a")]), options);
  assert.equal(withRegion.report.update.unusedOptions, undefined);
  const plain = async (embedding) => loadEmbedding(await embedding.export("safetensors"));
  assert.equal((await update(await plain(old), graph, options)).report.options.window, 3);
  const factorised = await update(await plain(await prone(graph, small)), graph, options);
  assert.deepEqual(factorised.report.update.unusedOptions, ["window"]);
});

test("update sees the edges that old nodes gained before an extend", async () => {
  const more = text([...edges, [600, 0], [600, 6]]);
  assert.equal((await update(await extend(old, more), more)).report.update.changed, 2);
});

test("update gives the same bits on any number of threads, and refuses a stranger's graph", async () => {
  const on = async (threads) =>
    (await update(old, text([...edited, ...clique(5, "a")]), { threads })).vectors;
  assert.deepEqual(await on(1), await on(3));
  await assert.rejects(update(old, "x y"), /share no node/);
});

test("align undoes a rotation, and keeps similarities even when few ids are shared", async () => {
  const vectors = blobs({ count: 50, groups: 20, noise: 0.5 });
  const reference = await loadEmbedding({ ids: range(50), vectors });
  const turned = vectors.map(([x, y, ...rest]) => [...rest, 0.6 * x + 0.8 * y, 0.8 * x - 0.6 * y]);
  const given = await loadEmbedding({ ids: range(50).reverse(), vectors: turned.toReversed() });
  const aligned = await align(given, reference);
  for (const id of reference.ids)
    assert.ok(aligned.vector(id).every((value, at) => Math.abs(value - reference.vector(id)[at]) < 1e-4));
  const few = await align(given, await loadEmbedding({ ids: [0, 1], vectors: vectors.slice(0, 2) }));
  assert.equal(few.report.alignment.shared, 2);
  assert.ok(few.report.alignment.similarity > 0.9999);
  for (const id of given.ids) assert.ok(Math.abs(few.similarity(7, id) - given.similarity(7, id)) < 1e-4);
  await assert.rejects(align(given, old), /12 dimensions and the reference 32/);
  await assert.rejects(align(given, undefined), /second argument/);
});

test("after align, the node that was rewired has drifted furthest", async () => {
  const later = await align(await embed(text(edited), { ...small, seed: 2 }), old);
  const cosine = (id) => later.vector(id).reduce((sum, value, at) => sum + value * old.vector(id)[at], 0);
  assert.equal(later.ids.filter((id) => old.has(id)).sort((a, b) => cosine(a) - cosine(b))[0], "0");
});

test("loadEmbedding copies flat or nested arrays, and names what is wrong with others", async () => {
  const flat = Float32Array.of(1, 2, 0, 0);
  const loaded = await loadEmbedding({ ids: ["a", 7], vectors: flat });
  flat.fill(9);
  assert.deepEqual(
    [loaded.ids, [...loaded.vectors], loaded.report.untrained],
    [["a", "7"], [1, 2, 0, 0], ["7"]],
  );
  for (const [ids, vectors, message] of [
    [["a", "b"], [1, 2, 3], /each of the 2 ids, but there are 3 values/],
    [["a", "b"], [[1, 2], [3]], /"b" must be an array of 2/],
    [
      ["a", "b"],
      [
        [1, 2],
        [3, null],
      ],
      /"b" has a value that is not finite/,
    ],
    [["a", "a"], [1, 2], /repeats the id "a"/],
    [[{}], [1], /Each id/],
    [[], [], /each of the 0 ids/],
    [["a"], undefined, /must be arrays/],
  ])
    await assert.rejects(loadEmbedding({ ids, vectors }), { code: "INVALID_INPUT", message });
});
