// Runs every ```js block of the README and the docs, and every ```sh block that uses the command line, on its own,
// as a reader who pasted it would. An ```output block that follows one is what it must print.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { communities, range } from "./support/shapes.js";

const root = fileURLToPath(new URL("../..", import.meta.url));

const edges = [
  ["source", "target"],
  ...range(100).map((node) => [node, (node + 4) % 100]),
  ...communities(100, 4, 8),
];
const laterEdges = [...edges, [100, 0], [100, 4]];
const labels = [["node", "label"], ...range(100).map((node) => [node, "abcd"[node % 4]])];

const tables = {
  "edges.csv": edges,
  "labels.csv": labels,
  "part-1.csv.gz": edges.slice(0, 200),
  "part-2.csv.gz": edges.slice(200),
  "monday.csv": edges,
  "tuesday.csv": laterEdges,
  "may.csv": edges,
  "june.csv": laterEdges,
  "wiki.edges": edges,
  "wiki.labels": labels,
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
    const text = `${rows.join("\n")}\n`;
    fs.writeFileSync(join(folder, name), name.endsWith(".gz") ? gzipSync(text) : text);
  }
  return folder;
}

const examplePattern = /^ *```(js|sh)\n(.*?)^ *```$(?:\n\n```output\n(.*?)^```$)?/gms;

const pages = [".", "docs"]
  .flatMap((folder) => fs.readdirSync(join(root, folder)).map((name) => join(folder, name)))
  .filter((page) => page.endsWith(".md"));

const examples = pages
  .flatMap((page) => {
    const text = fs.readFileSync(join(root, page), "utf8");
    return [...text.matchAll(examplePattern)].map(({ 1: language, 2: code, 3: output, index }) => ({
      place: `${page}:${text.slice(0, index).split("\n").length}`,
      language,
      code,
      output,
    }));
  })
  .filter(({ language, code }) => language === "js" || code.includes("npx node2vec-wasm "));

/** Stands in for npx, which would look for the package in a registry. */
const shellStart = `npx() { shift; "${process.execPath}" node_modules/node2vec-wasm/dist/cli.js "$@"; }`;

/** Runs an example in a folder of its own, and gives that folder and what was printed. */
async function run(t, { language, code }) {
  const cwd = makeFolder(t);
  fs.writeFileSync(join(cwd, "example.mjs"), code);
  const [program, ...args] =
    language === "js" ? [process.execPath, "example.mjs"] : ["sh", "-ec", `${shellStart}\n${code}`];
  const { stdout } = await promisify(execFile)(program, args, { cwd, timeout: 120_000 });
  return { cwd, stdout };
}

test("the README and each recipe show what they print, and the command line has examples", () => {
  const shown = (page) => examples.filter(({ place, output }) => place.includes(page) && output).length;
  assert.deepEqual([shown("README.md"), shown("recipes.md")], [1, 4]);
  assert.ok(examples.some(({ language }) => language === "sh"));
});

for (const example of examples) {
  test(`the example at ${example.place} ${example.output ? "prints what it shows" : "runs"}`, async (t) => {
    const { stdout } = await run(t, example);
    if (example.output) assert.equal(stdout, example.output);
  });
}

test("on the recipe's map, nearly every dot is beside one of its own colour", async (t) => {
  const { cwd } = await run(
    t,
    examples.find(({ code }) => code.includes("map.svg")),
  );
  const svg = fs.readFileSync(join(cwd, "map.svg"), "utf8");
  const dots = [...svg.matchAll(/cx="(.*?)" cy="(.*?)" r="8" fill="(.*?)"/g)].map(([, x, y, fill]) => ({
    x,
    y,
    fill,
  }));
  assert.equal(dots.filter(({ x, y }) => Math.abs(x) < 500 && Math.abs(y) < 500).length, 77);
  const besideOwn = dots.filter((dot) => {
    const distance = ({ x, y }) => Math.hypot(x - dot.x, y - dot.y);
    const [, nearest] = dots.toSorted((a, b) => distance(a) - distance(b));
    return nearest.fill === dot.fill;
  });
  assert.ok(besideOwn.length > 0.85 * dots.length, `${besideOwn.length}`);
});

test("every link between pages leads to a file and a heading that exist", () => {
  const anchorsOf = (page) =>
    [...fs.readFileSync(page, "utf8").matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{Letter}\d -]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) => {
    const links = [
      ...fs.readFileSync(join(root, page), "utf8").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ];
    return links.flatMap(([link, name, anchor]) => {
      const target = name ? join(root, page, "..", name) : join(root, page);
      return fs.existsSync(target) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    });
  });
  assert.deepEqual(broken, []);
});
