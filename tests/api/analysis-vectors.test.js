import assert from "node:assert/strict";
import { test } from "node:test";
import { classify, cluster, loadEmbedding, project } from "node2vec-wasm";
import { blobs, embeddingOf } from "./support/embeddings.js";
import { range } from "./support/shapes.js";

const dot = (a, b) => a.reduce((sum, x, k) => sum + x * b[k], 0);
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const near = (a, b, margin = 1e-5) => assert.ok(Math.abs(a - b) <= margin, `${a} is not near ${b}`);
const idsOf = (found) => found.map(({ id }) => id);

// Nodes 0 to 299 are in five groups, and node 300 is untrained.
const rows = blobs({ count: 300, groups: 5, noise: 0.4 });
const embedding = await embeddingOf([...rows, range(12).fill(0)]);
const groupLabels = (nodes) => new Map(nodes.map((node) => [node, `group ${node % 5}`]));

test("similarity is the cosine, and edge vectors follow the paper's formulas", async () => {
  near(embedding.similarity(3, "17"), cosine(rows[3], rows[17]));
  assert.equal(embedding.similarity(3, 300), 0);
  const pair = await embeddingOf([
    [1, -2],
    [4, 3],
  ]);
  const expected = { average: [2.5, 0.5], hadamard: [4, -6], l1: [3, 5], l2: [9, 25] };
  for (const [name, vector] of Object.entries(expected))
    assert.deepEqual([...pair.edgeVector(0, 1, name)], vector);
  assert.throws(() => pair.edgeVector(0, 1, "L1"), { code: "INVALID_OPTION", message: /"l1"/ });
});

test("mostSimilar agrees with a full sort, alone and in a batch, at any thread count", async () => {
  const many = blobs({ count: 9000, groups: 40, noise: 1, dimensions: 7 });
  const large = await embeddingOf(many);
  const queries = [...range(70), [1, 0, 0, 0, 0, 0, -2]];
  const batch = await large.mostSimilarBatch(queries, { top: 4, threads: 3 });
  assert.deepEqual(await large.mostSimilarBatch(queries, { top: 4, threads: 1 }), batch);
  for (const at of [0, 63, 64, 70]) {
    const query = queries[at];
    const sorted = many
      .map((row, id) => ({ id: `${id}`, similarity: cosine(row, many[query] ?? query) }))
      .filter(({ id }) => id !== `${query}`)
      .sort((a, b) => b.similarity - a.similarity);
    for (const found of [batch[at], await large.mostSimilar(query, { top: 4 })]) {
      assert.deepEqual(idsOf(found), idsOf(sorted.slice(0, 4)));
      near(found[3].similarity, sorted[3].similarity);
    }
  }
});

test("an approximate batch reaches its recall, with or without clusters, and obeys filters", async () => {
  const exclude = (id) => id % 7 === 0;
  for (const shape of [
    { groups: 40, noise: 0.5, dimensions: 12 },
    { groups: 1, noise: 100, dimensions: 24 },
  ]) {
    const many = blobs({ count: 6000, ...shape });
    const large = await embeddingOf([...many, range(shape.dimensions).fill(0)]);
    const queries = [many[3], { like: [1, 2] }, ...large.ids];
    const exact = await large.mostSimilarBatch(queries, { exclude });
    const reached = [];
    for (const recall of [0.6, 0.95]) {
      const found = await large.mostSimilarBatch(queries, { exclude, recall });
      assert.deepEqual(found.pop(), []);
      const shares = found.map((list, at) => {
        assert.equal(new Set(idsOf(list)).size, 10);
        assert.ok(list.every(({ id }) => id !== queries[at] && !exclude(id)));
        assert.ok(list.every(({ similarity }, rank) => similarity <= (list[rank - 1]?.similarity ?? 1)));
        const truth = new Map(exact[at].map(({ id, similarity }) => [id, similarity]));
        return list.filter(({ id, similarity }) => truth.get(id) === similarity).length / 10;
      });
      assert.ok(mean(shares) >= recall, `${mean(shares)} is below ${recall}`);
      reached.push(mean(shares));
    }
    assert.ok(reached[0] < reached[1]);
  }
  assert.deepEqual(await embedding.mostSimilar(0, { recall: 0.5 }), await embedding.mostSimilar(0));
  await assert.rejects(embedding.mostSimilar(0, { recall: 95 }), { code: "INVALID_OPTION" });
});

test("rankings obey among and exclude, and leave out untrained nodes", async () => {
  const found = (options) => embedding.mostSimilar(0, options).then((list) => idsOf(list).sort());
  assert.equal((await found({ top: 1e6 })).length, 299);
  assert.deepEqual(await found({ among: [0, 1, "2", 3, 300], exclude: new Set(["3"]) }), ["1", "2"]);
  assert.deepEqual(await found({ among: (id) => id < 4, exclude: (id) => id === "1" }), ["2", "3"]);
  assert.deepEqual(await found({ among: [] }), []);
  const [none, some] = await embedding.mostSimilarBatch([300, 0], { top: 2 });
  assert.deepEqual([none.length, some.length], [0, 2]);
  assert.deepEqual(await embedding.mostSimilarBatch([]), []);
});

test("a bad query is refused with its cause", async () => {
  await assert.rejects(embedding.mostSimilar("x"), { code: "UNKNOWN_NODE" });
  await assert.rejects(embedding.mostSimilar([1, 2]), {
    code: "INVALID_INPUT",
    message: /12 finite numbers/,
  });
  await assert.rejects(embedding.mostSimilar(range(12).fill(Number.NaN)), { code: "INVALID_INPUT" });
  await assert.rejects(embedding.mostSimilar(undefined), { code: "INVALID_INPUT" });
  await assert.rejects(embedding.mostSimilar(0, { among: "12" }), { code: "INVALID_OPTION" });
  await assert.rejects(cluster(Promise.resolve(embedding)), { code: "INVALID_INPUT", message: /await/ });
});

test("mostSimilar takes several nodes together, and leaves them out", async () => {
  const unit = (node) => rows[node].map((x) => x / Math.hypot(...rows[node]));
  const sum = unit(0).map((x, k) => x + unit(1)[k] - unit(7)[k]);
  const expected = await embedding.mostSimilar(sum, { top: 150, exclude: [0, 1, 7] });
  const found = await embedding.mostSimilar({ like: [0, "1", 300], unlike: new Set([7]) }, { top: 150 });
  assert.deepEqual(idsOf(found), idsOf(expected));
  near(found[0].similarity, cosine(sum, rows[found[0].id]));
  await assert.rejects(embedding.mostSimilar({ like: [] }), { code: "INVALID_INPUT" });
  await assert.rejects(embedding.mostSimilar({ like: [0], dislike: [1] }), { code: "INVALID_OPTION" });
  await assert.rejects(embedding.mostSimilar({ like: ["nobody"] }), { code: "UNKNOWN_NODE" });
});

test("classify separates groups, and labels the trained nodes that have no label", async () => {
  const result = await classify(embedding, groupLabels([...range(200), 999]), { seed: 1 });
  assert.deepEqual([result.microF1, result.macroF1, result.splits.length], [1, 1, 10]);
  assert.ok(result.baseline.microF1 < 0.2);
  assert.deepEqual([result.labelled, result.missing, result.multiLabel], [200, ["999"], false]);
  assert.deepEqual(
    result.predictions.map(({ id, labels }) => [Number(id), ...labels]),
    [...groupLabels(range(300).slice(200))],
  );
  assert.ok(result.predictions.every(({ probabilities: [p] }) => p > 0.5 && p <= 1));
});

test("labels that the vectors know nothing of score as guessing does", async () => {
  const labels = new Map(range(300).map((node) => [node, Math.floor(node / 5) % 2]));
  const result = await classify(embedding, labels, { seed: 1, threads: 1 });
  near(result.microF1, 0.5, 0.08);
  near(result.microF1, mean(result.splits.map(({ microF1 }) => microF1)));
  assert.ok(result.spread.microF1 > 0);
  assert.deepEqual(await classify(embedding, labels, { seed: 1, threads: 3 }), result);
});

test("a node may have several labels", async () => {
  const labelsOf = (node) => (node % 5 < 2 ? [`group ${node % 5}`, "low"] : [`group ${node % 5}`]);
  const result = await classify(embedding, new Map(range(250).map((node) => [node, labelsOf(node)])), {
    seed: 1,
  });
  assert.deepEqual([result.multiLabel, result.microF1, result.predictions.length], [true, 1, 50]);
  for (const { id, labels } of result.predictions) assert.deepEqual(labels.toSorted(), labelsOf(id));
});

test("a chosen split is scored as given, and must make sense", async () => {
  const labels = groupLabels(range(300)).set(299, "group 0");
  const result = await classify(embedding, labels, { test: [296, 297, 298, 299] });
  assert.deepEqual([result.microF1, result.splits.length], [0.75, 1]);
  const refused = (options, message) => assert.rejects(classify(embedding, labels, options), { message });
  await refused({ train: [1, 2], test: [2] }, /"2" in "test" is in "train" too/);
  await refused({ train: [300] }, /has no label/);
  await refused({ train: range(300) }, /no labelled node to score/);
  await refused({ train: [1], trainShare: 0.5 }, /fix the split/);
});

test("labels that cannot be learnt are refused, and two nodes are enough", async () => {
  const refused = (labels, message) =>
    assert.rejects(classify(embedding, labels), { code: "INVALID_INPUT", message });
  await refused({ 1: "a", 2: "a" }, /Every node has the label "a"/);
  await refused({ 1: "a" }, /at least 2/);
  await refused({ x: "a", y: "b" }, /No labelled id is a node/);
  await refused(new Map(range(300).map((node) => [node, `name ${node}`])), /No two nodes share/);
  assert.equal((await classify(embedding, { 1: "a", 2: "b" })).microF1, 0);
});

test("cluster finds the groups, and reports the silhouette of its definition", async () => {
  const result = await cluster(embedding, { seed: 1, threads: 1 });
  const { count, sizes, assignments, silhouette } = result;
  assert.deepEqual([count, sizes, assignments[300]], [5, [60, 60, 60, 60, 60], -1]);
  assert.ok(range(300).every((node) => assignments[node] === assignments[node % 5]));
  const scores = rows.map((row, node) => {
    const distance = (group) =>
      mean(rows.filter((_, other) => other % 5 === group && other !== node).map((x) => 1 - cosine(row, x)));
    const [own, ...others] = range(5).map((offset) => distance((node + offset) % 5));
    return (Math.min(...others) - own) / Math.max(own, Math.min(...others));
  });
  near(silhouette, mean(scores), 1e-4);
  assert.deepEqual(await cluster(embedding, { seed: 1, threads: 3 }), result);
});

test("cluster makes as many clusters as asked, largest first", async () => {
  for (const clusters of [1, 3, 41, 300]) {
    const { sizes, assignments } = await cluster(embedding, { clusters, seed: 2 });
    const counted = range(clusters).map((number) => assignments.filter((own) => own === number).length);
    assert.deepEqual(
      sizes,
      counted.filter(Boolean).sort((a, b) => b - a),
    );
    assert.deepEqual([sizes.length, sizes], [clusters, counted]);
  }
  await assert.rejects(cluster(embedding, { clusters: 301 }), { code: "INVALID_OPTION", message: /300/ });
});

test("t-SNE keeps groups together, shows its layouts, and repeats at any thread count", async () => {
  const frames = [];
  const onLayout = (coordinates, iteration) => frames.push([coordinates.length, iteration]);
  const xy = await project(embedding, { method: "tsne", seed: 1, threads: 3, onLayout });
  assert.deepEqual(frames[0], [602, 1]);
  assert.deepEqual([...xy.slice(600)], [0, 0]);
  const distance = (a, b) => Math.hypot(xy[2 * a] - xy[2 * b], xy[2 * a + 1] - xy[2 * b + 1]);
  for (const node of range(300)) {
    const nearest = range(300).sort((a, b) => distance(node, a) - distance(node, b));
    assert.ok(nearest.slice(0, 30).every((other) => other % 5 === node % 5));
  }
  assert.deepEqual(await project(embedding, { method: "tsne", seed: 1, threads: 1 }), xy);
});

test("PCA of points in a plane keeps their distances", async () => {
  const flat = blobs({ count: 20, groups: 20, noise: 0, dimensions: 2 });
  const xy = await project(await embeddingOf(flat.map(([x, y]) => [0.6 * x, y, 7, 0.8 * x])));
  for (const [node, [x, y]] of flat.entries()) {
    near(
      Math.hypot(xy[2 * node] - xy[0], xy[2 * node + 1] - xy[1]),
      Math.hypot(x - flat[0][0], y - flat[0][1]),
    );
  }
});

test("each call reports progress up to 1, and a long one can be cancelled", async () => {
  for (const call of [
    (options) => embedding.mostSimilar(0, options),
    (options) => classify(embedding, groupLabels(range(200)), options),
    (options) => cluster(embedding, options),
    (options) => project(embedding, { ...options, method: "tsne" }),
  ]) {
    const seen = [];
    await call({ onProgress: (progress) => seen.push(progress) });
    assert.equal(seen.at(-1).fraction, 1);
    assert.ok(
      seen.every((now, at) => now.phase !== seen[at - 1]?.phase || now.fraction >= seen[at - 1].fraction),
    );
  }
  const controller = new AbortController();
  const options = { signal: controller.signal, onLayout: () => controller.abort() };
  await assert.rejects(project(embedding, { method: "tsne", iterations: 1e5, ...options }), {
    name: "AbortError",
  });
  assert.equal((await embedding.mostSimilar(0)).length, 10);
});

test("vectors that reach the engine in several pieces arrive whole, and replace others of their size", async () => {
  const [count, dimensions] = [25_000, 100];
  const ids = range(count);
  for (const twin of [count - 1, 10_485]) {
    const vectors = Float32Array.from({ length: count * dimensions }, (_, at) => Math.sin(at * at));
    vectors.copyWithin(twin * dimensions, 0, dimensions);
    const [nearest] = await (await loadEmbedding({ ids, vectors })).mostSimilar("0");
    assert.equal(nearest.id, `${twin}`);
    assert.ok(nearest.similarity > 0.99999);
  }
});
