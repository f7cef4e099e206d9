// The code that is timed. Each trial runs in a Node process or a page of its own, so it starts cold.
import type * as Package from "node2vec-wasm";

export interface Host {
  load(): Promise<typeof Package>;
  /** The bytes of the trial's input files. */
  files: Uint8Array<ArrayBuffer>[];
  /** Takes a result to score, where the host can store one. */
  save?(file: Blob): Promise<void>;
}

export async function timed<Result>(
  work: () => Promise<Result>,
): Promise<{ seconds: number; result: Result }> {
  const start = performance.now();
  const result = await work();
  return { seconds: (performance.now() - start) / 1000, result };
}

/** The whole call, from bytes to vectors. `digest` tells whether two runs gave the same bits. */
export async function train(
  host: Host,
  options: object,
  method: "embed" | "prone" | "node2vec" | "deepwalk" | "line" = "node2vec",
  savedEvery = 1,
) {
  const api = await host.load();
  const { seconds, result } = await timed(() => api[method](host.files[0] ?? "", options));
  if (host.save) {
    const ids = result.ids.filter((_, row) => row % savedEvery === 0);
    const saved = await api.loadEmbedding({ ids, vectors: ids.map((id) => result.vector(id)) });
    await host.save(await saved.export("word2vec"));
  }
  const digest = new Int32Array(result.vectors.buffer).reduce(
    (sum, bits) => (Math.imul(sum, 31) + bits) | 0,
    0,
  );
  return { seconds, steps: result.report.steps ?? 0, digest };
}

/** From the import to the result. */
export async function firstCall(host: Host) {
  const { seconds } = await timed(async () => (await host.load()).embed(host.files[0] ?? ""));
  return { seconds };
}

/** From a file to a Graph. `size` is its nodes and the entries of its matrix. */
export async function read(host: Host, url: string) {
  const { readGraph } = await host.load();
  const { seconds, result } = await timed(() => readGraph(new URL(url)));
  return { seconds, size: [result.nodeCount, 2 * result.edgeCount - result.report.selfLoops] };
}

/** Steps a second on one thread, for each set of options. */
export async function walk(host: Host, settings: object[]) {
  const { randomWalks, readGraph } = await host.load();
  const graph = await readGraph(host.files[0] ?? "");
  const rates: number[] = [];
  for (const options of settings) {
    const { seconds, result } = await timed(async () => {
      let steps = 0;
      for await (const { nodes } of randomWalks(graph, { ...options, threads: 1 }).batches())
        steps += nodes.length;
      return steps;
    });
    rates.push(result / seconds);
  }
  return { rates };
}

/** The seconds that each public call takes, on a graph and its labels. */
export async function everyCall(host: Host, brief: { numWalks: number }) {
  const api = await host.load();
  const seconds: Record<string, number> = {};
  const time = async <Result>(name: string, work: () => Promise<Result>): Promise<Result> => {
    const measured = await timed(work);
    seconds[name] = measured.seconds;
    return measured.result;
  };
  const graph = await time("readGraph", () => api.readGraph(host.files[0] ?? ""));
  const labels = await time("readLabels", () => api.readLabels(host.files[1] ?? ""));
  const features = await time("readNodes", () => api.readNodes(host.files[1] ?? ""));
  const embedding = await time("embed", () => api.embed(graph));
  await time("embed, with features", () => api.embed(graph, { features }));
  const other = await time("node2vec", () => api.node2vec(graph, brief));
  await time("prone", () => api.prone(graph));
  await time("deepwalk", () => api.deepwalk(graph, { ...brief, walkLength: 10, epochs: 1 }));
  await time("line", () => api.line(graph, { epochs: 5 }));
  const walks = await time("randomWalks", async () => {
    const all: string[][] = [];
    for await (const one of api.randomWalks(graph, { numWalks: 1, walkLength: 40 })) all.push(one);
    return all;
  });
  await time("word2vec", () => api.word2vec(walks, { epochs: 1 }));
  const joined = graph.ids.filter((_, node) => node % 20 === 0).map((id) => `new${id} ${id}\n`);
  const grown = await api.readGraph(new Blob([host.files[0] ?? "", ...joined]));
  await time("extend", () => api.extend(embedding, grown));
  await time("update", () => api.update(embedding, grown));
  await time("align", () => api.align(other, embedding));
  const [id = ""] = graph.ids;
  await time("mostSimilar, first", () => embedding.mostSimilar(id));
  await time("mostSimilar, again", () => embedding.mostSimilar(id));
  await time("mostSimilarBatch, 1,000", () => embedding.mostSimilarBatch(graph.ids.slice(0, 1000)));
  await time("mostSimilarBatch, all, recall 0.95", () =>
    embedding.mostSimilarBatch(graph.ids, { recall: 0.95 }),
  );
  await time("classify", () => api.classify(embedding, labels));
  await time("cluster", () => api.cluster(embedding));
  await time("cluster, with the graph", () => api.cluster(embedding, { graph }));
  await time("project, PCA", () => api.project(embedding, { method: "pca" }));
  await time("project, t-SNE", () => api.project(embedding, { method: "tsne" }));
  await time("suggestLinks, one node", () => api.suggestLinks(embedding, graph, { from: id }));
  await time("suggestLinks, every node", () => api.suggestLinks(embedding, graph, { each: true }));
  await time("suggestLinks, best of all", () => api.suggestLinks(embedding, graph));
  await time("evaluateLinks", () => api.evaluateLinks(graph));
  await time("tune", () =>
    api.tune(graph, { method: "node2vec", p: [1], q: [0.5, 2], numWalks: 1, walkLength: 10, epochs: 1 }),
  );
  for (const format of ["safetensors", "word2vec", "word2vec-binary", "csv"] as const) {
    const file = await time(`export, ${format}`, () => embedding.export(format));
    await time(`loadEmbedding, ${format}`, () => api.loadEmbedding(file));
  }
  await time("export, npz", () => embedding.export("npz"));
  return { seconds };
}

/** A stretch of a call between two changes of phase. A loop is the milliseconds of each of its tasks. */
export interface Stage {
  phase: string;
  /** The milliseconds outside any loop. */
  serial: number;
  loops: number[][];
}

/** The stages of the main calls, on the last file, in an engine that has bench/timed_team.cpp. Earlier files warm it. */
export async function timeTasks(host: Host, threads: number) {
  const api = await host.load();
  const now = () => performance.timeOrigin + performance.now();
  const loops: { start: number; end: number; tasks: number[] }[] = [];
  const channel = new BroadcastChannel("timings");
  channel.onmessage = ({ data }: { data: Float64Array }) => {
    for (let at = 0; at < data.length; at += 2 + (data[at + 1] ?? 0)) {
      const [start = 0, count = 0] = data.subarray(at, at + 2);
      const tasks = [...data.subarray(at + 2, at + 2 + count)];
      loops.push({ start, end: tasks.reduce((time, task) => time + task, start), tasks });
    }
  };
  const changes: Record<string, { phase: string; start: number }[]> = {};
  const time = async <Result>(name: string, call: (control: Package.ControlOptions) => Promise<Result>) => {
    const seen = [{ phase: "starting", start: now() }];
    changes[name] = seen;
    const onProgress = ({ phase, fraction }: Package.Progress) => {
      const current = fraction < 1 ? phase : "between and after";
      if (current !== seen.at(-1)?.phase) seen.push({ phase: current, start: now() });
    };
    const result = await call({ threads, onProgress });
    seen.push({ phase: "", start: now() });
    return result;
  };
  for (const file of host.files) {
    const graph = await time("readGraph", () => api.readGraph(file));
    await time("node2vec", (control) => api.node2vec(graph, { ...control, numWalks: 2 }));
    await time("prone", (control) => api.prone(graph, control));
    const embedding = await time("embed", (control) => api.embed(graph, control));
    await time("suggestLinks", (control) => api.suggestLinks(embedding, graph, control));
    await time("cluster", (control) => api.cluster(embedding, control));
    await time("project", (control) => api.project(embedding, { ...control, method: "tsne" }));
  }
  await new Promise((resolve) => setTimeout(resolve, 100));
  channel.close();
  const stagesOf = (seen: { phase: string; start: number }[]): Stage[] =>
    seen.slice(0, -1).map(({ phase, start }, index) => {
      const end = seen[index + 1]?.start ?? start;
      const overlaps = loops.map((loop) =>
        Math.max(0, Math.min(end, loop.end) - Math.max(start, loop.start)),
      );
      // A phase may be announced from a loop's first task, so a loop belongs to the stage that holds its middle.
      const own = loops.filter(
        (loop) => loop.start + loop.end >= 2 * start && loop.start + loop.end < 2 * end,
      );
      const serial = overlaps.reduce((left, overlap) => left - overlap, end - start);
      return { phase, serial, loops: own.map(({ tasks }) => tasks) };
    });
  return { calls: Object.fromEntries(Object.entries(changes).map(([name, seen]) => [name, stagesOf(seen)])) };
}
