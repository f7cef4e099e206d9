import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { root } from "../../scripts/process.js";
import { isolationHeaders, serve } from "../../scripts/serve.js";
import { slackMegabytes, stages, warmUp, workerCount } from "../api/support/endurance.js";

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

  async function megabytes() {
    await page.requestGC();
    const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
    return processInfo
      .filter(({ type }) => type === "renderer")
      .map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+) kB/)[1] / 1000)
      .reduce((sum, size) => sum + size);
  }

  await run.evaluate((train, stage) => train(...stage), warmUp);
  const before = await megabytes();
  for (const stage of stages) {
    await run.evaluate((train, stage) => train(...stage), stage);
    // Stopped workers go, and give back their memory, in their own time.
    await expect.poll(() => page.workers().length, { timeout: 15_000 }).toBe(workerCount);
    await expect.poll(megabytes, { timeout: 15_000 }).toBeLessThan(before + slackMegabytes);
    console.log(`${Math.round(before)} MB after the warm-up, ${Math.round(await megabytes())} MB now`);
  }
  site.close();
});
