// `embed` beside the other ways to get vectors, each with its defaults: time and quality from the same runs.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Context, mean, median, printTable, python, randomBelow, repeat } from "./context.js";
import { inChromium, inNode } from "./hosts.js";
import { namedWorkloads, planted, smallWorkloads, type Workload } from "./workloads.js";

type Run = (context: Context, edges: string, seed: number, output: string) => Promise<{ seconds: number }>;

const ours =
  (method: "embed" | "prone" | "node2vec", host = inNode): Run =>
  (context, edges, seed, output) =>
    host(context, {
      trial: "train",
      files: [edges],
      args: [{ seed, threads: 2, directed: false }, method],
      output,
    });

const peer =
  (script: string, threaded = false): Run =>
  (context, edges, seed, output) =>
    python(context, script, [edges], { seed, threads: 2, output }, { threaded });

/** A slow one runs `slowRuns` times. One that is not scored gives the bits of another. */
const contenders: Record<string, { run: Run; slow?: boolean; scored?: false }> = {
  embed: { run: ours("embed") },
  "embed, Chromium": { run: ours("embed", inChromium), scored: false },
  prone: { run: ours("prone") },
  "ProNE, SciPy": { run: peer("prone_baseline.py", true) },
  node2vec: { run: ours("node2vec"), slow: true },
  gensim: { run: peer("gensim_baseline.py"), slow: true },
  GRAPE: { run: peer("grape_baseline.py"), slow: true },
};

interface Scores {
  microF1: number;
  macroF1: number;
  neighborAgreement: number;
}

/** Every method's vectors are given this length, since the classifier's penalty depends on their scale. */
const scoredLength = 2.5;

/** `graph` is the path of the labels, without its extension. */
export function scoreAtOneLength(context: Context, vectors: string, graph: string): Promise<Scores> {
  return python(context, "score.py", [vectors, `${graph}.labels`], { length: scoredLength, neighbors: true });
}

/** For each of the named contenders, its median time and its mean scores. */
async function race(context: Context, { name: graph, path }: Workload, names: string[]) {
  const results = new Map(names.map((name) => [name, { seconds: [] as number[], files: [] as string[] }]));
  await repeat(context.runs, async (seed) => {
    for (const [name, { seconds, files }] of results) {
      const contender = contenders[name];
      if (!contender || (contender.slow && seed > context.slowRuns)) continue;
      const output = join(context.folder, `${name}-${seed}.txt`);
      seconds.push((await contender.run(context, `${path}.edges`, seed, output)).seconds);
      if (contender.scored !== false) files.push(output);
    }
  });
  const rows = [];
  for (const [name, { seconds, files }] of results) {
    const scores = await Promise.all(files.map((file) => scoreAtOneLength(context, file, path)));
    const column = (key: keyof Scores) =>
      scores.length > 0 ? mean(scores.map((one) => one[key])).toFixed(3) : "";
    rows.push({
      Graph: graph,
      Method: name,
      Seconds: median(seconds).toFixed(2),
      "Micro-F1": column("microF1"),
      "Macro-F1": column("macroF1"),
      Neighbours: column("neighborAgreement"),
    });
  }
  return rows;
}

export async function benchMethods(context: Context): Promise<void> {
  for (const workload of await smallWorkloads(context))
    printTable(await race(context, workload, Object.keys(contenders)));
}

/** The peers that walk would take a quarter of an hour for 100,000 nodes, and hours for a million. */
export async function benchLargeMethods(context: Context): Promise<void> {
  const quick = ["embed", "embed, Chromium", "prone", "ProNE, SciPy", "node2vec"];
  printTable(await race(context, await planted(context, 100_000), quick));
}

/** A copy of the graph in which each edge has a weight of this distribution. */
function reweighted(
  context: Context,
  workload: Workload,
  name: string,
  draw: (uniform: () => number) => number,
): Workload {
  const below = randomBelow();
  const uniform = () => (below(2 ** 30) + 0.5) / 2 ** 30;
  const lines = readFileSync(`${workload.path}.edges`, "utf8").trim().split("\n");
  const pairs = new Set(lines.map((line) => line.trim().split(/\s+/, 2).sort().join(" ")));
  const path = join(context.folder, "reweighted");
  writeFileSync(`${path}.edges`, [...pairs].map((pair) => `${pair} ${draw(uniform)}\n`).join(""));
  writeFileSync(`${path}.labels`, readFileSync(`${workload.path}.labels`));
  return { ...workload, name: `${workload.name}, ${name}`, path };
}

const normal = (uniform: () => number) =>
  Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

/** Weights as uneven as counts and amounts are, which make walks bounce. */
export async function benchWeights(context: Context): Promise<void> {
  const distributions: Record<string, (uniform: () => number) => number> = {
    "log-normal, σ 2": (uniform) => Math.exp(2 * normal(uniform)),
    "log-normal, σ 3": (uniform) => Math.exp(3 * normal(uniform)),
    "Pareto, α 0.5": (uniform) => uniform() ** -2,
  };
  for (const workload of await namedWorkloads(context, "citeseer", "ppi", "wiki")) {
    for (const [name, draw] of Object.entries(distributions)) {
      printTable(
        await race(context, reweighted(context, workload, name, draw), ["embed", "node2vec", "gensim"]),
      );
    }
  }
}
