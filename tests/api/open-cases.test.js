// Every file in tests/fixtures/open-cases gives the right result, or a question that has it among its readings.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { loadEmbedding, readGraph, readLabels, readNodes } from "node2vec-wasm";
import { followReadings } from "./support/reading.js";

const file = (name) =>
  new File([readFileSync(new URL(`../fixtures/open-cases/${name}`, import.meta.url))], name);
const { ids } = await readGraph(file("ring.csv"));

const nodes = (input, options) => readNodes(input, { ids, ...options });
const labels = (input, options) => readLabels(input, { ids, ...options });
const row = (id) => (table) => table.get(id);
const size = (graph) => [graph.nodeCount, graph.edgeCount];
const idsOf = (result) => result.ids;
const heaviest = (graph) =>
  Math.max(...graph.ids.flatMap((id) => graph.neighbors(id).map(({ weight }) => weight)));
const asks = true;

for (const [name, read, summary, expected, isQuestion] of [
  ["triplets.csv", nodes, row(1), { feature_id: { 3: 1, 4: 1, 5: 1, 6: 1 } }],
  ["packed-vector.tsv", nodes, row(0), { feature: { ...[0, 1, 1, 0, 0, 0] }, label: 0 }],
  ["packed-vector-numpy.csv", nodes, row(0), { embedding: { ...[0.24, 0.54, 0.37] } }],
  ["null-in-list.parquet", readNodes, row("a"), { x: { 0: 0.5, 2: 0.25 } }],
  ["lists-by-id.json", nodes, (table) => [table.ids.length, table.columns[0].categories.length], [8, 7]],
  ["tag-log.csv", nodes, (table) => table.get(1).tag, ["calm", "loud", "odd"]],
  ["typed-tokens.item", nodes, (table) => table.columns[0].categories, ["Jazz", "Folk", "Punk", "Opera"]],
  ["prices.csv", nodes, row(0), { price: 6.5 }],
  ["thousands-points.csv", nodes, (table) => [...table.columns[0].values], [52000.5, 61000, 48000.25, 75500]],
  ["id-before-name.csv", readNodes, idsOf, ["QA1", "QB2", "QC3", "QD4", "QE5"]],
  ["unnamed-last-columns.csv", nodes, row(3), { kind: "beach", 2: 0.9, 3: 4 }],
  ["labels-missing.csv", labels, (found) => [...found.keys()], ["0", "2", "4", "6", "7"]],
  ["people.psv", labels, (found) => found.get("0"), ["baker"], asks],
  ["class-last.content", labels, (found) => [...found.values()].join(""), "01201201"],
  [
    "nodes-set-index-rank.parquet",
    nodes,
    (table) => [0, 1, 2, 3].map((id) => table.get(id).team),
    ["red", "blue", "red", "blue"],
  ],
  ["vectors-set-index.parquet", loadEmbedding, idsOf, ["1", "2", "3"]],
  [
    "vectors-no-ids.csv",
    loadEmbedding,
    (vectors) => [vectors.ids, vectors.dimensions],
    [["0", "1", "2"], 3],
    asks,
  ],
  ["payments.csv", readGraph, size, [8, 12], asks],
  ["mail-log.csv", readGraph, size, [5, 8]],
  ["list-neighbors.parquet", readGraph, size, [4, 4]],
  ["records-origin.json", readGraph, size, [4, 4]],
  ["edges.jsonl", readGraph, size, [4, 4]],
  ["records-ratings.json", readGraph, size, [6, 6]],
  [
    "decimal-ids.parquet",
    readGraph,
    idsOf,
    ["1234567890123456789", "1234567890123456790", "1234567890123456791", "7"],
  ],
  ["binary-ids.parquet", readGraph, idsOf, ["8001", "8101", "8201", "0202"]],
  ["words.parquet", readGraph, (graph) => graph.report.rows, 5],
  [
    "years.parquet",
    readGraph,
    (graph) => [graph.weighted, graph.timesOf("ann", "bo")],
    [false, [2017]],
    asks,
  ],
  ["adjacency.parquet", readGraph, size, [5, 6]],
  ["ledger.xlsx", readGraph, (graph) => graph.report.sheet, "Contacts", asks],
  [
    "counted-duplicates.xlsx",
    readGraph,
    (graph) => [graph.report.sheet, heaviest(graph)],
    ["Edges", 3],
    asks,
  ],
  ["nodexl.xlsx", readGraph, (graph) => graph.attributes.get("di"), { Team: "blue" }],
  ["chart-sheet.xlsx", readGraph, size, [3, 2]],
  ["no-cell-refs.xlsx", readGraph, size, [3, 2]],
  [
    "nx-type.gexf",
    readGraph,
    (graph) => [graph.directed, graph.edgeCount, graph.relations],
    [true, 4, ["follows", "blocks"]],
  ],
  ["dynamic-weight.gexf", readGraph, (graph) => graph.neighbors("b").map(({ weight }) => weight), [5, 7]],
  ["multi.graphml", readGraph, heaviest, 3],
  ["latin1.graphml", readGraph, idsOf, ["José", "b"]],
  ["gephi-mixed.gml", readGraph, (graph) => [graph.edgeCount, graph.neighbors("c")[0].id], [3, "b"]],
  ["entities.gml", readGraph, idsOf, ["José", "Müller é"]],
  ["entities.net", readGraph, idsOf, ['Dwayne "Rock" J', "Kočevje"]],
  ["backslash.net", readGraph, idsOf, ['Dwayne "Rock" J', "bo"]],
  [
    "lists.gml",
    readGraph,
    (graph) => graph.ids.map((id) => graph.attributes.get(id).tags),
    [["go", "sql"], ["sql"], ["rust", "sql"]],
  ],
  ["unordered.net", readGraph, idsOf, ["ann", "bo", "cy"]],
  ["project.paj", readGraph, size, [4, 3]],
  ["cycle.graph", readGraph, size, [8, 8]],
]) {
  test(name, async () => {
    const again = (options) => read(file(name), options);
    const results = isQuestion
      ? await followReadings(await again().catch((error) => error), again)
      : [await again()];
    const found = results.map(summary);
    assert.ok(
      found.some((each) => isDeepStrictEqual(each, expected)),
      JSON.stringify(found),
    );
  });
}
