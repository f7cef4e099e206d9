// Times each analysis call beside its peer in Python, on the same vectors, and checks the link protocol.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Classification,
  classify,
  cluster,
  evaluateLinks,
  type Node2VecOptions,
  node2vec,
  project,
  readGraph,
  readLabels,
} from "node2vec-wasm";
import { type Context, mean, median, printTable, python, randomBelow, repeat } from "./context.js";
import { timed } from "./trials.js";
import { namedWorkloads, planted, smallWorkloads } from "./workloads.js";

interface PeerRun {
  seconds: number;
  quality: number[];
  trains?: string[][];
}

/** Trains on a graph, and lets calls on its vectors race Python's. */
async function arena(context: Context, prefix: string, options: Node2VecOptions) {
  const graph = await readGraph(readFileSync(`${prefix}.edges`));
  const embedding = await node2vec(graph, { ...options, seed: 1 });
  const vectors = join(context.folder, "analysis.f32");
  writeFileSync(vectors, embedding.vectors);

  /** The median of alternating runs. */
  async function race<Result>(work: () => Promise<Result>, task: string, ...args: (string | number)[]) {
    const line = [task, vectors, embedding.dimensions, ...args].map(String);
    const runs = await repeat(context.runs, async () => ({
      own: await timed(work),
      peer: await python<PeerRun>(context, "analysis_baseline.py", line, {}, { threaded: true }),
    }));
    return { own: typical(runs.map(({ own }) => own)), peer: typical(runs.map(({ peer }) => peer)) };
  }
  return { embedding, race };
}

function typical<Run extends { seconds: number }>(runs: Run[]): Run {
  return { ...(runs[0] as Run), seconds: median(runs.map(({ seconds }) => seconds)) };
}

const figures = (values: number[]) => values.map((value) => value.toFixed(3)).join(" / ");
const duration = (seconds: number) =>
  seconds < 1 ? `${(seconds * 1000).toPrecision(3)} ms` : `${seconds.toFixed(1)} s`;

function row(Task: string, own: number, peer: number | undefined, quality = "", peerQuality = "") {
  return {
    Task,
    Ours: duration(own),
    "scikit-learn or gensim": peer === undefined ? "" : duration(peer),
    "Speed-up": peer === undefined ? "" : `${(peer / own).toFixed(1)}×`,
    "Our quality": quality,
    Theirs: peerQuality,
  };
}

type Rows = AsyncGenerator<ReturnType<typeof row>>;

async function* benchLabelled(context: Context, name: string, prefix: string, withTsne: boolean): Rows {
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
  const scores: Classification[] = [];
  for (const train of peer.trains ?? []) scores.push(await classify(embedding, labels, { train }));
  const f1 = `F1 ${figures([mean(scores.map((one) => one.microF1)), mean(scores.map((one) => one.macroF1))])}`;
  yield row(`\`classify\`, ${name}`, own.seconds, peer.seconds, f1, figures(peer.quality));
  if (!withTsne) return;

  const layout = join(context.folder, "analysis-layout.f32");
  const lay = async () => writeFileSync(layout, await project(embedding, { method: "tsne", seed: 1 }));
  const tsne = await race(lay, "tsne", layout);
  const [theirs, ours] = tsne.peer.quality.map((value) => value.toFixed(3));
  yield row(`t-SNE, ${name}`, tsne.own.seconds, tsne.peer.seconds, `trustworthiness ${ours}`, theirs);
}

async function* benchLarge(context: Context): Rows {
  const { path, options } = await planted(context, 100_000);
  const { embedding, race } = await arena(context, path, options);
  const size = "100,000 nodes";
  const queries = embedding.ids.slice(0, 1000);
  const each = (ask: (id: string) => Promise<unknown>) => async () => {
    for (const id of queries) await ask(id);
  };
  // The first call copies the vectors into the engine and packs them. gensim's loading is not timed either.
  const first = await timed(() => embedding.mostSimilar(embedding.ids[0] as string));
  yield row(`\`mostSimilar\`, the first call, ${size}`, first.seconds, undefined);
  const similar = await race(
    each((id) => embedding.mostSimilar(id)),
    "similar",
    queries.length,
  );
  yield row(`\`mostSimilar\`, a query, ${size}`, similar.own.seconds / queries.length, similar.peer.seconds);
  const batch = await timed(() => embedding.mostSimilarBatch(embedding.ids.slice(0, 2000)));
  yield row(`\`mostSimilarBatch\`, a query, ${size}`, batch.seconds / 2000, similar.peer.seconds);

  const { own, peer } = await race(() => cluster(embedding, { clusters: 50, seed: 1 }), "cluster", 50);
  const silhouette = `silhouette ${figures([own.result.silhouette])}`;
  yield row(`\`cluster\` into 50, ${size}`, own.seconds, peer.seconds, silhouette, figures(peer.quality));
  const chosen = await timed(() => cluster(embedding, { seed: 1 }));
  yield row(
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
  yield row(
    `PCA, ${size}`,
    pca.own.seconds,
    pca.peer.seconds,
    `deviations ${figures(deviations)}`,
    figures(pca.peer.quality),
  );
  yield row(
    `t-SNE, ${size}`,
    (await timed(() => project(embedding, { method: "tsne", seed: 1 }))).seconds,
    undefined,
  );
}

async function benchLinks(name: string, prefix: string): Promise<void> {
  const below = randomBelow();
  const uniform = Array.from({ length: 100_000 }, () => `${below(10_000)} ${below(10_000)}`).join("\n");
  const cases = [
    [name, readFileSync(`${prefix}.edges`), false],
    ["uniformly random, 10,000 nodes", uniform, false],
    ["the same, trained on the hidden edges too", uniform, true],
  ] as const;
  const rows = [];
  for (const [title, edges, trainOnHidden] of cases) {
    const { seconds, result } = await timed(() => evaluateLinks(edges, { trainOnHidden, seed: 1 }));
    rows.push({
      "`evaluateLinks`": title,
      Time: duration(seconds),
      "Average / Hadamard / L1 / L2": figures(Object.values(result.auc)),
      "Common neighbours / Adamic-Adar / degrees": figures(Object.values(result.baselines)),
    });
  }
  printTable(rows);
}

export async function benchAnalysis(context: Context): Promise<void> {
  const rows = [];
  const mapped = (await namedWorkloads(context, "wiki")).map(({ name }) => name);
  for (const { name, path } of await smallWorkloads(context)) {
    for await (const each of benchLabelled(context, name, path, mapped.includes(name))) rows.push(each);
  }
  for await (const each of benchLarge(context)) rows.push(each);
  printTable(rows);
  for (const { name, path } of await namedWorkloads(context, "ppi")) await benchLinks(name, path);
}
