// Our F1 beside published figures, and the methods beside each other.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { classify, extend, node2vec, readGraph, readLabels } from "node2vec-wasm";
import { type Context, mean, printTable, repeat } from "./context.js";
import { inNode } from "./hosts.js";
import { score } from "./training.js";
import { namedWorkloads, smallWorkloads, type Workload } from "./workloads.js";

/** Macro-F1 from the node2vec paper, and Micro- / Macro-F1 from GraphEmbedding's README. */
const published: Record<string, string> = {
  blogcatalog: "– / 0.2581",
  ppi: "– / 0.1791",
  wikipedia: "– / 0.1552",
  wiki: "0.6757 / 0.5917",
};

type Method = "node2vec" | "deepwalk" | "line";

async function measure(context: Context, workload: Workload, method: Method = "node2vec") {
  const output = join(context.folder, "ours.txt");
  const files = [`${workload.path}.edges`];
  const runs = await repeat(context.runs, async (seed) => {
    const { seconds } = await inNode(context, {
      trial: "train",
      files,
      args: [{ ...workload.options, seed }, method],
      output,
    });
    return [seconds, ...(await score(context, output, workload))];
  });
  const column = (index: number) => mean(runs.map((run) => run[index] ?? Number.NaN));
  return {
    Time: `${column(0).toFixed(1)} s`,
    "Micro / Macro-F1": `${column(1).toFixed(3)} / ${column(2).toFixed(3)}`,
  };
}

export async function benchLiterature(context: Context): Promise<void> {
  const rows = [];
  for (const workload of await smallWorkloads(context)) {
    const scoring = { ...workload.scoring, publishedSplit: workload.name === "wiki" };
    const ours = await measure(context, { ...workload, scoring });
    rows.push({ Graph: workload.name, ...ours, Published: published[workload.name] ?? "" });
  }
  printTable(rows);

  for (const workload of await namedWorkloads(context, "wiki")) {
    const { p: _p, q: _q, ...unbiased } = workload.options;
    const directed = workload.options.directed ?? false;
    const methods: [string, Workload["options"], Method?][] = [
      ["node2vec", workload.options],
      ["node2vec, tied", { ...workload.options, tied: true }],
      ["DeepWalk", unbiased, "deepwalk"],
      ["LINE, order 1", { directed, order: 1 }, "line"],
      ["LINE, order 2", { directed, order: 2 }, "line"],
      ["LINE, both", { directed }, "line"],
    ];
    const sideBySide = [];
    for (const [name, options, method] of methods) {
      sideBySide.push({
        [`On ${workload.name}`]: name,
        ...(await measure(context, { ...workload, options }, method)),
      });
    }
    printTable(sideBySide);
  }
}

/** Hides a tenth of the nodes, adds them back, and classifies them by a model fitted on the rest. */
export async function benchExtend(context: Context): Promise<void> {
  const rows = [];
  for (const { name, path, options } of await namedWorkloads(context, "wiki")) {
    const graph = await readGraph(readFileSync(`${path}.edges`), { directed: options.directed === true });
    const labels = await readLabels(readFileSync(`${path}.labels`));
    const { directed: _, ...training } = options;
    const runs = await repeat(context.runs, async (seed) => {
      const hidden = new Set(graph.ids.filter((_id, node) => node % 10 === seed % 10));
      const edges = graph.ids.flatMap((id) =>
        graph.neighbors(id).map((next): [string, string] => [id, next.id]),
      );
      const old = await node2vec(
        edges.filter((edge) => !edge.some((id) => hidden.has(id))),
        { ...options, seed },
      );
      const split = {
        train: old.ids.filter((id) => labels.has(id)),
        test: [...hidden].filter((id) => labels.has(id)),
      };
      const result = [];
      for (const embed of [
        () => node2vec(graph, { ...training, seed }),
        () => extend(old, graph, { seed }),
      ]) {
        const start = performance.now();
        const embedding = await embed();
        result.push((performance.now() - start) / 1000, (await classify(embedding, labels, split)).microF1);
      }
      return result;
    });
    const column = (index: number) => mean(runs.map((run) => run[index] ?? Number.NaN));
    const cell = (index: number) => `${column(index).toFixed(2)} s, ${column(index + 1).toFixed(3)}`;
    rows.push({ Graph: name, "Full training: time, Micro-F1": cell(0), extend: cell(2) });
  }
  printTable(rows);
}
