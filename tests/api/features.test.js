import assert from "node:assert/strict";
import { test } from "node:test";
import { embed, evaluateLinks, loadEmbedding, readGraph, suggestLinks, update } from "node2vec-wasm";
import { blobs, purity, seeds } from "./support/embeddings.js";
import { randomBelow } from "./support/random.js";
import { communities, range, text } from "./support/shapes.js";

// So few edges that links alone leave many nodes in small pieces of their own.
const edges = communities(600, 6, 2);
const graph = await readGraph(text(edges));
const community = (id) => id % 6;
const small = { dimensions: 16, seed: 1 };
const lone = range(600)
  .map(String)
  .filter((id) => !graph.ids.includes(id));
const below = randomBelow(5);
const words = (node) => range(6).map(() => `w${below(2) ? 6 * below(10) + (node % 6) : below(60)}`);
const rows = range(606).map((id) => ({ id, words: words(id) }));

/** The share of the 30 nearest that are in a node's own community. Its small piece cannot fill that many. */
async function widePurity(embedding) {
  const lists = await embedding.mostSimilarBatch(graph.ids, { top: 30 });
  const hits = lists.flatMap((list, at) =>
    list.filter(({ id }) => community(id) === community(graph.ids[at])),
  );
  return hits.length / 30 / graph.nodeCount;
}
const plain = await embed(graph, small);
const linksAlone = await widePurity(plain);

const inputs = {
  "lists of tags": rows,
  "rows of node and feature": text(rows.flatMap(({ id, words }) => words.map((word) => [id, word]))),
  "a category with gaps, beside names": range(600).map((id) => ({
    id,
    name: `n${id}`,
    town: id % 7 || lone.includes(String(id)) ? "abcdef"[id % 6] : "",
  })),
  "numeric codes, whose order means nothing": range(600).map((id) => ({ id, postcode: 10_000 + (id % 60) })),
  "numbers of any scale, with gaps and outliers": blobs({
    count: 600,
    groups: 6,
    noise: 0.3,
    dimensions: 6,
  }).map((row, id) => ({
    id,
    ...Object.fromEntries(
      row.map((value, at) => [`x${at}`, id % 50 === at ? [null, 1e30][at % 2] : 5 + value * 100 ** at]),
    ),
  })),
  "an Embedding": await loadEmbedding({
    ids: range(600),
    vectors: blobs({ count: 600, groups: 6, noise: 0.8 }),
  }),
};
for (const [name, features] of Object.entries(inputs)) {
  test(`${name} improve the vectors, and place nodes that have no edges`, async () => {
    for (const seed of seeds) {
      const embedding = await embed(graph, { ...small, seed, features });
      const reached = await widePurity(embedding);
      assert.ok(reached > linksAlone + 0.15, `${reached} against ${linksAlone}`);
      assert.ok((await purity(embedding, community, lone)) > 0.6);
    }
  });
}

test("noise gets no weight, unless a weight is given", async () => {
  const features = graph.ids.map((id) => ({
    id,
    words: range(6).map(() => `w${below(60)}`),
    age: below(90),
  }));
  const embedding = await embed(graph, { ...small, features });
  assert.ok(embedding.report.options.featureWeight < 0.2);
  assert.ok((await widePurity(embedding)) > linksAlone - 0.02);
  assert.ok(
    (await widePurity(await embed(graph, { ...small, features, featureWeight: 1 }))) < linksAlone - 0.05,
  );
});

test("a graph's attributes are features only if they are named, and the report repeats the run", async () => {
  const described = await readGraph(graph, {
    nodeTable: graph.ids.map((id) => ({ id, label: "abcdef"[id % 6], words: rows[id].words })),
  });
  assert.deepEqual((await embed(described, small)).vectors, plain.vectors);
  const named = await embed(described, { ...small, features: ["words"], threads: 1 });
  assert.deepEqual(
    named.vectors,
    (await embed(graph, { ...small, features: graph.ids.map((id) => rows[id]) })).vectors,
  );
  assert.deepEqual((await embed(described, { ...named.report.options, threads: 3 })).vectors, named.vectors);
  await assert.rejects(
    embed(described, { features: ["age"] }),
    /no attribute "age". They have "label", "words"/,
  );
});

test("update places new nodes by their features alone, after the vectors were stored", async () => {
  const added = range(6).map((at) => String(600 + at));
  const table = range(606).map((id) => ({ id, town: "abcdef"[id % 6] }));
  for (const given of [(nodes) => ({ features: nodes }), (nodes) => ({ nodeTable: nodes })]) {
    const before = await embed(graph, { ...small, features: ["town"], ...given(table.slice(0, 600)) });
    const stored = await loadEmbedding(await before.export("safetensors", { updatable: true }));
    const after = await update(stored, graph, given(table));
    assert.deepEqual([after.report.update.added, after.report.update.changed], [6, 0]);
    assert.equal(await purity(after, community, added), 1);
    for (const id of before.ids) assert.deepEqual(after.vector(id), before.vector(id));
  }
});

test("nodes that had only features outlive an update without them, and deleted nodes do not", async () => {
  const before = await embed(graph, { ...small, features: rows });
  const stored = await loadEmbedding(await before.export("safetensors", { updatable: true }));
  const [gone] = graph.ids;
  const fewer = await readGraph(text(edges.filter((edge) => !edge.includes(Number(gone)))));
  const expected = [...fewer.ids, ...before.ids.slice(graph.nodeCount)];
  for (const embedding of [before, stored]) {
    const after = await update(await update(embedding, fewer), fewer);
    assert.deepEqual(after.ids, expected);
    assert.deepEqual(after.vector(605), before.vector(605));
  }
});

test("an update that trains afresh uses the features, or asks for them", async () => {
  const before = await embed(graph, { ...small, features: rows });
  const other = text(communities(600, 6, 6));
  const after = await update(before, other);
  assert.equal(after.report.update.retrained, "too-much-changed");
  const fresh = await embed(other, { ...small, features: rows });
  for (const id of range(20))
    assert.ok(Math.abs(after.similarity(600, id) - fresh.similarity(600, id)) < 0.05);
  const stored = await loadEmbedding(await before.export("safetensors"));
  await assert.rejects(update(stored, graph), { code: "INVALID_INPUT", message: /made with features/ });
  assert.deepEqual((await update(stored, graph, { features: rows })).ids, before.ids);
});

test("suggestLinks knows the nodes that had only features, and others of the embedding when they are named", async () => {
  const embedding = await embed(graph, { ...small, features: rows });
  const stored = (format) => embedding.export(format).then(loadEmbedding);
  const involves = (links, id) => links.some(({ source, target }) => source === id || target === id);
  for (const [vectors, knowsThem] of [
    [embedding, true],
    [await stored("safetensors"), true],
    [await stored("word2vec"), false],
  ]) {
    assert.equal((await suggestLinks(vectors, graph, { from: 605 })).length, 10);
    const [named] = await suggestLinks(vectors, graph, { from: graph.ids[0], among: [605] });
    assert.equal(named.target, "605");
    assert.equal(involves(await suggestLinks(vectors, graph, { each: true, top: 1 }), "605"), knowsThem);
  }
  const [gone] = graph.ids;
  const fewer = edges.filter((edge) => !edge.includes(Number(gone)));
  assert.ok(!involves(await suggestLinks(embedding, fewer, { each: true, top: 700 }), gone));
});

test("a node that has only features gets the links of nodes like it", async () => {
  const features = range(660).map((id) => ({ id, town: "abcdef"[id % 6] }));
  const embedding = await embed(graph, { ...small, features });
  const links = await suggestLinks(embedding, graph, { from: range(60).map((at) => 600 + at), top: 5 });
  const inside = links.filter(({ source, target }) => community(source) === community(target));
  assert.ok(inside.length > 0.9 * links.length, `${inside.length} of ${links.length}`);
});

test("update places new nodes that link only to each other by their features", async () => {
  const table = range(624).map((id) => ({ id, town: "abcdef"[id % 6] }));
  const before = await embed(graph, { ...small, features: table.slice(0, 600) });
  const pairs = [600, 612].flatMap((first) => range(6).map((at) => [first + at, first + at + 6]));
  const after = await update(before, [...edges, ...pairs], { features: table });
  assert.equal(after.report.update.retrained, undefined);
  assert.ok((await purity(after, community, pairs.flat().map(String))) > 0.9);
});

test("features that were first given to update outlast a later training", async () => {
  const first = await update(plain, graph, { features: rows });
  const later = await update(first, communities(600, 6, 6));
  assert.equal(later.report.update.retrained, "too-much-changed");
  assert.equal((await later.mostSimilar(605)).length, 10);
});

test("update reads a file as directed if the graph was", async () => {
  const before = await embed(text(edges), { ...small, directed: true });
  const stored = await loadEmbedding(await before.export("safetensors", { updatable: true }));
  assert.equal((await update(stored, text(edges))).report.update.changed, 0);
});

test("nodes that have only features do not keep an update from training afresh", async () => {
  const features = range(6000).map((id) => ({ id, town: "abcdef"[id % 6] }));
  const after = await update(await embed(graph, { ...small, features }), communities(600, 6, 6));
  assert.equal(after.report.update.retrained, "too-much-changed");
});

test("in a bipartite graph, a node that only the features have is of its side's kind", async () => {
  const ratings = await readGraph(`user,item\n${edges.join("\n")}`, { bipartite: true });
  const table = (count) =>
    `item,town\n${range(count)
      .map((id) => [id, "abcdef"[id % 6]])
      .join("\n")}`;
  const trained = await embed(ratings, { ...small, features: table(603) });
  const updated = await update(trained, ratings, { features: table(606) });
  assert.deepEqual([trained.kindOf("item:600"), updated.kindOf("item:605")], ["item", "item"]);
  const similar = await updated.mostSimilar("item:605");
  assert.ok(similar.length > 0 && similar.every(({ id }) => id.startsWith("item:")));
});

test("evaluateLinks trains with the features", async () => {
  const auc = async (features) =>
    (await evaluateLinks(graph, { ...small, nodeTable: rows, features })).auc.hadamard;
  assert.ok((await auc(["words"])) > (await auc(undefined)) + 0.05);
});

test("features that cannot be used are refused", async () => {
  await assert.rejects(embed(graph, { features: { x: { age: 1 } } }), /none of the graph's ids/);
  await assert.rejects(
    embed(graph, { ...small, features: graph.ids.map((id) => ({ id, age: 1 })) }),
    /no number that varies/,
  );
  await assert.rejects(embed(graph, { featureWeight: 0.5 }), /needs "features"/);
});
