// Times reading an edge list, from the file to a Graph, beside pandas and SciPy.
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../scripts/process.js";
import { type Context, median, randomBelow } from "./context.js";

const workloads = [
  { name: "1M numeric edges", edges: 1e6, prefix: "", weighted: false },
  { name: "10M numeric edges", edges: 1e7, prefix: "", weighted: false },
  { name: "10M edges, text ids", edges: 1e7, prefix: "user_", weighted: false },
  { name: "10M weighted edges", edges: 1e7, prefix: "", weighted: true },
];

/** Uniformly random edges among a tenth as many nodes, which is the worst case for caches. */
function generate(folder: string, { name, edges, prefix, weighted }: (typeof workloads)[number]): string {
  const path = join(folder, `${name.replace(/\W+/g, "-")}.txt`);
  if (existsSync(path)) return path;
  const below = randomBelow();
  const id = () => prefix + below(edges / 10);
  const line = () => `${id()} ${id()}${weighted ? ` ${(1 + below(999)) / 100}` : ""}\n`;
  const partial = `${path}.partial`;
  writeFileSync(partial, "");
  for (let done = 0; done < edges; done += 1e4)
    appendFileSync(partial, Array.from({ length: 1e4 }, line).join(""));
  renameSync(partial, path);
  return path;
}

// Each run has a process of its own, so it pays for starting the engine and its peak memory is its own.
const ours = `
import { readGraph } from "node2vec-wasm";
const start = performance.now();
const { nodeCount, edgeCount, report } = await readGraph(new URL(process.argv[1]));
const seconds = (performance.now() - start) / 1000;
console.log([seconds, nodeCount, 2 * edgeCount - report.selfLoops, process.resourceUsage().maxRSS / 1000].join(" "));`;

function measure(command: string, args: string[]) {
  const output = execFileSync(command, args, { cwd: root, encoding: "utf8" });
  const [seconds = 0, nodes, entries, megabytes = 0] = output.split(" ").map(Number);
  return { seconds, size: `${nodes} nodes and ${entries} entries`, megabytes };
}

export async function benchReader(context: Context): Promise<void> {
  console.log("| Input | `readGraph` | Peak memory | pandas and SciPy | Speed-up |");
  console.log("| --- | --- | --- | --- | --- |");
  for (const workload of workloads) {
    const path = generate(context.folder, workload);
    const runs = Array.from({ length: context.runs }, () => {
      const own = measure(process.execPath, ["--input-type=module", "-e", ours, pathToFileURL(path).href]);
      const peer = measure(context.python, [join(root, "bench/python/reader_baseline.py"), path]);
      if (own.size !== peer.size) throw new Error(`We read ${own.size}, and pandas ${peer.size}.`);
      return { own, peer };
    });
    const own = median(runs.map((run) => run.own.seconds));
    const peer = median(runs.map((run) => run.peer.seconds));
    const memory = median(runs.map((run) => run.own.megabytes)).toFixed(0);
    console.log(
      `| ${workload.name} | ${own.toFixed(2)} s | ${memory} MB | ${peer.toFixed(2)} s | ${(peer / own).toFixed(1)}× |`,
    );
  }
}
