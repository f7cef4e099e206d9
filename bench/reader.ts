// Times reading, from the file to a Graph: edge lists beside pandas and SciPy, GraphML beside networkx, and
// JavaScript values beside their text. Also times the edge-vectors command, beside writing as many bytes.

import {
  appendFileSync,
  closeSync,
  existsSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { UndirectedGraph } from "graphology";
import { embed, type GraphInput, readGraph } from "node2vec-wasm";
import { condaPrefix } from "../scripts/conda.js";
import { root } from "../scripts/process.js";
import { type Context, execute, median, printTable, python, randomBelow, repeat } from "./context.js";
import { inNode } from "./hosts.js";
import { timed } from "./trials.js";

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
  await benchEdgeLists(context);
  await benchGraphml({
    ...context,
    python: join(condaPrefix("networkx", ["python=3.11", "networkx"]), "bin/python"),
  });
  await benchValues(context);
  await benchEdgeVectors(context);
}

async function benchEdgeLists(context: Context): Promise<void> {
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

/** A million edges among 100,000 nodes. The engine is warm, and each time is the median of five calls or more. */
async function benchValues({ runs }: Context): Promise<void> {
  const time = async (input: GraphInput) => {
    await readGraph(input);
    const seconds = await repeat(
      Math.max(runs, 5),
      async () => (await timed(() => readGraph(input))).seconds,
    );
    return `${median(seconds).toFixed(2)} s`;
  };
  const edgesOf = (prefix: string) => {
    const below = randomBelow();
    const ids = Array.from({ length: 1e5 }, (_, node) => (prefix ? prefix + node : node));
    const id = () => ids[below(ids.length)] as string | number;
    return Array.from({ length: 1e6 }, () => [id(), id()] as const);
  };
  const rows = [];
  for (const prefix of ["", "user_"]) {
    const edges = edgesOf(prefix);
    const [sources, targets] = [edges.map(([source]) => source), edges.map(([, target]) => target)];
    rows.push({
      Ids: prefix ? "Strings" : "Numbers",
      Text: await time(edges.map((edge) => edge.join(" ")).join("\n")),
      "`[source, target]`": await time(edges),
      "`{ source, target }`": await time(edges.map(([source, target]) => ({ source, target }))),
      "`{ sources, targets }`": await time({ sources, targets }),
    });
  }
  printTable(rows);

  // It comes last, since collecting its garbage would slow whatever followed.
  const graph = new UndirectedGraph();
  for (const [source, target] of edgesOf("user_")) graph.mergeEdge(source, target);
  const visits = await repeat(5, () =>
    timed(async () => {
      let letters = 0;
      for (const { source, target, attributes } of graph.edgeEntries())
        letters += source.length + target.length + Number("weight" in attributes);
      return letters;
    }),
  );
  const visiting = `${median(visits.map(({ seconds }) => seconds)).toFixed(2)} s`;
  printTable([
    { Input: "graphology", "`readGraph`": await time(graph), "Visiting its edges alone": visiting },
  ]);
}

function writeBytes(path: string, length: number): void {
  const piece = new Uint8Array(1 << 22).fill(1);
  const file = openSync(path, "w");
  for (let left = length; left > 0; ) left -= writeSync(file, piece, 0, Math.min(left, piece.length));
  closeSync(file);
}

/** The whole command, on 500,000 pairs among 50,000 nodes. Neither it nor the plain write waits for the disk. */
async function benchEdgeVectors({ folder, runs }: Context): Promise<void> {
  const pairs = generate(folder, { name: "500k pairs", edges: 5e5, prefix: "", weighted: false });
  const [vectors, output] = [join(folder, "50k-nodes.safetensors"), join(folder, "edge-vectors.csv")];
  if (!existsSync(vectors)) {
    const file = await (await embed(pathToFileURL(pairs), { seed: 1 })).export("safetensors");
    writeFileSync(vectors, new Uint8Array(await file.arrayBuffer()));
  }
  const results = await repeat(runs, async () => {
    const args = [join(root, "dist/cli.js"), "edge-vectors", vectors, pairs, "-o", output];
    const command = await timed(() => execute(process.execPath, args));
    const { size } = statSync(output);
    rmSync(output);
    const write = await timed(async () => writeBytes(output, size));
    rmSync(output);
    return { size, command: command.seconds, write: write.seconds };
  });
  printTable([
    {
      Output: `${(median(results.map(({ size }) => size)) / 1e6).toFixed(0)} MB`,
      "`edge-vectors`": `${median(results.map(({ command }) => command)).toFixed(2)} s`,
      "Writing as many bytes": `${median(results.map(({ write }) => write)).toFixed(2)} s`,
    },
  ]);
}
