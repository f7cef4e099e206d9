import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { prone, readGraph, suggestLinks } from "node2vec-wasm";
import { communities, text } from "../api/support/shapes.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const megabytes = () => process.memoryUsage.rss() / 1e6;

/** Longer than an engine is left idle before it is stopped. */
const idleMilliseconds = 4500;

async function askTwice() {
  const graph = await readGraph(text(communities(300_000, 100, 6)));
  const embedding = await prone(graph, { seed: 1 });
  const phases = [];
  const first = await suggestLinks(embedding, graph, { from: graph.ids[0] });
  await setTimeout(idleMilliseconds);
  const onProgress = ({ phase }) => phases.push(phase);
  assert.deepEqual(await suggestLinks(embedding, graph, { from: graph.ids[0], onProgress }), first);
  assert.ok(phases.length > 0 && !phases.includes("fitting"));
  collectGarbage();
  return megabytes();
}

test("the fit of a large graph outlasts idleness, and goes with its graph and vectors", async () => {
  const whileKept = await askTwice();
  // The vectors themselves are 150 MB, and the engine's copies over 230 MB.
  for (let tries = 0; megabytes() > whileKept - 350; tries++) {
    assert.ok(tries < 30, `${megabytes()} MB are left of ${whileKept}`);
    collectGarbage();
    await setTimeout(1000);
  }
});
