// `mostSimilar` with several nodes as its query.
import assert from "node:assert/strict";
import { test } from "node:test";
import { blobs, embeddingOf } from "./support/embeddings.js";
import { randomSource } from "./support/random.js";
import { range } from "./support/shapes.js";

const random = randomSource(1);
const dimensions = 32;
const noise = (size) => range(dimensions).map(() => size * (2 * random() - 1));
const plus = (a, b) => a.map((value, at) => value + b[at]);
const idsOf = (found) => found.map(({ id }) => Number(id));

// Nodes 0 to 199 are in 40 tight rings. The others crowd around the middle of those.
const rings = blobs({ count: 200, groups: 40, noise: 0.2, dimensions }).map((row) => row.map((x) => x + 0.4));
const apart = await embeddingOf([...rings, ...range(1000).map(() => noise(0.2).map((x) => x + 0.4))]);

test("seeds that lie apart each find their own surroundings", async () => {
  for (const count of [2, 10, 30]) {
    const found = await apart.mostSimilar({ like: range(count) }, { top: 4 * count });
    assert.ok(
      idsOf(found).every((node) => node < 200 && node % 40 < count),
      `${count} seeds`,
    );
    assert.ok(found.every(({ similarity }) => similarity > 0 && similarity <= 1));
  }
});

test("an unlike node keeps its surroundings out, among seeds that lie apart", async () => {
  const found = idsOf(await apart.mostSimilar({ like: range(10), unlike: [43] }, { top: 36 }));
  assert.ok(found.every((node) => node < 200 && node % 40 < 10 && node % 40 !== 3));
});

test("seeds that are noisy samples of one group find it about as well as their mean does", async () => {
  const centres = range(10).map(() => noise(1));
  const embedding = await embeddingOf(range(3000).map((node) => plus(centres[node % 10], noise(2.2))));
  const hits = { like: 0, mean: 0, nearest: 0 };
  for (const group of range(10)) {
    const like = range(20).map((at) => group + 10 * at);
    const count = (found) => idsOf(found).filter((node) => node % 10 === group).length;
    const options = { top: 100, exclude: like };
    hits.like += count(await embedding.mostSimilar({ like }, options));
    hits.mean += count(
      await embedding.mostSimilar(like.map((id) => [...embedding.vector(id)]).reduce(plus), options),
    );
    const each = (await embedding.mostSimilarBatch(like, options)).flat();
    hits.nearest += count(each.sort((a, b) => b.similarity - a.similarity).slice(0, 100));
  }
  assert.ok(hits.like > 0.95 * hits.mean && hits.like > 1.2 * hits.nearest, JSON.stringify(hits));
});

test("the search is exact, and the same in any batch, order of seeds and number of threads", async () => {
  const like = range(10);
  const all = await apart.mostSimilar({ like }, { top: 2000, threads: 1 });
  const [, mixed, plain] = await apart.mostSimilarBatch([7, { like: like.toReversed() }, 9], {
    top: 60,
    threads: 3,
  });
  assert.deepEqual(mixed, all.slice(0, 60));
  assert.deepEqual(plain, await apart.mostSimilar(9, { top: 60 }));
});
