// `mostSimilar({ like })`, beside its two plain alternatives.
import { readFileSync } from "node:fs";
import { type Embedding, embed, readLabels, type SimilarNode } from "node2vec-wasm";
import { type Context, mean, printTable, randomBelow } from "./context.js";
import { smallWorkloads } from "./workloads.js";

const seedCount = 10;
const top = 50;
const draws = 200;

async function byMean(embedding: Embedding, like: string[]): Promise<SimilarNode[]> {
  const vectors = like.map((id) => embedding.vector(id));
  const sum = vectors.reduce((total, vector) => total.map((value, at) => value + (vector[at] ?? 0)));
  return embedding.mostSimilar(sum, { top, exclude: like });
}

async function byNearest(embedding: Embedding, like: string[]): Promise<SimilarNode[]> {
  const all = (await embedding.mostSimilarBatch(like, { top, exclude: like })).flat();
  all.sort((a, b) => b.similarity - a.similarity);
  return [...new Map(all.map((node) => [node.id, node])).values()].slice(0, top);
}

const searches = {
  like: (embedding: Embedding, like: string[]) => embedding.mostSimilar({ like }, { top }),
  "The seeds' mean": byMean,
  "The nearest seed": byNearest,
};

/** Seeds are drawn from each label that has enough nodes, and is not that of most. */
export async function benchSeeds(context: Context): Promise<void> {
  const rows = [];
  for (const { name, path } of await smallWorkloads(context)) {
    const embedding = await embed(readFileSync(`${path}.edges`), { seed: 1 });
    const labels = await readLabels(readFileSync(`${path}.labels`));
    const known = embedding.ids.filter((id) => labels.has(id));
    const classes = [...new Set([...labels.values()].flat())]
      .map((label) => known.filter((id) => labels.get(id)?.includes(label)))
      .filter(({ length }) => length >= top + seedCount && length < 0.6 * known.length);
    const row: Record<string, string> = { [`Precision at ${top}`]: name };
    for (const [title, search] of Object.entries(searches)) {
      const below = randomBelow();
      const precisions = [];
      for (let draw = 0; draw < draws; draw++) {
        const members = classes[draw % classes.length] ?? [];
        const like = new Set<string>();
        while (like.size < Math.min(seedCount, members.length))
          like.add(members[below(members.length)] ?? "");
        const found = await search(embedding, [...like]);
        precisions.push(found.filter(({ id }) => members.includes(id)).length / top);
      }
      row[title] = mean(precisions).toFixed(3);
    }
    rows.push(row);
  }
  printTable(rows);
}
