// Each job needs more memory than any before it, so the engine's memory grows with its threads alive.
import { createHash } from "node:crypto";
import { cluster, node2vec, project } from "node2vec-wasm";

const hash = createHash("sha256");
for (const nodes of [2000, 20_000, 60_000]) {
  const edges = Array.from(
    { length: 2 * nodes },
    (_, edge) => `${edge % nodes} ${(7 * edge + (edge >> 3)) % nodes}\n`,
  );
  const control = { seed: 1, threads: 4 };
  const embedding = await node2vec(edges.join(""), {
    ...control,
    q: 2,
    numWalks: 1,
    walkLength: 5,
    epochs: 1,
  });
  hash.update(embedding.vectors);
  hash.update(JSON.stringify((await cluster(embedding, { ...control, clusters: 2 })).sizes));
  hash.update(await project(embedding, { ...control, method: "pca" }));
}
console.log(JSON.stringify(hash.digest("hex")));
