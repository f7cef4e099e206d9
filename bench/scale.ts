// The smallest and the largest jobs, and every call in between.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/process.js";
import { type Context, execute, median, printTable, repeat } from "./context.js";
import { inChromium, inNode } from "./hosts.js";
import { scoreAtOneLength } from "./methods.js";
import { planted } from "./workloads.js";

const hosts = { Node: inNode, Chromium: inChromium };

export async function benchStart(context: Context): Promise<void> {
  const files = [`${(await planted(context, 100, { communities: 4 })).path}.edges`];
  const rows = [];
  for (const [Host, run] of Object.entries(hosts)) {
    const runs = await repeat(context.runs, () => run(context, { trial: "firstCall", files, args: [] }));
    rows.push({
      Host,
      "100 nodes, import to result": `${Math.round(1000 * median(runs.map((one) => one.seconds)))} ms`,
    });
  }
  printTable(rows);
}

/** `node2vec` takes minutes here, so it runs in Node only. One node in fifty is scored. */
export async function benchMillion(context: Context): Promise<void> {
  const { path } = await planted(context, 1_000_000);
  const output = join(context.folder, "million.txt");
  const rows = [];
  for (const [Host, Method] of [
    ["Node", "embed"],
    ["Chromium", "embed"],
    ["Node", "node2vec"],
  ] as const) {
    const { seconds, megabytes } = await hosts[Host](context, {
      trial: "train",
      files: [`${path}.edges`],
      args: [{ threads: 2, seed: 1 }, Method, 50],
      output,
    });
    const { microF1 } = Host === "Node" ? await scoreAtOneLength(context, output, path) : { microF1: "" };
    rows.push({
      Host,
      Method,
      Time: `${seconds.toFixed(1)} s`,
      "Peak MB": Math.round(megabytes),
      "Micro-F1": microF1,
    });
  }
  printTable(rows);
}

const sizes = [5000, 50_000];
const otherGraph = { communities: 20, mixing: 0.4, seed: 7 };

function printTimes(columns: Map<string, Record<string, number>>): void {
  const names = Object.keys([...columns.values()][0] ?? {});
  const cells = (name: string) =>
    [...columns].map(([heading, times]) => [heading, Math.round(1000 * (times[name] ?? 0))]);
  printTable(names.map((name) => ({ Milliseconds: name, ...Object.fromEntries(cells(name)) })));
}

/** Each public call, at one size and at ten times that. */
export async function benchCalls(context: Context): Promise<void> {
  const columns = new Map<string, Record<string, number>>();
  for (const [host, run] of Object.entries(hosts)) {
    for (const nodes of sizes) {
      const { path } = await planted(context, nodes, otherGraph);
      const files = [`${path}.edges`, `${path}.labels`];
      const { seconds } = await run(context, { trial: "everyCall", files, args: [{ numWalks: 2 }] });
      columns.set(`${host}, ${nodes.toLocaleString("en")}`, seconds);
    }
  }
  printTimes(columns);
}

/** Each command, likewise, with the start of Node. */
export async function benchCommands(context: Context): Promise<void> {
  const columns = new Map<string, Record<string, number>>();
  const vectors = join(context.folder, "vectors.safetensors");
  const walks = join(context.folder, "walks.txt");
  const grown = join(context.folder, "grown.edges");
  const scratch = join(context.folder, "scratch.txt");
  for (const nodes of sizes) {
    const { path } = await planted(context, nodes, otherGraph);
    const edges = `${path}.edges`;
    const joined = Array.from({ length: nodes / 20 }, (_, node) => `${nodes + node} ${20 * node}\n`);
    writeFileSync(grown, readFileSync(edges, "utf8") + joined.join(""));
    const brief = ["--num-walks=1", "--walk-length=20", "--epochs=1"];
    const commands = [
      ["inspect", edges],
      ["embed", edges, "--output", vectors],
      ["walks", edges, "--num-walks=1", "--output", walks],
      ["word2vec", walks, "--epochs=1", "--output", scratch],
      ["update", vectors, grown, "--output", scratch],
      ["extend", vectors, grown, "--output", scratch],
      ["align", vectors, vectors, "--output", scratch],
      ["convert", vectors, "--output", scratch],
      ["edge-vectors", vectors, edges, "--output", join(context.folder, "scratch.csv")],
      ["similar", vectors, "1"],
      ["classify", vectors, `${path}.labels`],
      ["cluster", vectors],
      ["project", vectors],
      ["suggest-links", vectors, edges],
      ["evaluate-links", edges],
      ["tune", edges, "--p=1", "--q=0.5,2", ...brief],
    ];
    const seconds: Record<string, number> = {};
    for (const args of commands) {
      const start = performance.now();
      await execute(process.execPath, [join(root, "dist/cli.js"), ...args], { maxBuffer: 1e9 });
      seconds[args[0] ?? ""] = (performance.now() - start) / 1000;
    }
    columns.set(`${nodes.toLocaleString("en")} nodes`, seconds);
  }
  printTimes(columns);
}
