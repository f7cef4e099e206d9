// randomWalks().batches() beside a numba walker, each on one thread.
import { type Context, median, printTable, python, repeat } from "./context.js";
import { inNode } from "./hosts.js";
import { planted, smallWorkloads } from "./workloads.js";

const biases = [1 / 16, 1, 16];
const corners = biases.flatMap((p) => biases.map((q) => ({ p, q })));

export async function benchWalks(context: Context): Promise<void> {
  const rows = [];
  for (const { name, path, options } of [
    ...(await smallWorkloads(context)),
    await planted(context, 100_000),
  ]) {
    if (options.directed) continue;
    const files = [`${path}.edges`];
    const numWalks = name.startsWith("planted, 100000") ? 1 : 10;
    const own = { p: 1, q: 1, ...options, numWalks };
    const settings = [own, ...[{ p: 0.5, q: 0.5 }, ...corners].map((bias) => ({ ...bias, numWalks }))];
    const runs = await repeat(context.runs, async () => {
      const peer = await python<{ seconds: number; steps: number }>(context, "gensim_baseline.py", files, {
        ...own,
        walksOnly: true,
      });
      const { rates } = await inNode(context, { trial: "walk", files, args: [settings] });
      return [peer.steps / peer.seconds, ...rates];
    });
    const [peer = 0, ours = 0, mild = 0, ...others] = [0, ...settings].map((_, index) =>
      median(runs.map((rates) => rates[index] ?? 0)),
    );
    const slowest = Math.min(...others);
    const { p, q } = corners[others.indexOf(slowest)] ?? {};
    rows.push({
      Graph: name,
      "numba, million steps a second": (peer / 1e6).toFixed(1),
      Ours: `${(ours / 1e6).toFixed(1)}, ${(ours / peer).toFixed(1)}×`,
      "Slowest against p = q = 0.5": `${(mild / slowest).toFixed(1)}× at p ${p}, q ${q}`,
    });
  }
  printTable(rows);
}
