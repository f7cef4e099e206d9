import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEmbedding, project } from "node2vec-wasm";

const groups = 6;
const groupOf = (id) => Number(id) % groups;

/** Nodes from `first` to `last`, in well-separated groups. A node's vector depends on its id alone. */
function nodes(first, last) {
  const rows = [];
  for (let id = last; id >= first; id--) {
    const noise = (k) => 0.2 * Math.sin(id * id * (k + 1.7));
    rows.push([id, ...Array.from({ length: 8 }, (_, k) => Number(k === groupOf(id)) + noise(k))]);
  }
  return loadEmbedding(`id,v0,v1,v2,v3,v4,v5,v6,v7\n${rows.join("\n")}\n`);
}

const placesOf = ({ ids }, xy) => new Map(ids.map((id, row) => [id, [xy[2 * row], xy[2 * row + 1]]]));
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

test("t-SNE goes on from an earlier layout, and puts new nodes with their like", async () => {
  const [before, after] = [await nodes(0, 299), await nodes(10, 329)];
  // Mirrored, so that a fresh layout could not agree with it.
  const coordinates = (await project(before, { method: "tsne", seed: 1 })).map((value) => -value);
  const start = { ids: before.ids, coordinates };
  const old = placesOf(before, coordinates);
  const now = placesOf(after, await project(after, { method: "tsne", start, iterations: 100, seed: 1 }));
  for (const [id, place] of now) {
    const [nearest] = [...old].reduce((a, b) => (distance(place, b[1]) < distance(place, a[1]) ? b : a));
    assert.equal(groupOf(nearest), groupOf(id));
  }
});

test("a start that shares no node is refused, like a malformed one", async () => {
  const embedding = await nodes(0, 59);
  const options = { method: "tsne", seed: 1, iterations: 20 };
  const start = { ids: ["other"], coordinates: [1, 2] };
  await assert.rejects(project(embedding, { ...options, start }), /places none/);
  for (const coordinates of [[1], [1, Number.NaN], [1, 1e30], undefined]) {
    await assert.rejects(project(embedding, { ...options, start: { ids: ["1"], coordinates } }), {
      code: "INVALID_OPTION",
    });
  }
});
