// Predicts the gain from more threads than this machine has, from the time that each parallel task takes.
// It leaves out what threads cost each other: waking, shared caches and the memory's bandwidth.
import { runPackage } from "../scripts/process.js";
import { type Context, printTable } from "./context.js";
import { inNode } from "./hosts.js";
import type { Stage } from "./trials.js";
import { planted } from "./workloads.js";

const threadCounts = [2, 8, 16];
const graphSizes = [5000, 100_000];
/** A stage gets a row of its own if it would take this share of its call on the most threads. */
const leastListedShare = 0.05;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** When a loop ends, if each task goes to the first thread that is free. */
function loopTime(tasks: number[], threads: number): number {
  const ends = new Array<number>(threads).fill(0);
  for (const task of tasks) {
    const earliest = Math.min(...ends);
    ends[ends.indexOf(earliest)] = earliest + task;
  }
  return Math.max(...ends);
}

/** The milliseconds that these stages would take. */
function predict(stages: Stage[], threads: number): number {
  return sum(stages.map(({ serial, loops }) => serial + sum(loops.map((tasks) => loopTime(tasks, threads)))));
}

function rowOf(name: string, stages: Stage[]) {
  const total = predict(stages, 1);
  const loops = stages.flatMap((stage) => stage.loops);
  const share = (milliseconds: number) => `${((100 * milliseconds) / total).toFixed(1)}%`;
  const gains = threadCounts.map((threads) => [threads, `${(total / predict(stages, threads)).toFixed(1)}×`]);
  return {
    Stage: name,
    "One thread": `${Math.round(total)} ms`,
    Serial: share(sum(stages.map(({ serial }) => serial))),
    "Longest tasks": share(sum(loops.map((tasks) => tasks.reduce((a, b) => Math.max(a, b), 0)))),
    ...Object.fromEntries(gains.map(([threads, gain]) => [`${threads} threads`, gain])),
  };
}

export async function benchThreads(context: Context): Promise<void> {
  const most = Math.max(...threadCounts);
  const warmUp = await planted(context, 4000);
  runPackage("tsx", ["scripts/build.ts", "timed"]);
  try {
    for (const nodes of graphSizes) {
      const { name, path } = await planted(context, nodes);
      const { calls } = await inNode(context, {
        trial: "timeTasks",
        files: [`${warmUp.path}.edges`, `${path}.edges`],
        args: [most],
      });
      const rows = Object.entries(calls).flatMap(([call, stages]) => {
        const phases = [...new Set(stages.map(({ phase }) => phase))]
          .map((phase) => ({ phase, parts: stages.filter((stage) => stage.phase === phase) }))
          .filter(({ parts }) => predict(parts, most) >= leastListedShare * predict(stages, most));
        return [rowOf(call, stages), ...phases.map(({ phase, parts }) => rowOf(`${call}: ${phase}`, parts))];
      });
      console.log(`${name}\n`);
      printTable(rows);
    }
  } finally {
    runPackage("tsx", ["scripts/build.ts"]);
  }
}
