// randomWalks().batches() beside a numba walker, each on one thread.
import { type Graph, type RandomWalkOptions, randomWalks, readGraph } from "node2vec-wasm";
import { type Context, median, printTable, python, repeat } from "./context.js";
import { inNode } from "./hosts.js";
import { bibliography, similarities, socialNetwork } from "./steering.js";
import { timed } from "./trials.js";
import { planted, smallWorkloads } from "./workloads.js";

const biases = [1 / 16, 1, 16];
const corners = biases.flatMap((p) => biases.map((q) => ({ p, q })));

export async function benchWalks(context: Context): Promise<void> {
  const rows = [];
  for (const { name, path, options } of [
    ...(await smallWorkloads(context)),
    await planted(context, 100_000),
  ]) {
    if (options.directed) continue;
    const files = [`${path}.edges`];
    const numWalks = name.startsWith("planted, 100000") ? 1 : 10;
    const own = { p: 1, q: 1, ...options, numWalks };
    const settings = [own, ...[{ p: 0.5, q: 0.5 }, ...corners].map((bias) => ({ ...bias, numWalks }))];
    const runs = await repeat(context.runs, async () => {
      const peer = await python<{ seconds: number; steps: number }>(context, "gensim_baseline.py", files, {
        ...own,
        walksOnly: true,
      });
      const { rates } = await inNode(context, { trial: "walk", files, args: [settings] });
      return [peer.steps / peer.seconds, ...rates];
    });
    const [peer = 0, ours = 0, mild = 0, ...others] = [0, ...settings].map((_, index) =>
      median(runs.map((rates) => rates[index] ?? 0)),
    );
    const slowest = Math.min(...others);
    const { p, q } = corners[others.indexOf(slowest)] ?? {};
    rows.push({
      Graph: name,
      "numba, million steps a second": (peer / 1e6).toFixed(1),
      Ours: `${(ours / 1e6).toFixed(1)}, ${(ours / peer).toFixed(1)}×`,
      "Slowest against p = q = 0.5": `${(mild / slowest).toFixed(1)}× at p ${p}, q ${q}`,
    });
  }
  printTable(rows);
}

const stepsTimed = 1e7;

/** The fastest run, with the time to build the walker's tables. The graph is in the engine after the first. */
async function stepsASecond(graph: Graph, options: RandomWalkOptions, runs: number): Promise<number> {
  const starts = graph.ids.filter(
    (id) => !options.metapaths || graph.kindOf(id) === options.metapaths[0]?.[0],
  );
  const numWalks = Math.ceil(stepsTimed / starts.length / (options.walkLength ?? 80));
  const rates = await repeat(runs, async () => {
    let steps = 0;
    const { seconds } = await timed(async () => {
      for await (const { nodes } of randomWalks(graph, { numWalks, ...options, threads: 1 }).batches())
        steps += nodes.length;
    });
    return steps / seconds;
  });
  return Math.max(...rates);
}

/** Each option that steers walks, and a hub that defeats simple rejection sampling, against plain walks. */
export async function benchSteeredWalks({ runs }: Context): Promise<void> {
  const dense = await similarities(1200);
  const spokes = Array.from({ length: 100_000 }, (_, leaf) => `hub ${leaf} ${leaf === 0 ? 1e7 : 1}\n`);
  const star = { name: "A star with one heavy edge", graph: await readGraph(spokes.join("")) };
  const cases = [
    await bibliography(12_000),
    await socialNetwork(12_000),
    ...[1 / 8, 1 / 2, 2, 8].map((q) => ({ ...dense, shared: { q, numWalks: 20 } })),
    ...[{ p: 4 }, { p: 4, q: 0.25 }].map((steering) => ({ ...star, shared: { walkLength: 20 }, steering })),
  ];
  const rows = [];
  for (const { name, graph, shared, steering } of cases) {
    const plain = await stepsASecond(graph, shared, runs);
    const steered = await stepsASecond(graph, { ...shared, ...steering }, runs);
    rows.push({
      Graph: name,
      Both: JSON.stringify(shared),
      Added: JSON.stringify(steering),
      "Plain, million steps a second": (plain / 1e6).toFixed(1),
      "With the option": `${(steered / 1e6).toFixed(1)}, ${(steered / plain).toFixed(2)}×`,
    });
  }
  printTable(rows);
}
