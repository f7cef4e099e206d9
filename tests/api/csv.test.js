import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { csvTable, loadEmbedding, node2vec, readGraph, word2vec } from "node2vec-wasm";

const mark = "\uFEFF";
const quick = { dimensions: 2, epochs: 1, seed: 1 };
const textOf = async (blob) => Buffer.from(await blob.arrayBuffer()).toString();

/** Every string of up to `length` of these letters. */
const words = (letters, length) =>
  length === 0
    ? [""]
    : ["", ...words(letters, length - 1).flatMap((word) => [...letters].map((l) => word + l))];
const awkward = words(`;="' -1\nx`, 4).filter((word) => word !== "");

test("a table with more than ASCII begins with a byte-order mark, and reads back", async () => {
  const table = csvTable([
    ["source", "target"],
    ["José", "Zoë"],
  ]);
  assert.equal(table, `${mark}source,target\nJosé,Zoë\n`);
  assert.deepEqual((await readGraph(table)).ids, ["José", "Zoë"]);
  assert.equal(csvTable([["José"]], { byteOrderMark: false }), "José\n");
  assert.equal(csvTable([["id"]], { byteOrderMark: true }), `${mark}id\n`);

  const file = await (await node2vec("José Zoë", quick)).export("csv");
  assert.match(await textOf(file), /^\uFEFFid,v0,v1\nJosé,/);
  assert.deepEqual((await loadEmbedding(file)).ids, ["José", "Zoë"]);
});

test("no cell begins a formula where a spreadsheet splits at semicolons", () => {
  assert.equal(csvTable([["a", "x;=1+1"]]), `a,"x;'=1+1"\n`);
  const cells = csvTable(awkward.map((id) => ["a", id, 1])).split(/[;\n]/);
  assert.deepEqual(
    cells.filter((cell) => /^[" ]*[=-]/.test(cell)),
    [],
  );
  // With a decimal comma, the unquoted row would be the formula -1.0 + SUM(A1).
  assert.equal(csvTable([["-1", "0+SUM(A1)"]]), `-1,"0+SUM(A1)"\n`);
});

test("every guarded id loads as it was", async () => {
  const embedding = await word2vec([awkward], quick);
  assert.deepEqual((await loadEmbedding(await embedding.export("csv"))).ids, awkward);
});

test("the command line marks a table in a file, and not in a pipe", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "node2vec-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "vectors.txt"), "2 2\nAnn 1 0\nJosé 1 1\n");
  const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
  const similar = (...flags) =>
    execFileSync(process.execPath, [cli, "similar", "vectors.txt", "Ann", ...flags], {
      cwd: folder,
      encoding: "utf8",
      stdio: "pipe",
    });
  const piped = similar();
  assert.match(piped, /^\w.*\n.*José/);
  similar("--output", "near.csv");
  assert.equal(readFileSync(join(folder, "near.csv"), "utf8"), mark + piped);
});
