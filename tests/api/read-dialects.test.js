// A random graph, written in a random dialect, reads back as a slow and obvious model says it should.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { readGraph, readLabels } from "node2vec-wasm";
import { randomBelow } from "./support/random.js";
import { assertGraph } from "./support/reading.js";

function dice(seed) {
  const below = randomBelow(seed);
  const pick = (items) => items[below(items.length)];
  const shuffled = (items) =>
    items
      .map((item) => [below(1000), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  return { below, pick, shuffled, maybe: () => below(2) === 0 };
}

const plainIds = [
  (n) => `${n}`,
  (n) => `${n * 99_991}`,
  (n) => `0${n}`,
  (n) => `ENSP0000${n}`,
  (n) => `é東${n}`,
];
const awkwardIds = [(n) => `New York ${n}`, (n) => `Li, A${n}`, (n) => `"${n}" x;y`, (n) => `a|${n}`];

function randomTable({ below, pick, maybe }, rowCount) {
  const delimiter = pick([",", ";", "\t", " ", "|"]);
  const header = maybe();
  const name = pick(header ? [...plainIds, ...awkwardIds] : plainIds);
  const nodes = 2 + below(rowCount);
  const end = pick(["\n", "\r\n", "\r"]);
  const quoteAll = below(4) === 0;
  const gap = delimiter + (maybe() && delimiter !== "\t" ? " " : "");
  const quoted = (text) =>
    quoteAll || text.includes(delimiter) || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
  const write = (rows) => {
    const lines = rows.flatMap((row) => [
      row.map(quoted).join(gap),
      ...(below(9) === 0 ? [pick(["", "# a note, really"])] : []),
    ]);
    const text =
      pick(["", "\uFEFF"]) + pick(["", `% made by a script${end}`]) + lines.join(end) + pick(["", end]);
    return below(4) === 0 ? gzipSync(text) : text.includes(end) ? text : text + end;
  };
  return { delimiter, header, id: () => name(below(nodes)), write };
}

function mergedEdges(rows, { directed, repeats }, weighted) {
  const totals = new Map();
  for (const [source, target, weight] of rows) {
    const key = JSON.stringify([source, target]);
    totals.set(key, (totals.get(key) ?? 0) + (weighted ? weight : 1));
  }
  return [...totals].flatMap(([key, total]) => {
    const [source, target] = JSON.parse(key);
    const back = directed || source === target ? 0 : (totals.get(JSON.stringify([target, source])) ?? 0);
    if (back > 0 && source > target) return [];
    return [[source, target, repeats === "sum" ? total + back : weighted ? Math.max(total, back) : 1]];
  });
}

test("edge lists read back", async () => {
  for (let seed = 0; seed < 600; seed++) {
    const random = dice(seed);
    const count = seed % 200 === 199 ? 20_000 : 2 + random.below(30);
    const { delimiter, header, id, write } = randomTable(random, count);
    const weighted = random.maybe();
    const options = { directed: random.maybe(), repeats: random.pick(["merge", "sum"]) };
    const rows = Array.from({ length: count }, () => [id(), id(), (1 + random.below(40)) / 4]);
    const mark = delimiter !== "," && random.maybe() ? "," : ".";
    const names = random.pick([
      ["source", "target", "weight", "note"],
      ["From", "To", "Score", "Colour"],
    ]);
    let order = weighted ? [0, 1, 2] : [0, 1];
    if (header) order = random.shuffled(random.maybe() ? [...order, 3] : order);
    const cells = rows.map(([source, target, weight]) => [
      source,
      target,
      `${weight}`.replace(".", mark),
      "x y",
    ]);
    const input = write(
      [...(header ? [names] : []), ...cells].map((row) => order.map((column) => row[column])),
    );

    const context = `seed ${seed}: ${JSON.stringify(String(Buffer.isBuffer(input) ? gunzipSync(input) : input).slice(0, 300))}`;
    const graph = await readGraph(input, options).catch((error) => assert.fail(`${context}: ${error}`));
    assertGraph(graph, { edges: mergedEdges(rows, options, weighted), directed: options.directed }, context);
    assert.deepEqual(graph.ids, [...new Set(rows.flatMap((row) => row.slice(0, 2)))], context);
  }
});

test("labels read back", async () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = dice(seed);
    const { header, id, write } = randomTable(random, 20);
    const rows = Array.from({ length: 2 + random.below(20) }, () => [
      id(),
      random.pick(["red", "blue", "3", "7"]),
    ]);
    const order = header ? random.shuffled([0, 1]) : [0, 1];
    const input = write(
      [...(header ? [["node", "label"]] : []), ...rows].map((row) => order.map((column) => row[column])),
    );
    const expected = new Map();
    for (const [node, label] of rows)
      expected.set(node, [...new Set([...(expected.get(node) ?? []), label])]);
    const context = `seed ${seed}: ${JSON.stringify(String(Buffer.isBuffer(input) ? gunzipSync(input) : input).slice(0, 300))}`;
    assert.deepEqual(await readLabels(input).catch((error) => error.message), expected, context);
  }
});
