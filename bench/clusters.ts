// Clusters beside those of the Louvain method, by how well they match the labels.
import { readFileSync } from "node:fs";
import { UndirectedGraph } from "graphology";
import louvainModule from "graphology-communities-louvain";
import { cluster, embed, type Graph, readGraph, readLabels } from "node2vec-wasm";
import { type Context, mean, printTable, randomBelow, repeat } from "./context.js";
import { planted, smallWorkloads } from "./workloads.js";

// Its types describe an ES module, and it is a CommonJS one.
const louvain = louvainModule as unknown as typeof louvainModule.default;

/** The mutual information of two labellings, over the mean of their entropies. */
function normalizedMutualInformation(a: unknown[], b: unknown[]): number {
  const entropy = (labels: unknown[]) => {
    const counts = new Map<unknown, number>();
    for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
    return -[...counts.values()].reduce(
      (sum, count) => sum + (count / a.length) * Math.log(count / a.length),
      0,
    );
  };
  return 2 - (2 * entropy(a.map((label, at) => `${label}\n${b[at]}`))) / (entropy(a) + entropy(b));
}

function louvainOf(graph: Graph, seed: number) {
  const peer = new UndirectedGraph();
  for (const id of graph.ids) peer.addNode(id);
  for (const id of graph.ids) {
    for (const { id: other, weight } of graph.neighbors(id)) peer.mergeEdge(id, other, { weight });
  }
  const below = randomBelow(seed);
  return louvain.detailed(peer, { rng: () => below(2 ** 30) / 2 ** 30 });
}

/** A node with several labels counts with its first. */
export async function benchClusters(context: Context): Promise<void> {
  const rows = [];
  for (const { name, path } of [...(await smallWorkloads(context)), await planted(context, 20_000)]) {
    const graph = await readGraph(readFileSync(`${path}.edges`));
    const labels = await readLabels(readFileSync(`${path}.labels`));
    const nodes = [...graph.ids.entries()].filter(([, id]) => labels.has(id));
    const truth = nodes.map(([, id]) => labels.get(id)?.[0]);
    const nmi = (clusterOf: (entry: [number, string]) => unknown) =>
      normalizedMutualInformation(truth, nodes.map(clusterOf));
    const runs = await repeat(context.runs, async (seed) => {
      const embedding = await embed(graph, { seed });
      const ours = await cluster(embedding, { graph, seed });
      const plain = await cluster(embedding, { seed });
      const peer = louvainOf(graph, seed);
      return {
        "NMI with `graph`": nmi(([node]) => ours.assignments[node]),
        Without: nmi(([node]) => plain.assignments[node]),
        "Louvain's NMI": nmi(([, id]) => peer.communities[id]),
        Modularity: ours.modularity,
        "Louvain's modularity": peer.modularity,
        Clusters: ours.count,
        "Louvain's clusters": peer.count,
      };
    });
    const means = Object.keys(runs[0] ?? {}).map((title) => {
      const value = mean(runs.map((run) => run[title as keyof typeof run] as number));
      return [title, value.toFixed(/clusters/i.test(title) ? 0 : 3)];
    });
    rows.push({ "`cluster`": name, ...Object.fromEntries(means) });
  }
  printTable(rows);
}
