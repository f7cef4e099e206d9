// What every section of the benchmark shares.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { root } from "../scripts/process.js";

export interface Context {
  /** An interpreter that has the peers and the scorer's packages. */
  python: string;
  /** For generated graphs and results. It is inside the checkout, so that a browser can be served it. */
  folder: string;
  runs: number;
  /** For the methods that take many seconds, where a section races quick ones too. */
  slowRuns: number;
  /** A folder of NAME.edges and NAME.labels files. Without it, sections generate their graphs. */
  graphs: string | undefined;
}

export const execute = promisify(execFile);

/** Runs a script of bench/python, with options as flags, and returns the JSON that it prints, if any. */
export async function python<Result>(
  context: Context,
  script: string,
  args: string[],
  options: object = {},
  { threaded = false } = {},
): Promise<Result> {
  const flags = Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return value === true ? [flag] : value === false || value === undefined ? [] : [`${flag}=${value}`];
  });
  const { stdout } = await execute(context.python, [join(root, "bench/python", script), ...args, ...flags], {
    // gensim runs a thread of its own on each core, which a threaded BLAS would compete with.
    env: threaded ? process.env : { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" },
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(stdout || "null");
}

/** Calls `measure` for each run in turn, and collects the results. */
export async function repeat<Result>(
  runs: number,
  measure: (run: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let run = 1; run <= runs; run++) results.push(await measure(run));
  return results;
}

/** A seeded source of whole numbers below a bound. */
export function randomBelow(seed = 1): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
}

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}

export function standardError(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/** Prints a Markdown table whose headings are the rows' keys. */
export function printTable(rows: Record<string, string | number>[]): void {
  const headings = Object.keys(rows[0] ?? {});
  const lines = [headings, headings.map(() => "---"), ...rows.map(Object.values)];
  console.log(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}
