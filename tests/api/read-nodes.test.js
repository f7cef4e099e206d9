import assert from "node:assert/strict";
import { test } from "node:test";
import { readGraph, readLabels, readNodes } from "node2vec-wasm";
import { followReadings, refusal } from "./support/reading.js";

const rowsOf = (table) => Object.fromEntries(table.ids.map((id) => [id, table.get(id)]));
const people = { a: { age: 31.5, team: "red", tags: ["x", "y"] }, b: { team: "Sales, North", tags: ["y"] } };
const words = { a: { features: ["x", "y"] }, b: { features: ["y"] } };

const cases = {
  "a table": ['id,age,team,tags\na,31.5,red,x|y\nb,NA,"Sales, North",y\n', people],
  "a table with decimal commas and lists": [
    "age;node;team;tags\n31,5;a;red;['x', 'y']\n;b;Sales, North;['y']\n",
    people,
  ],
  "an array of objects": [Object.entries(people).map(([id, row]) => ({ ...row, id })), people],
  JSON: [JSON.stringify(Object.entries(people).map(([id, row]) => ({ ...row, id }))), people],
  "a Map": [new Map(Object.entries(people)), people],
  "an object": [people, people],
  "an object of lists": [{ a: ["x", "y"], b: ["y"] }, words],
  pairs: ["a x\nb y\na y\na x\n", words],
  "a node and its tags": ["a x y\nb y\n", words],
  "pairs with values": [
    "node,word,count\na,x,2\na,y,-1\nb,x,3\n",
    { a: { word: { x: 2, y: -1 } }, b: { word: { x: 3 } } },
  ],
  "vectors in one field": [[{ id: "a", v: [0.5, -1] }], { a: { v: { 0: 0.5, 1: -1 } } }],
  "thousands points and a row of totals": [
    "id;n\na;1.250,25\nb;2,5\nTotal;1252,75\n",
    { a: { n: 1250.25 }, b: { n: 2.5 } },
  ],
  "codes that look like numbers": [
    "id,zip\na,02139\nb,90210\n",
    { a: { zip: "02139" }, b: { zip: "90210" } },
  ],
  "columns without names": [
    "7\t0\t1\tred\n8\t1\t0\tred\n",
    { 7: { 1: 0, 2: 1, 3: "red" }, 8: { 1: 1, 2: 0, 3: "red" } },
  ],
  "a header that only the graph's ids show": [
    "who,what\na,red\nb,red\n",
    { a: { what: "red" }, b: { what: "red" } },
    { ids: ["a", "b"] },
  ],
  "a graph's file": ['graph [ node [ id 1 club "red" ] ]', { 1: { club: "red" } }],
};
for (const [name, [input, expected, options]] of Object.entries(cases)) {
  test(`nodes: ${name}`, async () => assert.deepEqual(rowsOf(await readNodes(input, options)), expected));
}

test("a table gives its columns as arrays, in any order of rows", async () => {
  const table = (await readNodes(people)).alignedTo(["b", "z", "a"]);
  assert.deepEqual(table.column("Age").values, Float64Array.of(Number.NaN, Number.NaN, 31.5));
  assert.deepEqual(table.column("team").codes, Int32Array.of(1, -1, 0));
  assert.deepEqual(table.column("tags").offsets, Uint32Array.of(0, 1, 1, 3));
  assert.deepEqual(
    table.labels("tags"),
    new Map([
      ["b", ["y"]],
      ["a", ["x", "y"]],
    ]),
  );
  assert.throws(() => table.column("height"), /"height".*"age", "team", "tags"/);
});

test("a first row of words above words is a question", async () => {
  const read = (options) => readNodes("who,what\na,red\nb,red\n", options);
  const tables = await followReadings(await refusal(read(), /header or a node/), read);
  assert.deepEqual(
    tables.map((table) => table.ids.length),
    [2, 3],
  );
});

test("a table of nodes gives a graph its attributes, its lone nodes and its kinds", async () => {
  const nodeTable = "name,code,type,floor\nAnn,a,person,1\nBo,b,person,2\nLab,c,room,2\nHall,z,room,1\n";
  const plain = await readGraph("a c\nb c\n");
  for (const graph of [await readGraph("a c\nb c\n", { nodeTable }), await readGraph(plain, { nodeTable })]) {
    assert.deepEqual(graph.ids, ["a", "c", "b", "z"]);
    assert.deepEqual(graph.neighbors("z"), []);
    assert.deepEqual(graph.attributes.get("c"), { name: "Lab", type: "room", floor: 2 });
    assert.deepEqual(
      graph.ids.map((id) => graph.kindOf(id)),
      ["person", "room", "person", "room"],
    );
  }
  assert.deepEqual((await readGraph(plain, { nodeTable, kindColumn: "floor" })).kinds, ["1", "2"]);
  assert.deepEqual((await readGraph(plain, { nodeTable, kindColumn: "" })).kinds, []);
  await refusal(readGraph(plain, { nodeTable, kindColumn: "kind" }), /"kind".*"type"/);
  await refusal(readGraph(plain, { nodeTable: "id,age\nx,1\n" }), /none of the graph's ids/);
});

test("a table of one side's nodes finds that side", async () => {
  const graph = await readGraph("userId,movieId\n1,1\n2,1\n2,2\n", {
    nodeTable: "movieId,year\n1,1999\n2,2004\n3,2011\n",
  });
  assert.deepEqual(
    ["userId:1", "movieId:1"].map((id) => graph.attributes.get(id)),
    [{}, { year: 1999 }],
  );
  assert.equal(graph.kindOf("movieId:3"), "movieId");
});

test("labels are found by the graph's ids, and are classes and not names", async () => {
  const expected = new Map([
    ["7", ["Sales, North"]],
    ["8", ["Sales"]],
    ["9", ["Sales"]],
  ]);
  const gephi = 'Id,Label,team\n7,Ann,"Sales, North"\n8,Bo,Sales\n9,Cy,Sales\n';
  assert.deepEqual(await readLabels(gephi), expected);
  assert.deepEqual(await readLabels('"Sales, North",7\nSales,8\nSales,9\n', { ids: [7, 8, 9] }), expected);
  const names = `Id,Label\n${Array.from({ length: 30 }, (_, at) => `${at},Name ${at}\n`).join("")}`;
  const [own] = await followReadings(await refusal(readLabels(names), /names and not classes/), (options) =>
    readLabels(names, options),
  );
  assert.equal(own.size, 30);
});

test("a word among numbers is reported", async () => {
  const { warnings } = await readNodes("id,age\na,1\nb,2\nc,3\nd,old\n");
  assert.match(warnings.join(), /"age" as numbers.*"old" as missing/);
});

test("labels come from the attributes in a graph's file", async () => {
  const gml = 'graph [ node [ id 1 label "a" club "x" floor 0 ] node [ id 2 label "b" club "x" floor 1 ] ]';
  const read = (options) => readLabels(gml, options);
  const found = await followReadings(await refusal(read(), /Several attributes/), read);
  assert.deepEqual(
    found.map((labels) => labels.get("b")),
    [["x"], ["1"]],
  );
});
