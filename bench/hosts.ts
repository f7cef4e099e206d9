// Runs a trial in a fresh Node process or a fresh Chromium, and adds its peak memory.
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";
import { chromiumOptions } from "../scripts/chromium.js";
import { root } from "../scripts/process.js";
import { isolationHeaders, serve } from "../scripts/serve.js";
import { type Context, execute } from "./context.js";
import type * as Trials from "./trials.js";

type Name = Exclude<keyof typeof Trials, "timed">;
type Measured<Trial extends Name> = Awaited<ReturnType<(typeof Trials)[Trial]>> & { megabytes: number };

export interface Run<Trial extends Name> {
  trial: Trial;
  files: string[];
  args: Parameters<(typeof Trials)[Trial]> extends [unknown, ...infer Rest] ? Rest : never;
  /** Where Node stores the vectors. */
  output?: string;
}

/** The trials as JavaScript, and their path from the checkout. */
function compileTrials({ folder }: Context): string {
  const outfile = join(folder, "trials.js");
  buildSync({ entryPoints: [join(root, "bench/trials.ts")], outfile, format: "esm" });
  return relative(root, outfile);
}

const nodeScript = `
import { readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
const { trials, trial, files, args, output } = JSON.parse(process.argv[1]);
const save = output && ((file) => writeFile(output, file.stream()));
const host = { load: () => import("node2vec-wasm"), files: files.map((path) => readFileSync(path)), save };
const result = await (await import("./" + trials))[trial](host, ...args);
console.log(JSON.stringify({ ...result, megabytes: process.resourceUsage().maxRSS * 1024 / 1e6 }));`;

export async function inNode<Trial extends Name>(
  context: Context,
  run: Run<Trial>,
): Promise<Measured<Trial>> {
  const job = JSON.stringify({ ...run, trials: compileTrials(context) });
  const { stdout } = await execute(process.execPath, ["--input-type=module", "-e", nodeScript, job], {
    cwd: root,
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(stdout);
}

export async function inChromium<Trial extends Name>(
  context: Context,
  run: Run<Trial>,
): Promise<Measured<Trial>> {
  const urls = run.files.map((path, index) => {
    const link = join(context.folder, `served-${index}`);
    rmSync(link, { force: true });
    symlinkSync(resolve(path), link);
    return `/${relative(root, link)}`;
  });
  const site = await serve(root, isolationHeaders);
  const browser = await chromium.launch(chromiumOptions);
  try {
    const page = await browser.newPage();
    await page.goto(`${site.url}/blank.html`);
    // A browser that has just been launched is still busy starting its own processes.
    await page.waitForTimeout(1500);
    const result: Measured<Trial> = await page.evaluate(`(async () => {
      const files = await Promise.all(${JSON.stringify(urls)}.map(async (url) => (await fetch(url)).bytes()));
      const trials = await import("/${compileTrials(context)}");
      return trials.${run.trial}({ load: () => import("/dist/index.js"), files }, ...${JSON.stringify(run.args)});
    })()`);
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    const renderers = processInfo.filter(({ type }) => type === "renderer");
    return { ...result, megabytes: Math.max(...renderers.map(({ id }) => peakMegabytes(id))) };
  } finally {
    await browser.close();
    site.close();
  }
}

/** Only Linux tells another process's peak. */
function peakMegabytes(pid: number): number {
  if (process.platform !== "linux") return Number.NaN;
  return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024) / 1e6;
}
