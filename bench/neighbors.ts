// Every node's nearest 10, found approximately, beside hnswlib on the same vectors and threads.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { embed } from "node2vec-wasm";
import { condaPrefix } from "../scripts/conda.js";
import { type Context, printTable, python } from "./context.js";
import { timed } from "./trials.js";
import { planted, smallWorkloads, type Workload } from "./workloads.js";

const top = 10;
const recall = 0.95;

/** hnswlib's M:ef_construction. On the planted graphs, only the second reaches the recall. */
const sparseSetting = "16:40";
const denseSetting = "32:200";

interface PeerRun {
  build: number;
  search: number;
  recall: number;
  setting: string;
}

/** Embeds a graph and times our search. `peer` then runs hnswlib's script, which scores our lists too. */
async function search(context: Context, { path }: Workload) {
  const threads = availableParallelism();
  const embedding = await embed(readFileSync(`${path}.edges`), { seed: 1 });
  const { ids, vectors, dimensions } = embedding;
  const before = process.cpuUsage();
  const own = await timed(() => embedding.mostSimilarBatch(ids, { top, recall, threads }));
  const { user, system } = process.cpuUsage(before);

  const rows = new Map(ids.map((id, row) => [id, row]));
  const lists = new Int32Array(ids.length * top);
  for (const [row, list] of own.result.entries()) {
    for (const [rank, { id }] of list.entries()) lists[row * top + rank] = rows.get(id) as number;
  }
  const files = [join(context.folder, "neighbors.f32"), join(context.folder, "neighbors.i32")] as const;
  writeFileSync(files[0], vectors);
  writeFileSync(files[1], lists);
  const prefix = condaPrefix("hnswlib", ["python=3.11", "hnswlib", "numpy"]);
  const peer = <Result>(options: object) =>
    python<Result & { ourRecall: number }>(
      { ...context, python: join(prefix, "bin/python") },
      "hnswlib_baseline.py",
      [...files],
      { dimensions, recall, threads, ...options },
    );
  return { seconds: own.seconds, processorSeconds: (user + system) / 1e6, peer };
}

export async function benchNeighbors(context: Context): Promise<void> {
  const rows = [];
  for (const workload of [...(await smallWorkloads(context)), await planted(context, 100_000)]) {
    const { seconds, peer } = await search(context, workload);
    const theirs = await peer<PeerRun>({ settings: `${sparseSetting},${denseSetting}` });
    rows.push({
      "Every node's nearest 10": workload.name,
      "Ours, s": seconds.toFixed(2),
      Recall: theirs.ourRecall.toFixed(3),
      "hnswlib's build + search, s": `${theirs.build.toFixed(2)} + ${theirs.search.toFixed(2)}`,
      "Its recall": theirs.recall.toFixed(3),
      "Its setting": theirs.setting,
      "Speed-up": `${((theirs.build + theirs.search) / seconds).toFixed(1)}×`,
    });
  }
  printTable(rows);
}

/** hnswlib's whole run would take many minutes, so it gets only the processor time that ours took. */
export async function benchMillionNeighbors(context: Context): Promise<void> {
  const workload = await planted(context, 1_000_000);
  const { seconds, processorSeconds, peer } = await search(context, workload);
  const { built, ourRecall } = await peer<{ built: number }>({ settings: denseSetting, processorSeconds });
  printTable([
    {
      "Every node's nearest 10": workload.name,
      "Ours, s": seconds.toFixed(1),
      "Processor time, s": processorSeconds.toFixed(1),
      Recall: ourRecall.toFixed(3),
      "hnswlib's index, built in that time": `${(100 * built).toFixed(0)}%`,
    },
  ]);
}
