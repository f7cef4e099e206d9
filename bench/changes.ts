// Graphs that change, and nodes that have features.
import { existsSync, readFileSync } from "node:fs";
import {
  classify,
  type Embedding,
  embed,
  evaluateLinks,
  type Graph,
  readGraph,
  readLabels,
  readNodes,
  update,
} from "node2vec-wasm";
import { type Context, mean, median, printTable, randomBelow, repeat } from "./context.js";
import { planted, smallWorkloads } from "./workloads.js";

type Edge = [string, string];

const updates = 50;
const changedShare = 0.01;

function edgesOf(path: string): Edge[] {
  const lines = readFileSync(`${path}.edges`, "utf8").trim().split("\n");
  return lines.map((line) => line.split(/\s+/, 2) as Edge);
}

function shuffled<Item>(items: readonly Item[], below: (bound: number) => number): Item[] {
  const keyed = items.map((item) => ({ item, key: below(2 ** 30) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** The edges after `count` of those that are present have left, and as many absent ones have come, per step. */
const windowOf = (edges: Edge[], count: number, step: number) =>
  edges.slice(step * count, edges.length - (updates - step) * count);

/** Among some of the nodes whose vectors stayed, the share of their ten nearest that stayed too. */
async function keptNeighbors(before: Embedding, after: Embedding): Promise<number> {
  const stayed = after.ids.filter((id) => before.has(id) && before.vector(id)[0] === after.vector(id)[0]);
  const ids = shuffled(stayed, randomBelow()).slice(0, 500);
  const [old, fresh] = [await before.mostSimilarBatch(ids), await after.mostSimilarBatch(ids)];
  return mean(
    fresh.map((list, at) => list.filter(({ id }) => old[at]?.some((was) => was.id === id)).length / 10),
  );
}

async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

/** Each step removes half a percent of the edges, and adds as many that the vectors have not seen. */
export async function benchUpdate(context: Context): Promise<void> {
  const rows = [];
  for (const { name, path } of await smallWorkloads(context)) {
    const edges = shuffled(edgesOf(path), randomBelow());
    const count = Math.round((edges.length * changedShare) / (2 + updates * changedShare));
    const labels = await readLabels(readFileSync(`${path}.labels`));
    const runs = await repeat(context.runs, async (seed) => {
      const first = await embed(windowOf(edges, count, 0), { seed });
      let latest = await update(first, windowOf(edges, count, 1));
      const kept = await keptNeighbors(first, latest);
      for (let step = 2; step <= updates; step++) latest = await update(latest, windowOf(edges, count, step));
      const fresh = await embed(windowOf(edges, count, updates), { seed });
      const score = async (embedding: Embedding) => (await classify(embedding, labels, { seed })).microF1;
      return [kept, await score(latest), await score(fresh), latest.report.update?.sinceTraining ?? 0];
    });
    const cell = (column: number) => mean(runs.map((run) => run[column] ?? Number.NaN)).toFixed(3);
    rows.push({
      Graph: name,
      "Top 10 kept by one update": cell(0),
      [`Micro-F1 after ${updates}`]: cell(1),
      Afresh: cell(2),
      sinceTraining: cell(3),
    });
  }
  printTable(rows);
  await timeUpdate(context, (await planted(context, 100_000)).path);
}

/** Apart from the timing, so that the garbage collector does not walk through the list of edges meanwhile. */
async function beforeAndAfter(path: string): Promise<[Graph, Graph]> {
  const edges = shuffled(edgesOf(path), randomBelow());
  const count = (edges.length * changedShare) / 2;
  return [await readGraph(edges.slice(count)), await readGraph(edges.slice(0, -count))];
}

async function timeUpdate(context: Context, path: string): Promise<void> {
  const [before, after] = await beforeAndAfter(path);
  const runs = await repeat(context.runs, async (seed) => {
    const [old, full] = await timed(() => embed(before, { seed }));
    const [latest, quick] = await timed(() => update(old, after));
    return { full, quick, kept: await keptNeighbors(old, latest) };
  });
  const cell = (name: "full" | "quick" | "kept") => median(runs.map((run) => run[name])).toFixed(3);
  printTable([
    {
      Nodes: after.nodeCount,
      "embed, s": cell("full"),
      "update, s": cell("quick"),
      "Top 10 kept": cell("kept"),
    },
  ]);
}

/** Noise is 20 random tags out of 2,000, and three random numbers. NAME.features is used if it exists. */
export async function benchFeatures(context: Context): Promise<void> {
  const rows = [];
  for (const { name, path } of await smallWorkloads(context)) {
    const graph = await readGraph(readFileSync(`${path}.edges`), { directed: false });
    const labels = await readLabels(readFileSync(`${path}.labels`));
    const below = randomBelow();
    const tags = () => Array.from({ length: 20 }, () => `tag${below(2000)}`);
    const noise = await readNodes(
      graph.ids.map((id) => ({ id, tags: tags(), a: below(100), b: below(9), c: below(1e6) ** 3 })),
    );
    const own = existsSync(`${path}.features`)
      ? await readNodes(readFileSync(`${path}.features`))
      : undefined;
    for (const [kind, features] of Object.entries({
      none: undefined,
      noise,
      ...(own && { "its own": own }),
    })) {
      const runs = await repeat(context.runs, async (seed) => {
        const embedding = await embed(graph, { features, seed });
        const { microF1 } = await classify(embedding, labels, { seed });
        const ndcg = own && (await evaluateLinks(graph, { features, seed })).ranking.ndcg;
        return [
          Number(embedding.report.options?.featureWeight ?? 0),
          microF1,
          ndcg ?? Number.NaN,
          embedding.report.seconds ?? 0,
        ];
      });
      const cell = (column: number) => mean(runs.map((run) => run[column] ?? Number.NaN)).toFixed(3);
      rows.push({
        Graph: name,
        Features: kind,
        Weight: cell(0),
        "Micro-F1": cell(1),
        "NDCG@10": own ? cell(2) : "",
        Seconds: cell(3),
      });
    }
  }
  printTable(rows);
}
