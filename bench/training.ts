// Our training beside gensim's: speed and quality from the same runs.
import { join } from "node:path";
import { type Context, mean, median, printTable, python, repeat, standardError } from "./context.js";
import { inChromium, inNode } from "./hosts.js";
import { namedWorkloads, planted, smallWorkloads, type Workload } from "./workloads.js";

interface Scores {
  microF1: number;
  macroF1: number;
}

/** Micro- and Macro-F1 on raw vectors, then on vectors of unit length. */
export async function score(
  context: Context,
  vectors: string,
  { path, scoring }: Workload,
): Promise<number[]> {
  const both = [undefined, 1].map((length) =>
    python<Scores>(context, "score.py", [vectors, `${path}.labels`], { ...scoring, length }),
  );
  return (await Promise.all(both)).flatMap(({ microF1, macroF1 }) => [microF1, macroF1]);
}

function trialOf({ path, options }: Workload, seed: number, threads = 2) {
  return {
    trial: "train" as const,
    files: [`${path}.edges`],
    args: [{ epochs: 1, ...options, seed, threads }] as [object],
  };
}

/** One run of each side, back to back, and then their scores. */
async function duel(context: Context, workload: Workload, seed: number) {
  const [output, peerOutput] = [join(context.folder, "ours.txt"), join(context.folder, "gensim.txt")];
  const peerOptions = { ...workload.options, seed, threads: 2, output: peerOutput };
  const peer = await python<{ seconds: number; megabytes: number }>(
    context,
    "gensim_baseline.py",
    [`${workload.path}.edges`],
    peerOptions,
  );
  const ours = await inNode(context, { ...trialOf(workload, seed), output });
  const result = {
    peer,
    ours,
    f1: await score(context, output, workload),
    peerF1: await score(context, peerOutput, workload),
  };
  console.error(workload.name, JSON.stringify(result));
  return result;
}

type Duel = Awaited<ReturnType<typeof duel>>;

const seconds = (runs: { seconds: number }[]) => median(runs.map((run) => run.seconds));
const speedUp = (duels: Duel[]) =>
  seconds(duels.map(({ peer }) => peer)) / seconds(duels.map(({ ours }) => ours));

/** Our mean F1, and its difference from gensim's with that difference's standard error. */
function qualityColumns(duels: Duel[]): Record<string, string> {
  const columns = ["Micro-F1", "Macro-F1", "Micro-F1, unit", "Macro-F1, unit"].map((heading, index) => {
    const ours = duels.map(({ f1 }) => f1[index] ?? Number.NaN);
    const theirs = duels.map(({ peerF1 }) => peerF1[index] ?? Number.NaN);
    const difference = mean(ours) - mean(theirs);
    const error =
      duels.length > 1 ? ` ± ${Math.hypot(standardError(ours), standardError(theirs)).toFixed(3)}` : "";
    return [
      heading,
      `${mean(ours).toFixed(3)} (${difference < 0 ? "−" : "+"}${Math.abs(difference).toFixed(3)}${error})`,
    ];
  });
  return Object.fromEntries(columns);
}

export async function benchTraining(context: Context): Promise<void> {
  await compareHosts(context, await smallWorkloads(context));
}

export async function benchPlanted(context: Context): Promise<void> {
  await compareHosts(context, [await planted(context, 100_000)]);
}

/** In Node and Chromium, and on one thread. */
async function compareHosts(context: Context, workloads: Workload[]): Promise<void> {
  const speeds = [];
  const qualities = [];
  for (const workload of workloads) {
    const runs = await repeat(context.runs, async (seed) => ({
      ...(await duel(context, workload, seed)),
      page: await inChromium(context, trialOf(workload, seed)),
      alone: await inNode(context, trialOf(workload, seed, 1)),
    }));
    const [peer = [], ours = [], page = [], alone = []] = (["peer", "ours", "page", "alone"] as const).map(
      (side) => runs.map((run) => run[side]),
    );
    const same = runs.every(
      (run) => run.ours.digest === run.page.digest && run.ours.digest === run.alone.digest,
    );
    const versus = (side: typeof ours) =>
      `${seconds(side).toFixed(2)} s, ${(seconds(peer) / seconds(side)).toFixed(1)}×`;
    const scalings = runs.map((run) => (run.alone.seconds / run.ours.seconds).toFixed(2)).sort();
    speeds.push({
      Graph: workload.name,
      gensim: `${seconds(peer).toFixed(1)} s`,
      Node: versus(ours),
      Chromium: versus(page),
      "2 threads against 1": `${(seconds(alone) / seconds(ours)).toFixed(2)}× (${scalings[0]} to ${scalings.at(-1)})`,
      "Peak MB: gensim, Node, Chromium": [peer, ours, page]
        .map((side) => Math.round(median(side.map((run) => run.megabytes))))
        .join(", "),
      "Same bits": same ? "yes" : "NO",
    });
    qualities.push({ Graph: workload.name, ...qualityColumns(runs) });
  }
  printTable(speeds);
  printTable(qualities);
}

async function compareVariants(context: Context, workloads: Workload[], variants: Workload["options"][]) {
  const rows = [];
  for (const workload of workloads) {
    for (const variant of variants) {
      const varied = { ...workload, options: { ...workload.options, ...variant } };
      const duels = await repeat(context.runs, (seed) => duel(context, varied, seed));
      rows.push({
        Graph: workload.name,
        Options: Object.entries(variant)
          .map((pair) => pair.join(" "))
          .join(", "),
        Speed: `${speedUp(duels).toFixed(1)}×`,
        ...qualityColumns(duels),
      });
    }
  }
  printTable(rows);
}

/** Away from the default dimensions and window. */
export async function benchSettings(context: Context): Promise<void> {
  const variants = [
    ...[32, 64, 100, 256].map((dimensions) => ({ dimensions })),
    ...[2, 5].map((window) => ({ window })),
  ];
  await compareVariants(context, await namedWorkloads(context, "blogcatalog", "ppi", "wikipedia"), variants);
}

/** The other architectures and objectives. */
export async function benchModes(context: Context): Promise<void> {
  const tree = { objective: "hierarchical-softmax" };
  const variants = [{ architecture: "cbow" }, tree, { architecture: "cbow", ...tree }];
  await compareVariants(context, await namedWorkloads(context, "ppi", "wiki"), variants);
}
