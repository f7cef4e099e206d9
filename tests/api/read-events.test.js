// Event logs, several graphs and several tables.
import assert from "node:assert/strict";
import { test } from "node:test";
import { combine, embed, inspect, readGraph, readNodes } from "node2vec-wasm";
import { randomBelow } from "./support/random.js";
import { followReadings, refusal } from "./support/reading.js";
import { range } from "./support/shapes.js";

const below = randomBelow(3);
const lines = (header, count, row) => [header, ...range(count).map(row)].filter(Boolean).join("\n");
const neighbors = (graph, id) => graph.neighbors(id).map((end) => end.id);
const answers = async (read, pattern) => followReadings(await refusal(read(), pattern), read);

test("a log with several entities asks, and first offers to link them all", async () => {
  const log = lines("account,device,card,merchant,amount,time", 400, (at) => [
    at % 40,
    below(30),
    at % 40,
    below(50),
    1 + below(90) / 4,
    1.7e9 + at,
  ]);
  const [graph] = await answers((options) => readGraph(log, options), /"device", "card", "merchant"/);
  assert.deepEqual(graph.kinds, ["account", "device", "card", "merchant"]);
  assert.deepEqual([graph.bipartite, graph.weighted, graph.kindOf("card:7")], [true, true, "card"]);
  assert.deepEqual(
    graph.timesOf("account:7", "card:7"),
    range(10).map((at) => 1.7e9 + 7 + 40 * at),
  );
  const similar = await (await embed(graph, { dimensions: 8 })).mostSimilar("device:3");
  assert.ok(similar.length > 0 && similar.every(({ id }) => id.startsWith("device:")));
});

test("targets of the source's kind share it, and an empty one gives no edge", async () => {
  const graph = await readGraph("payer,payee,device\n1,2,1\n2,3,\n", {
    columns: { source: "payer", target: ["payee", "device"] },
  });
  assert.deepEqual([graph.ids, graph.bipartite], [["payer:1", "payer:2", "device:1", "payer:3"], false]);
});

test("an event is the relation, and dates of any zone are times", async () => {
  const graph = await readGraph(
    "user,event,item,time\n1,view,1,2031-02-01\n1,buy,1,2031-02-01T02:30:00.5+01:00\n2,view,1,\n2,view,2,1970-01-02 00:00\n",
  );
  assert.deepEqual(graph.relationsOf("user:1", "item:1"), ["view", "buy"]);
  const day = Date.UTC(2031, 1, 1) / 1000;
  assert.deepEqual(
    [graph.timesOf("item:1", "user:1"), graph.timesOf("user:2", "item:1")],
    [[day, day + 5400.5], []],
  );
  const objects = await readGraph([{ source: "a", target: "b", seen: new Date(5000) }], {
    columns: { time: "seen" },
  });
  assert.deepEqual(objects.timesOf("a", "b"), [5]);
  assert.equal((await readGraph("a,b\nb,c\n")).timed, false);
  await refusal(
    readGraph("from,to,at\na,b,soon\n", { columns: { time: "at" } }),
    /neither a number nor a date/,
  );
});

test("a list that starts far down is asked about, and a name with a comma is none", async () => {
  const log = `${lines("from,to", 3000, (at) => [`p${at % 50}`, `p${below(50)}`])}\nlast,p1;p2\n`;
  const [split] = await answers((options) => readGraph(log, options), /one node or a list/);
  assert.deepEqual(neighbors(split, "last"), ["p1", "p2"]);
  assert.equal((await readGraph('from,to\nRome,"Paris, Texas"\nRome,Paris\n')).nodeCount, 3);
});

test("names of two kinds over the same ids, and two numberings without a loop, are questions", async () => {
  const firms = lines("company,customer", 300, (at) => [`f${at % 60}`, `f${(at % 60) + 1 + below(9)}`]);
  const [one] = await answers((options) => readGraph(firms, options), /hold the same ids/);
  assert.equal(one.bipartite, false);
  const ratings = range(2000)
    .map(() => [1 + below(200), 1 + below(500)])
    .filter(([user, item]) => user !== item);
  const [two] = await answers((options) => readGraph(ratings.join("\n"), options), /different things/);
  assert.equal(two.bipartite, true);
});

test("a score that many rows lack is no weight, and num_nodes keeps the rows in order", async () => {
  const biogrid = await readGraph(
    lines(
      "Interactor A\tInteractor B\tSystem\tScore\tNote",
      30,
      (at) => `g${at}\tg${at + 1}\tx\t${at % 3 ? 0.5 : "-"}\ty`,
    ),
  );
  assert.deepEqual([biogrid.weighted, biogrid.edgeCount], [false, 30]);
  assert.match(biogrid.report.warnings.join(), /Ignored "Score"/);
  const data = {
    edge_index: [
      [3, 1],
      [1, 0],
    ],
    num_nodes: 5,
  };
  for (const input of [data, JSON.stringify(data)])
    assert.deepEqual((await readGraph(input)).ids, range(5).map(String));
});

const ratings = await readGraph(lines("user,film", 900, (at) => [at % 40, at % 61]));
const genres = lines("id,genre", 61, (at) => [at, `g${at % 3}`]);

test("a table that fits two kinds asks, wherever it is passed", async () => {
  const [films] = await answers(
    (options) => readGraph(ratings, { nodeTable: genres, ...options }),
    /more than one kind/,
  );
  assert.deepEqual([films.attributes.get("film:4"), films.attributes.get("user:4")], [{ genre: "g1" }, {}]);
  await answers((options) => readNodes(genres, { ids: ratings.ids, ...options }), /more than one kind/);
  await answers(
    (options) => embed(ratings, { dimensions: 8, features: genres, ...options }),
    /more than one kind/,
  );
  const named = await readGraph(ratings, { nodeTable: new File([genres], "films.csv") });
  assert.deepEqual(named.attributes.get("film:4"), { genre: "g1" });
});

test("several tables join a graph, and the report says what became of each column", async () => {
  const users = range(40).map((user) => ({
    user,
    age: user === 3 ? "unknown" : user,
    joined: new Date(user * 1e9),
    home: { town: `t${user % 4}` },
    name: `u${user}`,
  }));
  const films = lines("film,age,liked", 61, (at) => [at, at + 0.5, `${at}%`]);
  const { attributes } = await readGraph(ratings, { nodeTable: [users, films] });
  assert.deepEqual(attributes.get("film:50"), { age: 50.5, liked: 0.5 });
  assert.deepEqual(attributes.get("user:2"), { age: 2, joined: 2e6, "home.town": "t2", name: "u2" });
  const { report } = await embed(ratings, { dimensions: 8, features: [users, films], featureWeight: 0.5 });
  assert.deepEqual(
    report.features.filter(({ counted }) => !counted).map(({ name }) => name),
    ["name"],
  );
  assert.deepEqual(
    report.features.slice(0, 2).map(({ note }) => note),
    ['numbers, with 1 value such as "unknown" as missing', "dates"],
  );
});

test("combine joins by kind and id, and keeps weights, relations, times and attributes", async () => {
  const bought = await readGraph("user_id,item,count,time\n1,1,2,10\n2,1,1,20\n", {
    nodeTable: "item,price\n1,4.5\n",
  });
  const again = await readGraph("userId,item,count\n1,1,3\n");
  const follows = await readGraph("user1,user2,relation\n1,3,follows\n", { directed: true });
  const whole = await combine([bought, again, follows]);
  assert.deepEqual(
    [whole.ids, whole.kinds],
    [
      ["user_id:1", "item:1", "user_id:2", "user_id:3"],
      ["user_id", "item"],
    ],
  );
  assert.deepEqual(whole.neighbors("user_id:1"), [
    { id: "item:1", weight: 5 },
    { id: "user_id:3", weight: 1 },
  ]);
  assert.deepEqual([neighbors(whole, "item:1").length, neighbors(whole, "user_id:3")], [2, []]);
  assert.deepEqual(
    [whole.relationsOf("user_id:1", "user_id:3"), whole.timesOf("user_id:2", "item:1")],
    [["follows"], [20]],
  );
  assert.deepEqual(whole.attributes.get("item:1"), { price: 4.5 });
  await answers((options) => combine([bought, [[1, 7]]], options), /more than one kind/);
  await refusal(combine([bought, "user,city\n1,Oslo\n"]), /bipartite/);
  assert.deepEqual((await combine(["a b\n", "b c\n"])).ids, ["a", "b", "c"]);
});

const ring = await readGraph(lines("", 400, (at) => `${at >> 1} ${((at >> 1) + 1 + (at % 2)) % 200}`));

for (const [expected, about, text] of [
  ["nodes", "labels under a header", lines("node,label", 200, (at) => `${at},${at % 4}`)],
  ["nodes", "labels that are words", lines("", 200, (at) => `${at}\tteam ${at % 4}`)],
  ["nodes", "labels that look like ids", lines("", 200, (at) => `${at} ${at % 4}`)],
  ["nodes", "several labels a node", lines("", 300, (at) => `${at % 200} ${at % 7}`)],
  ["nodes", "ids in a later column", lines("who,key,age", 200, (at) => `person ${at},${at},${at + 0.5}`)],
  ["graph", "the same edges", lines("", 200, (at) => `${at} ${(at + 1) % 200}`)],
  ["graph", "other edges among the same ids", lines("", 600, (at) => `${at % 200} ${(at * 37 + 11) % 199}`)],
  [
    "graph",
    "the sorted edges of a few hubs",
    lines("", 600, (at) => `${Math.floor(at / 150)} ${20 + (at % 150)}`),
  ],
  ["graph", "other nodes", lines("", 50, (at) => `x${at},x${at + 1}`)],
  ["graph", "a header that names two ends", lines("source,target", 200, (at) => `${at},${at % 4}`)],
  ["graph", "ids with points", "0704.0001\t0705.0002\t0.5\n"],
  ["nodes,graph", "each node's manager", lines("", 200, (at) => `${at} ${(at * 37 + 11) % 200}`)],
  ["nodes,graph", "what each node bought", lines("", 600, (at) => `${at % 200},item ${at % 450}`)],
  ["vectors", "word2vec's vectors", "2 2\na 0.5 -0.25\nb 0.1 0.2\n"],
]) {
  test(`beside a graph, inspect takes a file of ${about} for ${expected}`, async () => {
    const { readings } = await inspect(text, { graph: ring });
    assert.equal([...new Set(readings.map(({ content }) => content))].join(), expected);
  });
}

test("inspect reads only the start of a long file, and names a fault", async () => {
  async function* endless() {
    for (yield "from,to\n"; ; ) yield "a,b\n".repeat(1 << 16);
  }
  const { columns, readings } = await inspect(endless());
  assert.deepEqual(
    [columns, readings[0].options.columns],
    [["from", "to"], { source: "from", target: "to" }],
  );
  assert.match((await inspect("from,to\na,b\nc,\n")).readings[0].fault, /no target/);
});

test("dates are read as people write them, and one of unknown order is not guessed in silence", async () => {
  const read = (...dates) =>
    readGraph(["from\tto\tdate", ...dates.map((date) => `a\tb\t${date}`)].join("\n"));
  const noon = Date.UTC(2031, 1, 14, 12) / 1000;
  for (const date of [
    "14/02/2031 12:00",
    "2/14/2031 12:00 PM",
    "14.02.2031 12:00:00",
    "14-Feb-2031 12:00",
    "February 14, 2031 12:00",
    "Fri, 14 Feb 2031 04:00:00 -0800 (PST)",
  ])
    assert.deepEqual((await read(date)).timesOf("a", "b"), [noon], date);
  assert.equal((await read("01/02/2031 12:00", "14/02/2031")).timesOf("a", "b")[0], noon - 13 * 86400);
  assert.match((await read("01/02/2031")).report.warnings.join(), /sure order/);
  assert.match((await readNodes("id,born\na,01/02/2031\n")).warnings.join(), /month first/);
});

test("records under any one name are a table, and records in a cell are no ids", async () => {
  const matches = [
    { home_team: "a", away_team: "b" },
    { home_team: "b", away_team: "c" },
  ];
  assert.deepEqual((await readGraph(JSON.stringify({ name: "Cup", matches }))).ids, ["a", "b", "c"]);
  await refusal(readGraph(JSON.stringify({ matches, more: matches })), /several lists of records/);
  await refusal(readGraph([{ session: 1, events: [{ item: 2 }, { item: 3 }] }]), /are records/);
  const films = [{ id: 1, genres: [{ id: 7, name: "Drama" }, { id: 9 }] }];
  for (const input of [films, JSON.stringify(films)])
    assert.deepEqual((await readNodes(input)).get(1), { genres: ["Drama", "9"] });
});

test("titles are not split into tags, rows without an id are skipped, and one table may have two kinds", async () => {
  const table = await readNodes(lines("id\ttitle", 60, (at) => `${at < 58 ? at : "\\N"}\tPage ${at} | Site`));
  assert.deepEqual([table.get(3), table.ids.length], [{ title: "Page 3 | Site" }, 58]);
  assert.match(table.warnings.join(), /has no id/);
  const { attributes } = await readGraph("user,film\nu1,f1\nu2,f1\n", {
    nodeTable: "id,age\nu1,30\nu2,40\nf1,2\n",
  });
  assert.deepEqual(
    attributes.ids.map((id) => attributes.get(id).age),
    [30, 2, 40],
  );
});

test("a column may mix lists with single values, and hold records of many keys", async () => {
  const rows = range(70).map((id) => ({
    id,
    by: id === 0 ? ["a", "b"] : "c, d",
    more: { [`k${id}`]: "x", size: 2 },
  }));
  const table = await readNodes(rows);
  assert.deepEqual(
    [table.get(0), table.get(1).by],
    [{ by: ["a", "b"], more: { "k0=x": 1, size: 2 } }, ["c, d"]],
  );
  await answers((options) => readNodes("ID,id,age\n1,a,30\n2,b,40\n", options), /could each hold the nodes/);
});

test("a first column of groups is no key, and from and to may be two numberings", async () => {
  const members = lines("sex,party,handle,age", 40, (at) => [
    "FM"[at % 2],
    `p${at % 3}`,
    at < 2 ? "NA" : `h${at}`,
    30 + at,
  ]);
  const tables = await answers((options) => readNodes(members, options), /does not look like ids/);
  assert.deepEqual(
    tables.map(({ ids }) => ids.length),
    [40, 38, 2],
  );
  const interests = lines("from,to", 2500, (at) => [1 + (at % 1000), 1 + below(41)]);
  await answers((options) => readGraph(interests, options), /different things/);
  assert.equal((await readGraph("*Arcs\n1 2 1\n2 1 1\n")).edgeCount, 2);
});

test("times that nearly ascend are asked about, a phone number is no date, and the best match has the ids", async () => {
  const log = lines("", 300, (at) => `${below(9)} ${9 + below(9)} ${at === 99 ? 5 : 1000 + 7 * at}`);
  assert.ok((await answers((options) => readGraph(log, options), /weights or times/))[0].timed);
  const calls = await readGraph("user,phone\nann,634-813-9351\nbo,634-813-9351\n");
  assert.deepEqual([calls.kinds, calls.timed], [["user", "phone"], false]);
  const codes = await readNodes("fips,iso,size\nAU,AT,1\nAS,AU,2\nFR,FR,3\n", { ids: ["AT", "AU", "FR"] });
  assert.equal(codes.get("AU").size, 2);
  assert.deepEqual((await readNodes('{"elements":[{"name":"H","mass":1}]}')).get("H"), { mass: 1 });
});
