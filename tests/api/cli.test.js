import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, beforeEach, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import * as api from "node2vec-wasm";

const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const root = fs.mkdtempSync(join(tmpdir(), "cli-"));
after(() => {
  process.chdir(tmpdir());
  fs.rmSync(root, { recursive: true });
});

/** Two rings of 20 nodes, each node linked to its four next, and one edge between the rings. */
const nodes = Array.from({ length: 40 }, (_, node) => node);
const ringOf = (node) => Math.floor(node / 20);
const pairs = nodes.flatMap((node) =>
  [1, 2, 3, 4].map((step) => [node, 20 * ringOf(node) + ((node + step) % 20)]),
);
const edges = `source,target\n${pairs.join("\n")}\n0,20\n`;
const labels = `node,label\n${nodes
  .slice(1)
  .map((node) => `${node},ring${ringOf(node)}\n`)
  .join("")}`;
const options = { dimensions: 8, walkLength: 20, epochs: 5, seed: 1 };
const flags = "--dimensions 8 --walk-length 20 --epochs 5 --seed 1";
/** Far more work than any test would wait for. */
const endless = "--num-walks 1000000 --epochs 1000";
const embedding = await api.embed(edges, options);
const vectors = await (await embedding.export("word2vec")).text();

beforeEach(() => {
  process.chdir(fs.mkdtempSync(join(root, "case-")));
  fs.writeFileSync("edges.csv", edges);
  fs.writeFileSync("labels.csv", labels);
  fs.writeFileSync("vectors.txt", vectors);
});

const read = (path) => fs.readFileSync(path, "utf8");
const attempt = (line, more) =>
  spawnSync(process.execPath, [cli, ...line.split(" ")], { encoding: "utf8", timeout: 60_000, ...more });

function run(line, more) {
  const { status, stdout, stderr } = attempt(line, more);
  assert.equal(status, 0, stderr);
  return stdout;
}

function assertRefused(line, status, message, more) {
  const result = attempt(line, more);
  assert.deepEqual([result.status, result.stdout], [status, ""], line);
  assert.match(result.stderr.replace(/^(Read|Warning:) .*\n/gm, ""), /^node2vec-wasm: .*\n$/);
  assert.match(result.stderr, message);
}

const rowsOf = (csv) =>
  csv
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
const textOf = async (made) => (await (await made).export("word2vec")).text();

test("embed writes what the API gives, from a file or from gzip on standard input", () => {
  const { stdout, stderr } = attempt(`embed edges.csv --output out.txt ${flags}`);
  assert.equal(read("out.txt"), vectors);
  assert.equal(stdout, "");
  assert.match(
    stderr,
    /^Read 40 nodes and 161 undirected edges\.\n.*\nWrote 40 vectors of 8 dimensions to out\.txt\.\n$/,
  );
  assert.equal(run(`embed ${flags}`, { input: gzipSync(edges) }), vectors);
  assert.equal(attempt(`embed - --quiet ${flags}`, { input: edges }).stderr, "");
});

test("flags are options in kebab case, with negative numbers and negated switches", async () => {
  run(`embed edges.csv -o out.safetensors ${flags} --negative-exponent -0.5 --q=2 --no-tied --directed true`);
  const loaded = await api.loadEmbedding(fs.readFileSync("out.safetensors"));
  const expected = await api.embed(edges, { ...options, negativeExponent: -0.5, q: 2, directed: true });
  assert.deepEqual([loaded.report.options, loaded.vectors], [expected.report.options, expected.vectors]);
});

test("--method reaches every method, and each refuses the others' flags", async () => {
  assert.equal(run(`embed edges.csv --method node2vec ${flags}`), await textOf(api.node2vec(edges, options)));
  assert.equal(run("embed edges.csv --method prone --seed 1"), await textOf(api.prone(edges, { seed: 1 })));
  assert.equal(run(`embed edges.csv --method deepwalk ${flags}`), await textOf(api.deepwalk(edges, options)));
  assert.equal(
    run("embed edges.csv --method line --order 1 --dimensions 8 --seed 1"),
    await textOf(api.line(edges, { order: 1, dimensions: 8, seed: 1 })),
  );
  assertRefused("embed edges.csv --method deepwalk --q 2", 2, /--q .*deepwalk/);
  assertRefused("embed edges.csv --order 2", 2, /--order .*embed/);
});

test("the output's extension picks the format", async () => {
  for (const [format, { extensions }] of Object.entries(api.exportFormats)) {
    run(`convert vectors.txt -o out${extensions.at(-1)}`);
    const expected = await (await api.loadEmbedding(vectors)).export(format);
    assert.deepEqual(fs.readFileSync(`out${extensions.at(-1)}`), Buffer.from(await expected.arrayBuffer()));
  }
  run("convert out.csv -o OUT.TSV.gz");
  assert.equal(String(gunzipSync(fs.readFileSync("OUT.metadata.tsv.gz"))), read("out.metadata.tsv"));
  assert.equal(run("convert out.bin --output-format csv"), read("out.csv"));
});

test("a mistyped command line gets one line that names the flag, and status 2", () => {
  for (const [line, message] of [
    ["embd edges.csv", /Did you mean embed\?/],
    ["embed edges.csv --walk_length 5", /--walk_length.*Did you mean --walk-length\?/],
    ["embed edges.csv --workers 2", /Did you mean --threads\?/],
    ["embed edges.csv -output x.txt", /Did you mean --output\?/],
    ["embed edges.csv --p -1", /--p must be a number .*"-1"/],
    ["embed edges.csv --num-walks=", /--num-walks must be a whole number/],
    ["embed edges.csv --output --directed", /--output needs a value/],
    ["embed edges.csv --format csv", /--output-format/],
    ["embed edges.csv out.txt", /"out.txt" is one too many.*--output/],
    ["embed edges.csv --tied --objective hierarchical-softmax", /--tied/],
    ["classify vectors.txt labels.csv --train 1,2 --splits 3", /--train and --test .* --splits/],
    ["similar vectors.txt", /ID is missing/],
    ["classify - -", /Only one file/],
  ]) {
    assertRefused(line, 2, message);
  }
});

test("a fault in a file names the file and the line, and options as flags", () => {
  assertRefused("embed missing.csv", 1, /Cannot read missing\.csv: no such file/);
  assertRefused("inspect -", 1, /standard input: Line 3.*-2/, {
    input: "source,target,weight\na,b,1\nb,c,-2\n",
  });
  assertRefused("convert -", 1, /--vectors-header/, { input: "gene,0,1\na,0.5,0.25\n" });
  assertRefused("inspect - --columns a,b", 1, /--columns .*"comment"/, { input: "from,to,comment\n1,2,x\n" });
  assertRefused("similar vectors.txt top", 1, /no node "top"/);
});

test("an ambiguous file's readings are flags that a shell can take as they are", () => {
  fs.writeFileSync("two.csv", "from,to,it's $(calls),minutes\na,b,3,41\nb,c,-1,7\n");
  const inspect = (flags) =>
    spawnSync("sh", ["-c", `"$0" "$1" inspect two.csv --json ${flags}`, process.execPath, cli], {
      encoding: "utf8",
    });
  const offered = inspect("").stderr.match(/(?<= {4})--.*?(?= \(\d\)|$)/gm);
  const weights = offered.map(
    (flags) => JSON.parse(inspect(flags).stdout).columns.find(({ role }) => role === "weight")?.name,
  );
  assert.deepEqual(new Set(weights), new Set(["it's $(calls)", "minutes", undefined]));
});

test("--node-table gives the graph its kinds and attributes", () => {
  fs.writeFileSync("rooms.csv", "id;floor\n0;1\n1;2\nhall;2\n");
  const { nodeCount, kinds } = JSON.parse(
    run("inspect edges.csv --node-table rooms.csv --kind-column floor --json"),
  );
  assert.deepEqual([nodeCount, kinds], [41, ["1", "2", ""]]);
});

test("the output's path, its format and the ids are checked before training", () => {
  fs.mkdirSync("folder");
  fs.symlinkSync("edges.csv", "link.csv");
  fs.writeFileSync("cities.csv", "source,target\nNew York,Paris\nParis,Rome\n");
  assertRefused(`embed edges.csv ${endless} -o nowhere/out.txt`, 1, /Cannot write nowhere.out\.txt: no such/);
  assertRefused(`embed edges.csv ${endless} -o folder`, 1, /it is a folder/);
  assertRefused(`embed edges.csv ${endless} -o out.parquet`, 2, /\.safetensors.*--output-format/);
  assertRefused(`embed cities.csv ${endless} -o out.txt`, 1, /white space.*"New York".*csv/);
  assertRefused(`embed edges.csv ${endless} -o link.csv`, 2, /it is an input/);
  assertRefused(`embed ${endless} -o edges.csv`, 2, /it is an input/, { stdio: [fs.openSync("edges.csv")] });
  assertRefused(`tune edges.csv --labels labels.csv ${endless} -o labels.csv`, 2, /it is an input/);
  assert.deepEqual([read("edges.csv"), read("labels.csv")], [edges, labels]);
  assert.deepEqual(
    fs.readdirSync(".").filter((name) => /^out|tmp$/.test(name)),
    [],
  );
});

test("a link is written through, a file keeps its permissions, and /dev/stdout is appended to", () => {
  fs.writeFileSync("private.txt", "old", { mode: 0o600 });
  for (const target of ["private.txt", "new.txt"]) {
    fs.symlinkSync(target, `to-${target}`);
    run(`convert vectors.txt -o to-${target}`);
    assert.deepEqual([read(target), fs.readlinkSync(`to-${target}`)], [vectors, target]);
  }
  assert.equal(fs.statSync("private.txt").mode & 0o777, 0o600);
  fs.writeFileSync("log", "before\n");
  run("convert vectors.txt -o /dev/stdout", { stdio: ["pipe", fs.openSync("log", "a"), "pipe"] });
  assert.equal(read("log"), `before\n${vectors}`);
  assert.equal(run("convert vectors.txt -o /dev/null"), "");
});

test("Ctrl-C in the middle of a write leaves the old file, and nothing else", async () => {
  fs.writeFileSync("walks.txt", "old");
  const before = fs.readdirSync(".");
  const child = spawn(process.execPath, [
    cli,
    "walks",
    "edges.csv",
    "--num-walks=1000000",
    "-o",
    "walks.txt",
  ]);
  const isBegun = (name) => !before.includes(name) && fs.statSync(name, { throwIfNoEntry: false })?.size > 0;
  while (child.exitCode === null && !fs.readdirSync(".").some(isBegun)) await setTimeout(5);
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "close"), [null, "SIGINT"]);
  assert.deepEqual([read("walks.txt"), fs.readdirSync(".")], ["old", before]);
});

test("a reader that stops early, as head does, ends the command quietly", async () => {
  const child = spawn(process.execPath, [cli, "walks", "edges.csv", "--num-walks=1000000", "--quiet"]);
  const said = child.stderr.toArray();
  await once(child.stdout, "data");
  child.stdout.destroy();
  assert.deepEqual([await once(child, "close"), await said], [[0, null], []]);
});

const hasScript = spawnSync("script", ["--version"]).status === 0;
test("a terminal gets a progress bar, columns, and no raw control character", { skip: !hasScript }, () => {
  const onTerminal = (line) => {
    const env = { ...process.env, TERM: "xterm", NODE: process.execPath, CLI: cli };
    return spawnSync("script", ["-qec", `"$NODE" "$CLI" ${line}`, "/dev/null"], { env, encoding: "utf8" })
      .stdout;
  };
  assert.match(onTerminal(`embed edges.csv -o out.txt ${flags}`), /training +[█░]+ +\d+%/);
  assert.match(onTerminal(`embed edges.csv ${endless}`), /--output vectors\.txt/);
  fs.writeFileSync("odd.csv", "source,target\na,b\x1b[31m\nb\x1b[31m,c\n");
  fs.writeFileSync("odd.txt", "2 2\na 1 0\nb\x1b[31m 1 0\n");
  for (const line of [
    "inspect odd.csv",
    "walks odd.csv",
    "similar odd.txt a",
    "similar odd.txt z",
    "convert odd.txt -o /dev/tty",
  ]) {
    const shown = onTerminal(`${line} --quiet`);
    assert.ok(shown.includes("b\\u001b[31m") && !shown.includes("\x1b"), line);
  }
  assert.match(onTerminal("similar odd.txt a"), /query +id +similarity/);
});

test("inspect gives the reader's report", async () => {
  const { report } = await api.readGraph(edges, { directed: true });
  assert.deepEqual(JSON.parse(run("inspect edges.csv --directed --json")), {
    nodeCount: 40,
    edgeCount: 161,
    ...report,
  });
  assert.match(run("inspect edges.csv"), /^Nodes +40\nEdges +161\n.*\[source\] +\[target\]/s);
});

test("walks writes the API's walks, and word2vec trains on them", async () => {
  const walks = [];
  for await (const walk of api.randomWalks(edges, { walkLength: 9, q: 2, seed: 1 })) walks.push(walk);
  const lines = run("walks edges.csv --walk-length 9 --q 2 --seed 1");
  assert.equal(lines, walks.map((walk) => `${walk.join(" ")}\n`).join(""));
  const expected = await textOf(api.word2vec(walks, { dimensions: 8, seed: 1 }));
  assert.equal(run("word2vec --dimensions 8 --seed 1", { input: lines }), expected);
  assertRefused("word2vec", 1, /--delimiter/, { input: lines.replaceAll(" ", ",") });
});

test("ids with spaces and formulas pass through walks as CSV", async () => {
  fs.writeFileSync("odd.csv", 'source,target\nNew York,=1+1\n=1+1,"a,b"\n');
  assertRefused("walks odd.csv", 1, /"New York".*csv/);
  run("walks odd.csv -o walks.csv");
  assert.doesNotMatch(read("walks.csv"), /(^|,)=/m);
  const { ids } = await api.loadEmbedding(run("word2vec walks.csv --output-format csv --dimensions 2"));
  assert.deepEqual(ids.toSorted(), ["=1+1", "New York", "a,b"]);
});

test("extend keeps the old rows and adds the new nodes", () => {
  const lines = run("extend vectors.txt - --seed 1", { input: `${edges}new,3\nnew,4\n` }).split("\n");
  assert.deepEqual(lines.slice(0, 41), ["41 8", ...vectors.split("\n").slice(1, 41)]);
  assert.match(lines[41], /^new /);
});

test("a repeated flag adds to its list or is refused, and is never dropped", () => {
  const links = (more) => rowsOf(run(`suggest-links vectors.txt edges.csv --top 1 ${more}`)).slice(1);
  const sources = links("--from 3 --from 25,7").map(([source]) => source);
  assert.deepEqual(sources, ["3", "25", "7"]);
  assert.equal(links("--from 3 --among 12 --among 13 --exclude 12 --exclude nobody --top 1")[0][1], "13");
  assertRefused("suggest-links vectors.txt edges.csv --top 1 --top 2", 2, /--top is given twice/);
  assertRefused("inspect edges.csv --header --no-header", 2, /--header is given twice/);
  assertRefused("inspect edges.csv --columns 0,1 --columns 1,0", 2, /--columns is given twice/);
});

test("similar --each lists every node's nearest, in tables of many pieces", () => {
  const ids = Array.from({ length: 5001 }, (_, node) => (node < 5000 ? `n${node}` : "né"));
  const input = `5001 2\n${ids.map((id, node) => `${id} ${Math.cos(node)} ${Math.sin(node)}\n`).join("")}`;
  run("similar - --each --top 2 --recall 0.9 -o each.csv", { input });
  run("similar - --each --top 2 --recall 0.9 -o each.json", { input });
  const records = JSON.parse(read("each.json"));
  assert.deepEqual(
    records.map(({ query }) => query),
    ids.flatMap((id) => [id, id]),
  );
  assert.equal(
    read("each.csv"),
    `\uFEFFquery,id,similarity\n${records.map((record) => `${Object.values(record)}\n`).join("")}`,
  );
  assertRefused("similar vectors.txt 3 --each", 2, /takes no ids/);
});

test("similar takes ids together, and cluster takes a graph", async () => {
  const [expected] = await embedding.mostSimilar({ like: [3, 9], unlike: [25] });
  const [, first] = rowsOf(run("similar vectors.txt 3 9 --together --unlike 25"));
  assert.deepEqual(first.slice(0, 2), ["3 + 9", expected.id]);
  assertRefused("similar vectors.txt 3 --unlike 25", 2, /needs --together/);
  const { stderr } = attempt("cluster vectors.txt --graph edges.csv --clusters 2 --seed 1");
  assert.match(stderr, /modularity of 0\.494/);
  assertRefused("cluster vectors.txt --directed", 2, /needs --graph/);
});

test("suggest-links serves every node or a newcomer, and evaluate-links leads with the ranking", () => {
  const [header, ...rows] = rowsOf(run("suggest-links vectors.txt edges.csv --each --top 2 --reasons 1"));
  assert.deepEqual([header.slice(1), rows.length], [["target", "score", "reason1"], 80]);
  const [, [source, target]] = rowsOf(run("suggest-links vectors.txt edges.csv --like 24,26"));
  assert.deepEqual([source, ringOf(target)], ["", 1]);

  fs.writeFileSync("hidden.csv", "source,target\n1,2\n25,27\n3,nobody\n");
  const { stdout, stderr } = attempt(`evaluate-links edges.csv --hidden hidden.csv ${flags}`);
  assert.match(stdout, /^ +Recall@10 +NDCG@10\nsuggest-links +1\.0000 ± 0\.0000.*over 4 nodes.*AUC/s);
  assert.match(stderr, /Left out 1 hidden edge/);
});

test("the commands that use vectors give what the API gives", async () => {
  const near = (text, value) => assert.ok(Math.abs(Number(text) - value) < 1e-5, `${text}`);
  const [heading, ...similar] = rowsOf(run("similar vectors.txt 3 --top 4 --exclude 4,2"));
  const nearest = await embedding.mostSimilar(3, { top: 4, exclude: [4, 2] });
  assert.deepEqual(heading, ["query", "id", "similarity"]);
  assert.deepEqual(
    similar.map(([, id]) => id),
    nearest.map(({ id }) => id),
  );
  near(similar[0][2], nearest[0].similarity);
  assert.deepEqual(JSON.parse(run("similar - -1 --json", { input: "2 2\n-1 1 0\n-2 1 0\n" })), [
    { query: "-1", id: "-2", similarity: 1 },
  ]);

  const links = await api.suggestLinks(embedding, edges, { from: 3, top: 2 });
  const suggested = rowsOf(run("suggest-links vectors.txt edges.csv --from 3 --top 2")).slice(1);
  assert.deepEqual(
    suggested.map(([, target]) => target),
    links.map(({ target }) => target),
  );

  const { assignments } = await api.cluster(embedding, { clusters: 2, seed: 1 });
  const clusters = rowsOf(run("cluster vectors.txt --clusters 2 --seed 1")).slice(1);
  assert.deepEqual(
    clusters,
    embedding.ids.map((id, node) => [id, String(assignments[node])]),
  );

  const points = await api.project(embedding, { normalize: true, seed: 1 });
  const placed = rowsOf(run("project vectors.txt --normalize --seed 1"))
    .slice(1)
    .flatMap((row) => row.slice(1));
  for (const [at, value] of points.entries()) near(placed[at], value);

  const [, ...features] = rowsOf(
    run("edge-vectors vectors.txt - --operator l1", { input: "source,target,label\n7,30,0\n30,7,1\n" }),
  );
  assert.deepEqual(
    features.map((row) => row.slice(0, 2)),
    [
      ["7", "30"],
      ["30", "7"],
    ],
  );
  assert.deepEqual(Float32Array.from(features[0].slice(2)), embedding.edgeVector(7, 30, "l1"));
});

test("edge-vectors gives edgeVector's values for every operator", () => {
  const { ids } = embedding;
  const input = ids.flatMap((source) => ids.map((target) => `${source} ${target}\n`)).join("");
  for (const operator of ["average", "hadamard", "l1", "l2"]) {
    const [, ...rows] = rowsOf(run(`edge-vectors vectors.txt - --operator ${operator}`, { input }));
    assert.equal(rows.length, ids.length ** 2);
    for (const [source, target, ...values] of rows)
      assert.deepEqual(Float32Array.from(values), embedding.edgeVector(source, target, operator));
  }
});

test("the commands that score vectors give what the API gives", async () => {
  const { predictions, ...scores } = await api.classify(embedding, labels, { seed: 1 });
  assert.deepEqual(
    JSON.parse(run("classify vectors.txt labels.csv --seed 1 --json --predictions new.csv")),
    scores,
  );
  assert.deepEqual(rowsOf(read("new.csv"))[1].slice(0, 2), ["0", predictions[0].labels[0]]);
  assert.match(
    run("classify vectors.txt labels.csv --seed 1"),
    new RegExp(`Micro-F1 +${scores.microF1.toFixed(4)}`),
  );

  assert.deepEqual(
    JSON.parse(run(`evaluate-links edges.csv ${flags} --json`)),
    await api.evaluateLinks(edges, options),
  );
  const tuning = await api.tune(edges, { ...options, labels, p: [1], q: [0.5, 2], runs: 2 });
  assert.deepEqual(
    JSON.parse(run(`tune edges.csv --labels labels.csv --p 1 --q 0.5,2 --runs 2 ${flags} --json`)),
    tuning,
  );
});

test("every command has help that fits a terminal, and the docs name it", () => {
  const commands = run("--help").match(/(?<=^ {2})[a-z2-]+(?= {2})/gm);
  const docs = read(new URL("../../docs/cli.md", import.meta.url));
  assert.ok(commands.length >= 14);
  for (const command of commands) {
    const help = run(`${command} --help`);
    assert.ok(
      help.startsWith(`Usage: node2vec-wasm ${command} `) && docs.includes(`| \`${command} `),
      command,
    );
    assert.doesNotMatch(help, /.{81}|undefined/);
  }
  assert.match(run("embed -h"), /--num-walks N +walks from each node \(default: 1 for embed, else 10\)/);
  assert.equal(
    run("--version"),
    `${JSON.parse(read(new URL("../../package.json", import.meta.url))).version}\n`,
  );
});

test("the column of nodes in a file of labels is found by the ids", () => {
  const rows = nodes.map((node) => `${1000 + node},${node},ring${ringOf(node)}\n`).join("");
  fs.writeFileSync("staff.csv", `badge,login,team\n${rows}`);
  const { labelled, labels } = JSON.parse(run("classify vectors.txt staff.csv --json"));
  assert.deepEqual([labelled, labels], [40, ["ring0", "ring1"]]);
});

test("update, align and --features give what the API gives", async () => {
  const asText = async (result) => (await (await result).export("word2vec")).text();
  const changed = `${edges}40,1\n40,2\n`;
  fs.writeFileSync("changed.csv", changed);
  run(`embed edges.csv ${flags} -o old.safetensors --updatable`);
  assertRefused("convert old.safetensors -o old.txt --updatable", 2, /--updatable needs the safetensors/);
  run("update old.safetensors changed.csv -o new.txt");
  assert.equal(read("new.txt"), await asText(api.update(embedding, changed)));
  run("align old.safetensors new.txt -o aligned.txt");
  assert.equal(
    read("aligned.txt"),
    await asText(api.align(embedding, await api.loadEmbedding(read("new.txt")))),
  );

  const described = await asText(api.embed(edges, { ...options, features: labels }));
  for (const source of ["--features labels.csv", "--node-table labels.csv --feature-columns label"]) {
    run(`embed edges.csv ${flags} ${source} -o described.txt`);
    assert.equal(read("described.txt"), described);
  }
  assert.deepEqual(
    JSON.parse(run(`evaluate-links edges.csv ${flags} --features labels.csv --feature-weight 0.9 --json`)),
    await api.evaluateLinks(edges, { ...options, features: labels, featureWeight: 0.9 }),
  );
  assert.deepEqual(
    JSON.parse(run(`tune edges.csv ${flags} --p 1 --q 1 --features labels.csv --feature-weight 0.9 --json`)),
    await api.tune(edges, { ...options, p: 1, q: 1, features: labels, featureWeight: 0.9 }),
  );
  run(`embed edges.csv ${flags} --feature-vectors old.safetensors -o described.txt`);
  assert.equal(read("described.txt"), await asText(api.embed(edges, { ...options, features: embedding })));
  assert.match(
    attempt("embed edges.csv --method prone --features labels.csv").stderr,
    /--features does not apply/,
  );
});

test("an event log is read by the flags that inspect lists, and joined to other graphs and tables", () => {
  fs.writeFileSync("log.csv", "account,device,card,time\n1,1,1,10\n2,1,2,20\n");
  fs.writeFileSync("shops.csv", "account,merchant\n1,shop\n");
  fs.writeFileSync("ages.csv", "id,age\n1,30\n2,40\n");
  assert.match(run("inspect log.csv --readings"), /--columns account,device\+card,,,time/);
  const line =
    "inspect log.csv --columns account,device+card,time=time --combine shops.csv --node-table ages.csv";
  assert.match(attempt(line).stderr, /:\s+--node-table-kind card/);
  const { kinds, attributes } = JSON.parse(run(`${line} --node-table-kind card --json`));
  assert.deepEqual([kinds, attributes.length], [["account", "device", "card", "merchant"], 1]);
});

test("update reads the graph as directed if it was trained so", () => {
  run(`embed edges.csv --directed --updatable --output old.safetensors ${flags}`);
  assert.match(attempt("update old.safetensors edges.csv --output new.txt").stderr, / directed edges/);
});
