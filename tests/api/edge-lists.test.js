// Every file in tests/fixtures/edge-lists gives the result that expected.json states for it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readGraph } from "node2vec-wasm";
import { assertGraph, refusal } from "./support/reading.js";

const folder = new URL("../fixtures/edge-lists/", import.meta.url);
const expectations = JSON.parse(readFileSync(new URL("expected.json", folder), "utf8"));
const encodings = { "windows-1252.csv": "windows-1252", "utf-16.txt": "utf-16le" };

for (const [name, expected] of Object.entries(expectations)) {
  test(name, async () => {
    const file = new File([readFileSync(new URL(name, folder))], name);
    const options = { ...expected.options };
    if (expected.error) {
      const error = await refusal(readGraph(file, options), new RegExp(expected.error, "i"));
      assert.equal(error.line, expected.line);
      return;
    }
    if (expected.orError) {
      await refusal(readGraph(file, options), new RegExp(expected.orError, "i"));
      options.encoding = encodings[name];
    }
    const graph = await readGraph(file, options);
    assertGraph(graph, expected);
    if (expected.warning) assert.match(graph.report.warnings.join(), new RegExp(expected.warning, "i"));
    else assert.deepEqual(graph.report.warnings, []);
  });
}
