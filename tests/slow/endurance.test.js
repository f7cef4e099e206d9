import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as api from "node2vec-wasm";
import {
  session,
  settlingMilliseconds,
  slackMegabytes,
  stages,
  warmUp,
  workerCount,
} from "../api/support/endurance.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

const workersIn = ({ workers }) => workers.reduce((count, worker) => count + 1 + workersIn(worker), 0);

function measure() {
  collectGarbage();
  return { workers: workersIn(process.report.getReport()), megabytes: process.memoryUsage.rss() / 1e6 };
}

/** The first measurement that is as it should be, or the last if time runs out. */
async function settled(isSettled) {
  const end = performance.now() + settlingMilliseconds;
  for (;;) {
    const now = measure();
    if (isSettled(now) || performance.now() > end) return now;
    await setTimeout(200);
  }
}

test("200 trainings, with cancellations and bad inputs, leave memory and workers flat", async (t) => {
  const run = session(api);
  await run(...warmUp);
  const before = await settled((now) => now.workers === workerCount);
  const isFlat = (now) => now.workers === workerCount && now.megabytes < before.megabytes + slackMegabytes;
  for (const stage of stages) {
    await run(...stage);
    const now = await settled(isFlat);
    t.diagnostic(JSON.stringify({ before, now }));
    assert.ok(isFlat(now));
  }
});
