// Times reading, from the file to a Graph: edge lists beside pandas and SciPy, and GraphML beside networkx.

import { appendFileSync, existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { condaPrefix } from "../scripts/conda.js";
import { type Context, median, printTable, python, randomBelow, repeat } from "./context.js";
import { inNode } from "./hosts.js";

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

export async function benchReader(context: Context): Promise<void> {
  const rows = [];
  for (const workload of workloads) {
    const path = generate(context.folder, workload);
    const runs = await repeat(context.runs, async () => {
      const own = await inNode(context, { trial: "read", files: [], args: [pathToFileURL(path).href] });
      const peer = await python<{ seconds: number; size: number[] }>(context, "reader_baseline.py", [path]);
      if (`${own.size}` !== `${peer.size}`) throw new Error(`We read ${own.size}, and pandas ${peer.size}.`);
      return { own, peer };
    });
    const own = median(runs.map((run) => run.own.seconds));
    const peer = median(runs.map((run) => run.peer.seconds));
    rows.push({
      Input: workload.name,
      "`readGraph`": `${own.toFixed(2)} s`,
      "Peak memory": `${median(runs.map((run) => run.own.megabytes)).toFixed(0)} MB`,
      "pandas and SciPy": `${peer.toFixed(2)} s`,
      "Speed-up": `${(peer / own).toFixed(1)}×`,
    });
  }
  printTable(rows);
  await benchGraphml({
    ...context,
    python: join(condaPrefix("networkx", ["python=3.11", "networkx"]), "bin/python"),
  });
}

async function benchGraphml(context: Context): Promise<void> {
  const path = join(context.folder, "500k-edges.graphml");
  if (!existsSync(path)) await python(context, "graphml_baseline.py", [path], { write: true });
  const runs = await repeat(context.runs, async () => {
    const own = await inNode(context, { trial: "read", files: [], args: [pathToFileURL(path).href] });
    const peer = await python<{ seconds: number; size: number[] }>(context, "graphml_baseline.py", [path]);
    if (`${own.size}` !== `${peer.size}`) throw new Error(`We read ${own.size}, and networkx ${peer.size}.`);
    return { own: own.seconds, peer: peer.seconds };
  });
  const own = median(runs.map((run) => run.own));
  const peer = median(runs.map((run) => run.peer));
  printTable([
    {
      Input: "GraphML, 500,000 weighted edges",
      "`readGraph`": `${own.toFixed(2)} s`,
      networkx: `${peer.toFixed(2)} s`,
      "Speed-up": `${(peer / own).toFixed(1)}×`,
    },
  ]);
}
