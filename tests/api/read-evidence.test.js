// The reader decides by what a table's names and values show, and asks when they show too little.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { readGraph } from "node2vec-wasm";
import { asks, reads, refuses } from "./support/graph-cases.js";
import { network, ratings as numberedRatings, triples } from "./support/numbered-tables.js";
import { randomBelow } from "./support/random.js";
import { followReadings, refusal } from "./support/reading.js";

const path = ["a>b", "b>c"];
const lines = (rows, delimiter = " ") => rows.map((row) => `${row.join(delimiter)}\n`).join("");
const relates = (expected) => (graph) =>
  assert.deepEqual([graph.relationsOf("a", "b"), graph.relationsOf("c", "b")], expected);
const twoRelations = { also: relates([["knows", "likes"], ["knows"]]) };

// Relations
reads("head, relation, tail", "a knows b\nb knows c\na likes b\n", path, twoRelations);
reads("head, tail, relation", "a b knows\nb c knows\na b likes\n", path, twoRelations);
reads("relation, head, tail", "knows a b\nknows b c\nlikes a b\n", path, twoRelations);
reads("a named relation", "relation,to,from\nknows,b,a\nknows,c,b\nlikes,b,a\n", path, twoRelations);
reads(
  "triples as arrays",
  [
    ["a", "knows", "b"],
    ["b", "knows", "c"],
    ["a", "likes", "b"],
  ],
  path,
  twoRelations,
);
reads("relations in SIF", "a knows b\nb knows c\na likes b\n", path, { file: "a.sif", ...twoRelations });
reads(
  "relations in JSON",
  {
    links: [
      { source: "a", target: "b", predicate: "knows" },
      { source: "b", target: "c" },
    ],
  },
  path,
  { also: relates([["knows"], [""]]) },
);
reads("a plain graph has no relations", "a b\nb c\n", path, {
  also: (graph) => assert.deepEqual([graph.relations, graph.kinds, graph.attributes.columns], [[], [], []]),
});
asks("a type and two nodes", "1 301 412\n1 412 523\n2 523 634\n2 634 301\n", [
  ["301>412", "412>523", "523>634", "634>301"],
]);
asks("codes from zero", "5 6 0\n6 7 1\n7 8 0\n8 9 2\n9 5 1\n", [
  ["5>6", "6>7", "7>8", "8>9", "9>5"],
  ["6>7", "8>9>2", "9>5"],
]);
asks("triples that share no node", "ann likes tea\nbo likes jam\ncy hates figs\n", []);

// Two kinds of node
const ratings = ["user_id:1>item_id:1>5", "user_id:2>item_id:1>3"];
reads("typed names", "user_id:token,item_id:token,rating:float\n1,1,5\n2,1,3\n", ratings, {
  also: (graph) =>
    assert.deepEqual(
      graph.ids.map((id) => graph.kindOf(id)),
      ["user_id", "item_id", "user_id"],
    ),
});
reads("Neo4j's two id spaces", ":START_ID(User),:END_ID(Movie),:TYPE\n1,1,SAW\n", ["User:1>Movie:1"]);
reads("Neo4j's one id space", ":START_ID(User),:END_ID(User)\n1,2\n2,1\n", ["1>2"]);
reads("users and their friends", "userID\tfriendID\n1\t2\n2\t3\n", ["1>2", "2>3"]);
asks("ids of unknown kinds", "depot_id,van_id\n1,2\n2,2\n", [
  ["depot_id:1>van_id:2", "depot_id:2>van_id:2"],
  ["1>2", "2>2"],
]);
asks("ratings without a header", "1::2::3::881250949\n2::2::4::881250000\n", [
  ["source:1>target:2>3", "source:2>target:2>4"],
]);

test("two numberings of different lengths show without any header, and one numbering does too", async () => {
  const below = randomBelow(1);
  const rows = Array.from({ length: 5000 }, () => [1 + below(200), 1 + below(350), 1 + below(5)]);
  const read = (options) => readGraph(lines(rows), options);
  const [two, one] = await followReadings(await refusal(read(), /different things/), read);
  assert.deepEqual([two.nodeCount, one.nodeCount], [550, 350]);
  const trust = rows.filter(([from, to]) => from !== to).map((row) => [...row, 1.3e9 + below(1e8)]);
  assert.equal((await readGraph(lines(trust))).bipartite, false);
});

test("users and items that are numbered apart ask, however they are ordered, rated and sized", async () => {
  for (let seed = 0; seed < 60; seed++) {
    const { rows, nodes } = numberedRatings(seed, seed % 10 ? 200 : 1500);
    const text = lines(rows, "\t");
    const { readings } = await refusal(readGraph(text), /Choose a reading/);
    const { options } = readings.find((reading) => reading.options.bipartite);
    assert.equal((await readGraph(text, options)).nodeCount, nodes, `seed ${seed}`);
  }
});

test("triples of numbers ask, and the first reading has the relation in its place", async () => {
  for (const order of ["hrt", "rht", "htr"]) {
    let offered = 0;
    for (let seed = 0; seed < 30; seed++) {
      const { rows, columns } = triples(seed, 500, order);
      const { readings = [] } = await readGraph(lines(rows)).catch((error) => error);
      offered += isDeepStrictEqual(readings[0]?.options.columns, columns);
    }
    // A last column of codes from 1 shows only by going with the tails, which a few types of node may not make it do.
    assert.ok(offered >= (order === "htr" ? 22 : 30), `${order}: ${offered}`);
  }
});

test("one kind of node never asks, even with skewed degrees, loops, or its sources numbered first", async () => {
  for (let seed = 0; seed < 300; seed++) {
    const { rows, kind } = network(seed, [30, 200, 800][seed % 3]);
    // If its sources come first and nearly all are targets too, a graph has the very form of users and items.
    if (kind === "uniform, sources first" && rows.length > 2 * new Set(rows.map((row) => row[1])).size)
      continue;
    await readGraph(lines(rows)).catch((error) => assert.fail(`seed ${seed}, ${kind}: ${error}`));
  }
});

test("four columns of numbers may be triples with a time", async () => {
  const { rows, columns } = triples(1, 500, "hrt");
  const { readings } = await refusal(readGraph(lines(rows.map((row, at) => [...row, 24 * at]))), /weight/);
  assert.ok(readings.some(({ options }) => isDeepStrictEqual(options.columns, columns)));
});

// Weights, times and signs
reads("a distance", "from,to,distance_km\na,b,900\nb,c,2\n", path, { warning: /distance_km.*close/ });
reads("a distance on request", "from,to,cost\na,b,900\nb,c,1\n", ["a>b>900", "b>c"], { weighted: true });
asks(
  "relative times",
  lines([20, 40, 40, 900, 1500, 1520, 1540].map((time, at) => [..."abc".slice(at % 2, 2 + (at % 2)), time])),
  [path],
);
asks(
  "years",
  lines([1999, 2004, 1987, 2004, 2011].map((year, at) => [..."abc".slice(at % 2, 2 + (at % 2)), year])),
  [path],
);
asks("a column of signs", "# FromNodeId ToNodeId Sign\na b 1\nb c -1\n", [["a>b"], path, path]);
asks("signs beside weights", "from,to,weight,sign\na,b,2,+\nb,c,3,-\n", [
  ["a>b>2"],
  ["a>b>2", "b>c>3"],
  path,
]);
asks("negative weights", "a b 2\nb c -3\n", [["a>b>2"], ["a>b>2", "b>c>3"], path]);
asks(
  "negative weights in objects",
  [
    { source: "a", target: "b", weight: 2 },
    { source: "b", target: "c", weight: -3 },
  ],
  [["a>b>2"], ["a>b>2", "b>c>3"]],
);
asks("several weights", "source,target,calls,minutes\na,b,3,41\n", [["a>b>3"], ["a>b>41"], ["a>b"]]);
asks("several weights in JSON", '[{"from":"a","to":"b","count":3,"score":41}]', [
  ["a>b>3"],
  ["a>b>41"],
  ["a>b"],
]);
asks("thousands or decimals", "a\tb\t1,250\nb\tc\t1\n", [
  ["a>b>1250", "b>c"],
  ["a>b>1.25", "b>c"],
]);

// The table's shape
refuses("a matrix with a faulty cell", ",a,b,c\na,0,1,0\nb,1,0,#DIV/0!\nc,0,2,0\n", /not a number.*#DIV/, {
  line: 3,
});
asks("two delimiters", "a,b;c\nd,e;f\n", [
  ["a>b;c", "d>e;f"],
  ["a,b>c", "d,e>f"],
]);
reads("two delimiters, of which one gives shared nodes", "a,1;b,2\nb,2;c,3\n", ["a,1>b,2", "b,2>c,3"]);
reads("double colons", "a:1::b\nb::c\n", ["a:1>b", "b>c"]);
reads("networkx's tuples", "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", ["(0, 0)>(0, 1)", "(0, 1)>(1, 1)"]);
asks("a first row of counts", "4 6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n", [
  ["1>2", "1>3", "1>4", "2>3", "2>4", "3>4"],
]);
asks("rows of different lengths", "1 2 3\n2 3\n3 4\n", [["1>2", "1>3", "2>3", "3>4"]]);

test("a reading keeps the caller's options, and answers every question that follows from it", async () => {
  const text = "a,b;c;-1\nd,e;f;2\n";
  const error = await refusal(readGraph(text, { directed: true }), /Choose a reading/);
  for (const graph of await followReadings(error, (options) => readGraph(text, options)))
    assert.equal(graph.directed, true);
});

// KONECT's second word
reads("parallel edges", "% sym positive\na b\nb a\nb c\n", ["a>b>2", "b>c"]);
reads("one edge said twice", "% sym unweighted\na b\nb a\nb c\n", path);
reads("the latest rating", "% asym multiweighted\na b 5 20\na b 2 10\n", ["a>b>5"], { isDirected: true });
reads(
  "edges that come and go",
  "% sym dynamic\na b -1 2\nb a +1 1\nb c +1 1\nb c -1 2\nc b +1 3\n",
  ["b>c"],
  { isolated: ["a"] },
);

test("a plain edge list never needs an answer, whatever its size, order, ids and weights", async () => {
  for (let seed = 0; seed < 1500; seed++) {
    const below = randomBelow(seed);
    const pick = (items) => items[below(items.length)];
    const nodes = 2 + below(seed % 50 === 0 ? 20_000 : pick([3, 10, 40, 300]));
    const skewed = () => below(1 + below(1 + below(nodes)));
    const edge = pick([
      () => [below(nodes), below(nodes)],
      () => [skewed(), skewed()],
      () => [below(nodes), nodes + below(2 * nodes)],
      (at) => [at, at + 1],
      (at) => [0, at + 1],
      (at) => [at + 1, below(at + 1)],
    ]);
    const pairs = Array.from({ length: 1 + below(nodes * pick([1, 3])) }, (_, at) => edge(at));
    if (below(2)) pairs.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const name = pick([
      (n) => n,
      (n) => n + 1,
      (n) => 1000 + n * 37,
      (n) => `n${n}`,
      (n) => `P${String(n).padStart(5, "0")}`,
    ]);
    const weight = pick([
      undefined,
      undefined,
      () => 1,
      () => 1 + below(5),
      () => 1 + below(nodes),
      () => 1 + below(1000),
      () => (1 + below(999)) / 100,
    ]);
    const rows = pairs.map((pair) => [...pair.map(name), ...(weight ? [weight()] : [])]);
    const text = lines(rows, pick([" ", "\t", ",", ";"]));

    const context = `seed ${seed}: ${JSON.stringify(text.slice(0, 200))}`;
    const graph = await readGraph(text, { directed: true }).catch((error) =>
      assert.fail(`${context}: ${error}`),
    );
    assert.deepEqual(graph.ids, [...new Set(rows.flatMap((row) => row.slice(0, 2).map(String)))], context);
    assert.equal(graph.edgeCount, new Set(pairs.map(String)).size, context);
    assert.equal(graph.report.columns[2]?.role, weight && "weight", context);
  }
});
