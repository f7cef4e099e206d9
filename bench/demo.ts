// Times the demo in Chromium, from choosing a file to a settled map, and watches its main thread.
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { chromiumOptions } from "../scripts/chromium.js";
import { root } from "../scripts/process.js";
import { isolationHeaders, serve } from "../scripts/serve.js";
import { type Context, median, printTable, repeat } from "./context.js";
import { namedWorkloads, planted } from "./workloads.js";

/** The share of t-SNE's iterations after which a map counts as usable. */
const usableShare = 0.15;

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
  for (const name of ["Save group", "Save table", "Save map", "Download", "Save the whole work"]) {
    await Promise.all([page.waitForEvent("download"), button(name).click()]);
  }
}

async function journey(url: string, path: string) {
  const browser = await chromium.launch(chromiumOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
    page.setDefaultTimeout(1_200_000);
    await page.goto(url);
    await page.getByLabel("Open a file").waitFor();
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
    await page.getByLabel("Open a file").setInputFiles(path);
    await page.getByRole("button", { name: "Train" }).click();
    await until('[aria-label="Map"]');
    const trained = (performance.now() - started) / 1000;
    // The early exaggeration is over by then, and the groups lie where they will stay.
    await page.waitForFunction(
      (share) => {
        const map = document.querySelector('[aria-label="Map"]');
        const isProjecting = map?.textContent?.includes("Projecting") && !map.querySelector(".empty");
        return (
          map?.ariaBusy === "false" || (isProjecting && (map?.querySelector("progress")?.value ?? 0) >= share)
        );
      },
      usableShare,
      { polling: 50 },
    );
    const usable = (performance.now() - started) / 1000;
    await until('[aria-label="Map"][aria-busy="false"]');
    const settled = (performance.now() - started) / 1000;
    await explore(page);
    return { trained, usable, settled, longest: Math.max(0, ...(await tasks.jsonValue())) };
  } finally {
    await browser.close();
  }
}

export async function benchDemo(context: Context): Promise<void> {
  const site = await serve(join(root, "web/dist"), isolationHeaders);
  const rows = [];
  const large = await planted(context, 100_000);
  for (const workload of [...(await namedWorkloads(context, "wiki")), large]) {
    const runs = await repeat(workload === large ? 1 : context.runs, () =>
      journey(site.url, `${workload.path}.edges`),
    );
    rows.push({
      "Graph, with the defaults": workload.name,
      "File to vectors": `${median(runs.map((run) => run.trained)).toFixed(1)} s`,
      "File to usable map": `${median(runs.map((run) => run.usable)).toFixed(1)} s`,
      "File to settled map": `${median(runs.map((run) => run.settled)).toFixed(1)} s`,
      // Browsers report no task shorter than 50 ms.
      "Longest main-thread task": `${Math.max(...runs.map((run) => run.longest)) || "under 50"} ms`,
    });
  }
  site.close();
  printTable(rows);
}
