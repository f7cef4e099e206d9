// Runs every ```js block of the README and the docs, on its own, as a reader who pasted it would.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { communities, range } from "./support/shapes.js";

const root = fileURLToPath(new URL("../..", import.meta.url));

const tables = {
  "edges.csv": [
    ["source", "target"],
    ...range(100).map((node) => [node, (node + 4) % 100]),
    ...communities(100, 4, 8),
  ],
  "labels.csv": [["node", "label"], ...range(100).map((node) => [node, "abcd"[node % 4]])],
  "ratings.csv": [
    ["userId", "movieId", "rating"],
    ...range(300).map((row) => [1 + (row % 30), 1 + ((row + 3 * Math.floor(row / 30)) % 40), 1 + (row % 5)]),
  ],
};

/** A folder with the tables, where the package and its development dependencies can be imported. */
function makeFolder(t) {
  const parent = fs.mkdtempSync(join(tmpdir(), "node2vec-docs-"));
  t.after(() => fs.rmSync(parent, { recursive: true }));
  const folder = join(parent, "example");
  fs.mkdirSync(join(folder, "node_modules"), { recursive: true });
  fs.symlinkSync(join(root, "node_modules"), join(parent, "node_modules"), "junction");
  fs.symlinkSync(root, join(folder, "node_modules/node2vec-wasm"), "junction");
  for (const [name, rows] of Object.entries(tables)) {
    fs.writeFileSync(join(folder, name), `${rows.join("\n")}\n`);
  }
  return folder;
}

const examples = [".", "docs"]
  .flatMap((folder) => fs.readdirSync(join(root, folder)).map((name) => join(folder, name)))
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) => {
    const text = fs.readFileSync(join(root, page), "utf8");
    return [...text.matchAll(/^ *```js\n(.*?)^ *```$/gms)].map(({ 1: code, index }) => ({
      place: `${page}:${text.slice(0, index).split("\n").length}`,
      code,
    }));
  });

test("the docs have examples", () => assert.ok(examples.length > 0));

for (const { place, code } of examples) {
  test(`the example at ${place} runs`, async (t) => {
    const cwd = makeFolder(t);
    fs.writeFileSync(join(cwd, "example.mjs"), code);
    await promisify(execFile)(process.execPath, ["example.mjs"], { cwd, timeout: 120_000 });
  });
}
