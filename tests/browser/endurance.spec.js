import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { root } from "../../scripts/process.js";
import { isolationHeaders, serve } from "../../scripts/serve.js";
import {
  settlingMilliseconds,
  slackMegabytes,
  stages,
  warmUp,
  workerCount,
} from "../api/support/endurance.js";

test.skip(process.platform !== "linux", "Memory is read from /proc.");

test("200 trainings, with cancellations and bad inputs, leave memory and workers flat", async ({
  browser,
  page,
}) => {
  test.slow();
  const site = await serve(root, isolationHeaders);
  await page.goto(`${site.url}/blank.html`);
  const run = await page.evaluateHandle(async () => {
    const { session } = await import("/tests/api/support/endurance.js");
    return session(await import("/dist/index.js"));
  });
  const devtools = await browser.newBrowserCDPSession();

  /** Adds up what `measure` finds in each renderer's folder of /proc. */
  async function inRenderers(measure) {
    const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
    const renderers = processInfo.filter(({ type }) => type === "renderer");
    return renderers.reduce((sum, { id }) => sum + measure(`/proc/${id}`), 0);
  }

  async function megabytes() {
    await page.requestGC();
    return inRenderers(
      (folder) => readFileSync(`${folder}/status`, "utf8").match(/RssAnon:\s*(\d+) kB/)[1] / 1000,
    );
  }

  /** Counts the system's threads, where `page.workers()` counts what the debugger was last told. */
  const workers = () =>
    inRenderers((folder) => {
      const names = spawnSync("sh", ["-c", `cat ${folder}/task/*/comm`], { encoding: "utf8" }).stdout;
      return names.split("DedicatedWorker").length - 1;
    });

  const workersSettle = () => expect.poll(workers, { timeout: settlingMilliseconds }).toBe(workerCount);

  await run.evaluate((train, stage) => train(...stage), warmUp);
  await workersSettle();
  const before = await megabytes();
  for (const stage of stages) {
    await run.evaluate((train, stage) => train(...stage), stage);
    await workersSettle();
    await expect.poll(megabytes, { timeout: settlingMilliseconds }).toBeLessThan(before + slackMegabytes);
    console.log(`${Math.round(before)} MB after the warm-up, ${Math.round(await megabytes())} MB now`);
  }
  site.close();
});
