// Suggested links beside the classical methods, and how long they take.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import {
  type Embedding,
  embed,
  evaluateLinks,
  type Graph,
  loadEmbedding,
  readGraph,
  suggestLinks,
} from "node2vec-wasm";
import { type Context, mean, median, printTable, python, repeat } from "./context.js";
import { timed } from "./trials.js";
import { planted, smallWorkloads } from "./workloads.js";

const splits = 3;
const peerNames = {
  popularity: "Popularity",
  adamicAdar: "Adamic-Adar",
  resourceAllocation: "Resource allocation",
  pageRank: "PageRank",
  rp3beta: "RP3beta",
  ease: "EASE",
};
type Peers = Partial<Record<keyof typeof peerNames, { ndcg: number }>>;

const figure = (values: (number | undefined)[]) =>
  values.includes(undefined) ? "" : mean(values as number[]).toFixed(3);

/** The usual graphs, and each NAME.ratings of the caller's folder, whose rows are a user and an item. */
async function linkWorkloads(context: Context) {
  const ratings = context.graphs
    ? readdirSync(context.graphs).filter((file) => file.endsWith(".ratings"))
    : [];
  return [
    ...(await smallWorkloads(context)).map(({ name, path }) => ({
      name,
      file: `${path}.edges`,
      bipartite: false,
    })),
    ...ratings.map((file) => ({
      name: basename(file, ".ratings"),
      file: join(context.graphs as string, file),
      bipartite: true,
    })),
  ];
}

/** Splits a graph and scores the peers on it. That takes minutes, so both are kept for later runs. */
async function splitOf(context: Context, name: string, file: string, bipartite: boolean, seed: number) {
  const folder = join(context.folder, "links", `${name}-${seed}`);
  const scores = join(folder, "peers.json");
  if (!existsSync(scores)) {
    await python(context, "link_baselines.py", ["split", file, folder], { bipartite, seed });
    const peers = await python(context, "link_baselines.py", ["score", folder], {}, { threaded: true });
    writeFileSync(scores, JSON.stringify(peers));
  }
  return { folder, peers: JSON.parse(readFileSync(scores, "utf8")) as Peers };
}

/** Our NDCG@10, as the peers' own script measures it. */
async function ndcgOf(context: Context, folder: string, embedding: Embedding, graph: Graph): Promise<number> {
  const from = readFileSync(join(folder, "queries.txt"), "utf8").split("\n");
  const links = await suggestLinks(embedding, graph, { from });
  const table = join(folder, "suggestions.csv");
  writeFileSync(
    table,
    `source,target\n${links.map(({ source, target }) => `${source},${target}\n`).join("")}`,
  );
  return (await python<{ ndcg: number }>(context, "link_baselines.py", ["score", folder, table])).ndcg;
}

/** Vectors that are all alike, which the ranker can make no use of. */
const blank = ({ ids }: Graph) => loadEmbedding(`${ids.length} 1\n${ids.map((id) => `${id} 1\n`).join("")}`);

export async function benchLinks(context: Context): Promise<void> {
  const quality = [];
  const agreement = [];
  for (const { name, file, bipartite } of await linkWorkloads(context)) {
    const runs = await repeat(splits, async (seed) => {
      const { folder, peers } = await splitOf(context, name, file, bipartite, seed);
      const graph = await readGraph(readFileSync(join(folder, "train.edges")));
      const ours = await ndcgOf(context, folder, await embed(graph, { seed }), graph);
      return {
        folder,
        peers,
        graph,
        ours,
        without: await ndcgOf(context, folder, await blank(graph), graph),
      };
    });
    const peers = Object.entries(peerNames).map(
      ([peer, title]) => [title, runs.map((run) => run.peers[peer as keyof Peers]?.ndcg)] as const,
    );
    const best = Math.max(...peers.map(([, values]) => mean(values.map((value) => value ?? 0))));
    const ours = runs.map((run) => run.ours);
    quality.push({
      "NDCG@10": name,
      "`suggestLinks`": figure(ours),
      "Without vectors": figure(runs.map((run) => run.without)),
      ...Object.fromEntries(peers.map(([title, values]) => [title, figure(values)])),
      "Against the best": `${(100 * (mean(ours) / best - 1)).toFixed(1)}%`,
    });

    const first = runs[0] as (typeof runs)[number];
    const hidden = readFileSync(join(first.folder, "hidden.edges"));
    const { ranking } = await evaluateLinks(first.graph, { hidden, seed: 1 });
    const beside = (own: number, python: number | undefined) => `${figure([own])} / ${figure([python])}`;
    const baselines = Object.entries(ranking.baselines) as [keyof Peers, { ndcg: number }][];
    agreement.push({
      "`evaluateLinks` / Python": name,
      "`suggestLinks`": beside(ranking.ndcg, first.ours),
      ...Object.fromEntries(
        baselines.map(([peer, { ndcg }]) => [peerNames[peer], beside(ndcg, first.peers[peer]?.ndcg)]),
      ),
      "Standard error": figure([ranking.standardError.ndcg]),
    });
  }
  printTable(quality);
  printTable(agreement);
}

export async function benchLinkTimes(context: Context): Promise<void> {
  const large = [
    await planted(context, 50_000),
    await planted(context, 100_000),
    await planted(context, 500_000),
  ];
  const rows = [];
  for (const { name, path } of [...(await smallWorkloads(context)), ...large]) {
    const graph = await readGraph(readFileSync(`${path}.edges`));
    const { seconds, result: embedding } = await timed(() => embed(graph, { seed: 1 }));
    const time = async (options: object) =>
      (await timed(() => suggestLinks(embedding, graph, options))).seconds;
    const milliseconds = async (ids: readonly string[]) =>
      (1000 * median(await repeat(ids.length, (run) => time({ from: ids[run - 1] })))).toFixed(1);
    const degrees = graph.ids.map((id) => ({ id, degree: graph.neighbors(id).length }));
    const hubs = degrees.sort((a, b) => b.degree - a.degree).slice(0, 5);
    rows.push({
      "`suggestLinks`": name,
      "`embed`, s": seconds.toFixed(2),
      "First call, s": (await time({ from: graph.ids[0] })).toFixed(2),
      "One node, ms": await milliseconds(graph.ids.slice(-50)),
      "A hub, ms": await milliseconds(hubs.map(({ id }) => id)),
      "Every node, s": (await time({ each: true })).toFixed(2),
      "Whole graph, s": (await time({})).toFixed(2),
    });
  }
  printTable(rows);
}
