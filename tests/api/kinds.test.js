import assert from "node:assert/strict";
import { test } from "node:test";
import { extend, loadEmbedding, node2vec } from "node2vec-wasm";
import { communities } from "./support/shapes.js";

const ratings = `user,item\n${communities(60, 3, 12).join("\n")}\n`;
const quick = { bipartite: true, dimensions: 8, walkLength: 10, seed: 1 };
const embedding = await node2vec(ratings, quick);
const kindsIn = (found) => [...new Set(found.map(({ id }) => id.split(":")[0]))].sort();

test("similar nodes are of the query's kind unless told otherwise", async () => {
  const queries = ["user:1", "item:1", { like: ["item:1", "item:4"] }, { like: ["item:1", "user:4"] }];
  const found = await embedding.mostSimilarBatch([...queries, embedding.vector("user:1")], { top: 70 });
  const both = ["item", "user"];
  assert.deepEqual(found.map(kindsIn), [["user"], ["item"], ["item"], both, both]);
  const ask = async (options) => kindsIn(await embedding.mostSimilar("user:1", { top: 70, ...options }));
  assert.deepEqual(await ask({ kind: "item" }), ["item"]);
  assert.deepEqual(await ask({ kind: embedding.kinds }), both);
  assert.deepEqual(await ask({ among: ["item:1", "user:2"] }), both);
  assert.deepEqual(await ask({ exclude: ["user:2"] }), ["user"]);
  await assert.rejects(ask({ kind: "movie" }), { code: "INVALID_OPTION", message: /"user", "item"/ });
});

test("kinds last through safetensors and extend", async () => {
  const loaded = await loadEmbedding(await embedding.export("safetensors"));
  const grown = await extend(loaded, "user,item\nnew,1\n1,1\n", { bipartite: true, seed: 1 });
  for (const each of [loaded, grown]) {
    assert.deepEqual(each.kinds, ["user", "item"]);
    assert.ok(each.ids.every((id) => id.startsWith(`${each.kindOf(id)}:`)));
  }
  assert.equal(grown.kindOf("user:new"), "user");
  assert.deepEqual(loaded.vectors, embedding.vectors);
  const plain = await loadEmbedding(await embedding.export("word2vec"));
  assert.deepEqual([plain.kinds, plain.kindOf("user:1")], [[], undefined]);
  await assert.rejects(plain.mostSimilar("user:1", { kind: "user" }), { message: /safetensors/ });
});
