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

interface PeerRun {
  build: number;
  search: number;
  recall: number;
  setting: string;
  ourRecall: number;
}

/** `settings` are hnswlib's M:ef_construction, of which the quickest counts. */
async function race(context: Context, { name, path }: Workload, settings: string[]) {
  const threads = availableParallelism();
  const embedding = await embed(readFileSync(`${path}.edges`), { seed: 1 });
  const { ids, vectors, dimensions } = embedding;
  const own = await timed(() => embedding.mostSimilarBatch(ids, { top, recall, threads }));

  const rows = new Map(ids.map((id, row) => [id, row]));
  const lists = new Int32Array(ids.length * top);
  for (const [row, list] of own.result.entries()) {
    for (const [rank, { id }] of list.entries()) lists[row * top + rank] = rows.get(id) as number;
  }
  const files = [join(context.folder, "neighbors.f32"), join(context.folder, "neighbors.i32")] as const;
  writeFileSync(files[0], vectors);
  writeFileSync(files[1], lists);
  const peer = await python<PeerRun>(
    { ...context, python: join(condaPrefix("hnswlib", ["python=3.11", "hnswlib", "numpy"]), "bin/python") },
    "hnswlib_baseline.py",
    [...files],
    { dimensions, recall, threads, settings: settings.join(",") },
  );
  return {
    "Every node's nearest 10": name,
    "Ours, s": own.seconds.toFixed(2),
    Recall: peer.ourRecall.toFixed(3),
    "hnswlib's build + search, s": `${peer.build.toFixed(2)} + ${peer.search.toFixed(2)}`,
    "Its recall": peer.recall.toFixed(3),
    "Its setting": peer.setting,
    "Speed-up": `${((peer.build + peer.search) / own.seconds).toFixed(1)}×`,
  };
}

export async function benchNeighbors(context: Context): Promise<void> {
  const rows = [];
  for (const workload of [...(await smallWorkloads(context)), await planted(context, 100_000)])
    rows.push(await race(context, workload, ["12:24", "16:40", "16:100", "32:64"]));
  printTable(rows);
}

/** One build takes minutes, so hnswlib gets only the setting that is quickest at 100,000 nodes. */
export async function benchMillionNeighbors(context: Context): Promise<void> {
  printTable([await race(context, await planted(context, 1_000_000), ["16:40"])]);
}
