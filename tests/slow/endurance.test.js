import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as api from "node2vec-wasm";
import { session, slackMegabytes, stages, warmUp, workerCount } from "../api/support/endurance.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

const workersIn = ({ workers }) => workers.reduce((count, worker) => count + 1 + workersIn(worker), 0);

function measure() {
  collectGarbage();
  return { workers: workersIn(process.report.getReport()), megabytes: process.memoryUsage.rss() / 1e6 };
}

test("200 trainings, with cancellations and bad inputs, leave memory and workers flat", async (t) => {
  const run = session(api);
  await run(...warmUp);
  for (let tries = 0; tries < 50 && measure().workers > workerCount; tries++) await setTimeout(200);
  const before = measure();
  for (const stage of stages) {
    await run(...stage);
    const isFlat = (now) => now.workers === workerCount && now.megabytes < before.megabytes + slackMegabytes;
    // Stopped workers go, and give back their memory, in their own time.
    for (let tries = 0; tries < 50 && !isFlat(measure()); tries++) await setTimeout(200);
    const now = measure();
    t.diagnostic(JSON.stringify({ before, now }));
    assert.ok(isFlat(now));
  }
});
