// Times each analysis call beside its peer in Python, on the same vectors, and checks the link protocol.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type * as Package from "../bindings/ts/index.js";
import { root } from "../scripts/process.js";

// The built package, which need not exist for this file to type-check.
const built = "node2vec-wasm";
const { classify, cluster, evaluateLinks, node2vec, project, readGraph, readLabels, suggestLinks } =
  (await import(built)) as typeof Package;

interface Context {
  python: string;
  folder: string;
  runs: number;
  /** A folder with NAME.edges and NAME.labels. Without it, planted graphs stand in. */
  graphs: string | undefined;
}

interface Timing<Result> {
  seconds: number;
  result: Result;
}

async function timed<Result>(work: () => Promise<Result>): Promise<Timing<Result>> {
  const start = performance.now();
  const result = await work();
  return { seconds: (performance.now() - start) / 1000, result };
}

function python({ python }: Context, script: string, args: (string | number)[]): string {
  const line = ["-B", "-W", "ignore", join(root, "bench/python", script), ...args.map(String)];
  return execFileSync(python, line, { encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** The path of a generated graph, without its extension. */
function planted(context: Context, nodes: number, communities: number): string {
  const prefix = join(context.folder, `analysis-${nodes}-${communities}`);
  const options = ["--nodes", nodes, "--edges", 10 * nodes, "--communities", communities];
  if (!existsSync(`${prefix}.labels`)) python(context, "planted_graph.py", [prefix, ...options]);
  return prefix;
}

/** Trains on a graph, and lets calls on its vectors race Python's. */
async function arena(context: Context, prefix: string, options: Package.Node2VecOptions) {
  const graph = await readGraph(readFileSync(`${prefix}.edges`));
  const embedding = await node2vec(graph, { ...options, seed: 1 });
  const vectors = join(context.folder, "analysis.f32");
  writeFileSync(vectors, embedding.vectors);

  /** The median of alternating runs. */
  async function race<Result>(work: () => Promise<Result>, task: string, ...args: (string | number)[]) {
    const own: Timing<Result>[] = [];
    const peer: { seconds: number; quality: number[]; trains?: string[][] }[] = [];
    for (let run = 0; run < context.runs; run++) {
      own.push(await timed(work));
      peer.push(
        JSON.parse(python(context, "analysis_baseline.py", [task, vectors, embedding.dimensions, ...args])),
      );
    }
    return { own: median(own), peer: median(peer) };
  }
  return { graph, embedding, race };
}

function median<Run extends { seconds: number }>(runs: Run[]): Run {
  return runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1] as Run;
}

const figures = (values: number[]) => values.map((value) => value.toFixed(3)).join(" / ");
const duration = (seconds: number) =>
  seconds < 1 ? `${(seconds * 1000).toFixed(1)} ms` : `${seconds.toFixed(1)} s`;

function row(task: string, own: number, peer: number | undefined, quality = "", peerQuality = ""): void {
  const rival = peer === undefined ? ["", ""] : [duration(peer), `${(peer / own).toFixed(1)}×`];
  console.log(`| ${[task, duration(own), ...rival, quality, peerQuality].join(" | ")} |`);
}

async function benchLabelled(
  context: Context,
  name: string,
  prefix: string,
  withTsne: boolean,
): Promise<void> {
  const { embedding, race } = await arena(context, prefix, {});
  const labels = await readLabels(readFileSync(`${prefix}.labels`));
  const ids = join(context.folder, "analysis.ids");
  writeFileSync(ids, embedding.ids.join("\n"));
  const { own, peer } = await race(
    () => classify(embedding, labels, { seed: 1 }),
    "classify",
    ids,
    `${prefix}.labels`,
  );
  // F1 varies more between splits than between programs, so ours is taken on the peer's splits.
  const scores: Package.Classification[] = [];
  for (const train of peer.trains ?? []) scores.push(await classify(embedding, labels, { train }));
  const mean = (key: "microF1" | "macroF1") =>
    scores.reduce((sum, score) => sum + score[key], 0) / scores.length;
  const f1 = `F1 ${figures([mean("microF1"), mean("macroF1")])}`;
  row(`\`classify\`, ${name}`, own.seconds, peer.seconds, f1, figures(peer.quality));
  if (!withTsne) return;

  const layout = join(context.folder, "analysis-layout.f32");
  const lay = async () => writeFileSync(layout, await project(embedding, { method: "tsne", seed: 1 }));
  const tsne = await race(lay, "tsne", layout);
  const [theirs, ours] = tsne.peer.quality.map((value) => value.toFixed(3));
  row(`t-SNE, ${name}`, tsne.own.seconds, tsne.peer.seconds, `trustworthiness ${ours}`, theirs);
}

async function benchLarge(context: Context): Promise<void> {
  const { graph, embedding, race } = await arena(context, planted(context, 100_000, 50), {
    q: 0.5,
    numWalks: 2,
  });
  const size = "100,000 nodes";
  const queries = embedding.ids.slice(0, 200);
  const each = (ask: (id: string) => Promise<unknown>) => async () => {
    for (const id of queries) await ask(id);
  };
  const similar = await race(
    each((id) => embedding.mostSimilar(id)),
    "similar",
    queries.length,
  );
  row(`\`mostSimilar\`, a query, ${size}`, similar.own.seconds / queries.length, similar.peer.seconds);
  const batch = await timed(() => embedding.mostSimilarBatch(embedding.ids.slice(0, 2000)));
  row(`\`mostSimilarBatch\`, a query, ${size}`, batch.seconds / 2000, similar.peer.seconds);
  const suggested = await timed(each((from) => suggestLinks(embedding, graph, { from })));
  row(`\`suggestLinks\` from a node, ${size}`, suggested.seconds / queries.length, undefined);

  const { own, peer } = await race(() => cluster(embedding, { clusters: 50, seed: 1 }), "cluster", 50);
  const silhouette = `silhouette ${figures([own.result.silhouette])}`;
  row(`\`cluster\` into 50, ${size}`, own.seconds, peer.seconds, silhouette, figures(peer.quality));
  const chosen = await timed(() => cluster(embedding, { seed: 1 }));
  row(
    `\`cluster\`, automatic, ${size}`,
    chosen.seconds,
    undefined,
    `${chosen.result.count} of 50 communities`,
  );

  const pca = await race(() => project(embedding), "pca");
  const deviations = [0, 1].map((axis) => {
    const values = pca.own.result.filter((_, at) => at % 2 === axis);
    return Math.sqrt(values.reduce((sum, value) => sum + value ** 2, 0) / values.length);
  });
  row(
    `PCA, ${size}`,
    pca.own.seconds,
    pca.peer.seconds,
    `deviations ${figures(deviations)}`,
    figures(pca.peer.quality),
  );
  row(
    `t-SNE, ${size}`,
    (await timed(() => project(embedding, { method: "tsne", seed: 1 }))).seconds,
    undefined,
  );
}

async function benchLinks(name: string, prefix: string): Promise<void> {
  let state = 1;
  const node = () => {
    state = (state * 48271) % 2147483647;
    return state % 10_000;
  };
  const uniform = Array.from({ length: 100_000 }, () => `${node()} ${node()}`).join("\n");
  const cases = [
    [name, readFileSync(`${prefix}.edges`), false],
    ["uniformly random, 10,000 nodes", uniform, false],
    ["the same, trained on the hidden edges too", uniform, true],
  ] as const;
  console.log(
    "\n| `evaluateLinks` | Time | Average / Hadamard / L1 / L2 | Common neighbours / Adamic-Adar / degrees |",
  );
  console.log("| --- | --- | --- | --- |");
  for (const [title, edges, trainOnHidden] of cases) {
    const { seconds, result } = await timed(() => evaluateLinks(edges, { trainOnHidden, seed: 1 }));
    const aucs = [result.auc, result.baselines].map((group) => figures(Object.values(group)));
    console.log(`| ${[title, duration(seconds), ...aucs].join(" | ")} |`);
  }
}

export async function benchAnalysis(context: Context): Promise<void> {
  mkdirSync(context.folder, { recursive: true });
  const graph = (name: string, nodes: number, communities: number): [string, string] =>
    context.graphs
      ? [`\`${name}\``, join(context.graphs, name)]
      : [`${nodes.toLocaleString("en")} planted nodes`, planted(context, nodes, communities)];
  const ppi = graph("ppi", 4000, 50);
  console.log("| Task | Ours | scikit-learn or gensim | Speed-up | Our quality | Theirs |");
  console.log("| --- | --- | --- | --- | --- | --- |");
  await benchLabelled(context, ...graph("wiki", 2400, 17), true);
  await benchLabelled(context, ...ppi, false);
  await benchLabelled(context, ...graph("blogcatalog", 10_000, 39), false);
  await benchLarge(context);
  await benchLinks(...ppi);
}
