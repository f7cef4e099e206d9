// Times the demo in Chromium, from choosing a file to a settled map, and watches its main thread.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { chromiumOptions } from "../scripts/chromium.js";
import { root } from "../scripts/process.js";
import { isolationHeaders, serve } from "../scripts/serve.js";

interface Context {
  python: string;
  folder: string;
  runs: number;
  /** A folder with wiki.edges. Without one, a generated graph of the same size stands in. */
  graphs: string | undefined;
}

function planted({ python, folder }: Context, nodes: number, edges: number, communities: number): string {
  const prefix = join(folder, `demo-${nodes}`);
  const flags = Object.entries({ nodes, edges, communities }).map(([name, value]) => `--${name}=${value}`);
  if (!existsSync(`${prefix}.labels`))
    execFileSync(python, [join(root, "bench/python/planted_graph.py"), prefix, ...flags]);
  return `${prefix}.edges`;
}

/** Does what a user would do with a map: search, walk, zoom, lasso, colour and save. */
async function explore(page: Page): Promise<void> {
  const button = (name: string) => page.getByRole("button", { name });
  await page.getByLabel("Find a node").fill("12");
  await page.keyboard.press("Enter");
  await page.getByText("Most similar").waitFor();
  await page.getByLabel("Show sample walks").check();
  await button("Zoom in").click();
  await page.getByLabel("Colour by").selectOption("Degree");
  await button("Lasso").click();
  await page.getByRole("application").hover({ position: { x: 20, y: 20 } });
  await page.mouse.down();
  await page.mouse.move(900, 150, { steps: 20 });
  await page.mouse.move(800, 600, { steps: 20 });
  await page.mouse.up();
  for (const name of ["Save group", "Save table", "Save map", "Download"]) {
    await Promise.all([page.waitForEvent("download"), button(name).click()]);
  }
}

async function journey(url: string, path: string) {
  const browser = await chromium.launch(chromiumOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
    page.setDefaultTimeout(1_200_000);
    await page.goto(url);
    await page.getByLabel("Edge list").waitFor();
    const tasks = await page.evaluateHandle(() => {
      const durations: number[] = [];
      new PerformanceObserver((list) =>
        durations.push(...list.getEntries().map((task) => task.duration)),
      ).observe({ type: "longtask" });
      return durations;
    });
    // Playwright's own waits look only twice a second.
    const until = (selector: string) =>
      page.waitForFunction((wanted) => document.querySelector(wanted), selector, { polling: 50 });
    const started = performance.now();
    await page.getByLabel("Edge list").setInputFiles(path);
    await page.getByRole("button", { name: "Train" }).click();
    await until('[aria-label="Map"]');
    const trained = (performance.now() - started) / 1000;
    await until('[aria-label="Map"][aria-busy="false"]');
    const settled = (performance.now() - started) / 1000;
    await explore(page);
    return { trained, settled, longest: Math.max(0, ...(await tasks.jsonValue())) };
  } finally {
    await browser.close();
  }
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

export async function benchDemo(context: Context): Promise<void> {
  mkdirSync(context.folder, { recursive: true });
  const small = context.graphs
    ? { name: "wiki", path: join(context.graphs, "wiki.edges") }
    : { name: "2,405 generated nodes", path: planted(context, 2405, 17_981, 17) };
  const workloads = [
    { ...small, runs: context.runs },
    { name: "100,000 generated nodes, one run", path: planted(context, 100_000, 1_000_000, 50), runs: 1 },
  ];
  const site = await serve(join(root, "web/dist"), isolationHeaders);
  console.log(
    "| Graph, with the defaults | File to vectors | File to settled map | Longest main-thread task |",
  );
  console.log("| --- | --- | --- | --- |");
  try {
    for (const { name, path, runs } of workloads) {
      const results = [];
      for (let run = 0; run < runs; run++) results.push(await journey(site.url, path));
      const trained = median(results.map((result) => result.trained)).toFixed(1);
      const settled = median(results.map((result) => result.settled)).toFixed(1);
      // Browsers report no task shorter than 50 ms.
      const longest = Math.max(...results.map((result) => result.longest)) || "under 50";
      console.log(`| ${name} | ${trained} s | ${settled} s | ${longest} ms |`);
    }
  } finally {
    site.close();
  }
}
