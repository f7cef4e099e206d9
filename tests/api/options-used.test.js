// No call may accept an option and ignore it, and a report must repeat its run.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import * as api from "node2vec-wasm";
import { clique, communities, range } from "./support/shapes.js";

const pairs = [...new Map(communities(90, 3).map((edge) => [`${edge.toSorted()}`, edge])).values()];
const rows = pairs.map(([a, b], at) => [a, b, 1 + (at % 5), at % 2 ? "knows" : "likes"]);
const csv = `source,target,weight,relation\n${rows.join("\n")}\n`;
const table = range(90).map((id) => ({ id, kind: id % 2 ? "odd" : "even", group: `g${id % 3}` }));
const labels = new Map(range(80).map((id) => [id, id % 4]));
const graph = await api.readGraph(csv, { nodeTable: table, directed: true });
const small = { dimensions: 8, seed: 1 };
const embedding = await api.embed(graph, small);
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

/** For each option, a value that asks for another result than the call would give without it. */
const values = {
  ...{
    p: 0.3,
    q: 0.4,
    walkLength: 7,
    numWalks: 3,
    metapaths: [["odd", "even", "odd"]],
    relationWeights: { knows: 9 },
  },
  ...{ extended: true, oneWay: true, features: ["group"], featureWeight: 0.3, order: 1, method: "line" },
  ...{ dimensions: 6, epochs: 3, negative: 11, negativeExponent: 0, learningRate: 0.01, seed: 5, window: 2 },
  ...{ subsample: 0.1, architecture: "cbow", objective: "hierarchical-softmax", tied: true },
  ...{
    from: [3],
    each: true,
    like: [3],
    top: 2,
    among: [5, 6],
    kind: "odd",
    exclude: range(80),
    discovery: 1,
    reasons: 1,
  },
  ...{ trainShare: 0.7, splits: 3, train: range(30), test: range(30), predict: false, labels, runs: 3 },
  ...{ hiddenShare: 0.4, hidden: pairs.slice(0, 40), trainOnHidden: true, clusters: 7, graph },
  ...{ normalize: true, perplexity: 4, iterations: 9, start: { ids: ["1", "2"], coordinates: [1, 2, 3, 4] } },
  ...{
    directed: false,
    weighted: false,
    columns: { source: 1, target: 0 },
    format: "sif",
    repeats: "sum",
    bipartite: true,
  },
  ...{
    nodes: ["7"],
    negativeEdges: "drop",
    decimal: ",",
    nodeTable: [
      { id: 1, a: "x" },
      { id: "new", a: "y" },
    ],
    kindColumn: "group",
  },
  ...{
    delimiter: ";",
    header: false,
    encoding: "utf-16le",
    comment: "1",
    sheet: "Other",
    separator: "g",
    layout: "pairs",
  },
  updatable: true,
  numbered: true,
};

/** These steer a call and not its result, or only state what will do. */
const unseen = ["threads", "signal", "onProgress", "onResult", "onLayout", "recall", "ids"];

/** A call's table of options, which it lists when it is given an unknown one. */
async function optionsOf(call) {
  const { message } = await call({ qqqqqqqqqqqq: 1 }).catch((error) => error);
  return /The options are (.*)\.$/.exec(message)[1].split(", ");
}

/** What a user could see of a result, without the report's copy of the options. */
async function contentOf(result) {
  if (result instanceof Blob) return result.size;
  if (result instanceof api.Embedding)
    return [result.ids, result.vectors, result.kinds, result.report.update];
  if (result instanceof api.NodeTable) return [result.ids, result.columns, result.naming];
  if (!(result instanceof api.Graph)) return result;
  return [
    result.directed,
    result.kinds,
    result.attributes.columns,
    result.ids.map((id) => [id, result.neighbors(id)]),
  ];
}

/** `moot` are options whose value here asks for what the call does anyway. */
function usesEveryOption(name, call, { base = {}, moot = [], other = {} } = {}) {
  test(`${name} uses or refuses each of its options`, async () => {
    const usual = await contentOf(await call(base));
    const ignored = [];
    for (const option of await optionsOf(call)) {
      if (unseen.includes(option) || moot.includes(option)) continue;
      // A digit parts some of the ids of any graph here.
      const value =
        other[option] ?? (option === "separator" && name.startsWith("readGraph") ? "1" : values[option]);
      assert.notEqual(value, undefined, `The test has no value for ${option}.`);
      const outcome = await call({ ...base, [option]: value }).then(contentOf, (error) => {
        assert.ok(error instanceof api.Node2VecError && !error.code.startsWith("ENGINE"), error);
        return error;
      });
      if (isDeepStrictEqual(outcome, usual)) ignored.push(option);
    }
    assert.deepEqual(ignored, []);
  });
}

const brief = { ...small, epochs: 1 };
const steered = { ...brief, q: 2 };
const tree = { ...steered, objective: "hierarchical-softmax" };
const larger = await api.readGraph(
  `${csv}${clique(9, "n")
    .map((edge) => `${edge},${edge[0][1]},knows\n`)
    .join("")}n0,1,2,likes`,
  {
    nodeTable: [...table, ...range(9).map((at) => ({ ...table[at], id: `n${at}` }))],
    directed: true,
  },
);
// Only metapaths and the option `kind` make anything of kinds in these calls.
const kinds = ["kindColumn"];
const walk = async (options) => (await api.randomWalks(graph, options).batches().next()).value;

usesEveryOption("embed", (options) => api.embed(graph, options), { base: steered });
usesEveryOption("node2vec", (options) => api.node2vec(graph, options), { base: steered });
usesEveryOption("node2vec with the tree", (options) => api.node2vec(graph, options), {
  base: tree,
  moot: ["objective"],
});
usesEveryOption("deepwalk", (options) => api.deepwalk(graph, options), { base: brief });
usesEveryOption("line", (options) => api.line(graph, options), { base: brief });
usesEveryOption("prone", (options) => api.prone(graph, options), { base: small });
usesEveryOption("word2vec", (options) => api.word2vec([pairs.flat()], options), { base: small });
usesEveryOption("randomWalks", walk, { base: { seed: 1, q: 2 }, moot: kinds });
for (const [name, train] of Object.entries({ extend: api.extend, update: api.update })) {
  usesEveryOption(name, (options) => train(embedding, larger, options), { base: { q: 2, epochs: 1 } });
}
usesEveryOption("mostSimilar", (options) => embedding.mostSimilar(2, options));
usesEveryOption("suggestLinks", (options) => api.suggestLinks(embedding, graph, options), {
  moot: [...kinds, "nodeTable"],
});
usesEveryOption("classify", (options) => api.classify(embedding, labels, options), { base: { seed: 1 } });
usesEveryOption("cluster", (options) => api.cluster(embedding, options), { base: { seed: 1, clusters: 20 } });
usesEveryOption("evaluateLinks", (options) => api.evaluateLinks(graph, options), {
  base: steered,
  moot: kinds,
});
const tuning = { ...steered, p: 1, runs: 2 };
usesEveryOption("tune", (options) => api.tune(graph, options), { base: tuning, moot: kinds });
usesEveryOption("tune with labels", (options) => api.tune(graph, options), {
  base: { ...tuning, labels },
  moot: [...kinds, "labels"],
});
usesEveryOption("PCA", (options) => api.project(embedding, options), {
  base: { seed: 1 },
  other: { method: "tsne" },
  moot: ["seed", "normalize"],
});
usesEveryOption("t-SNE", (options) => api.project(embedding, options), {
  base: { seed: 1, method: "tsne", iterations: 20 },
  other: { method: "pca" },
  moot: ["seed", "normalize"],
});
for (const format of Object.keys(api.exportFormats))
  usesEveryOption(`export as ${format}`, (options) => embedding.export(format, options));

const links = rows.map(([source, target, weight]) => ({ source, target, weight }));
const gml = `graph [ ${range(90)
  .map((id) => `node [ id ${id} ]`)
  .join(" ")} ${rows.map(([a, b, w]) => `edge [ source ${a} target ${b} weight ${w} ]`).join(" ")} ]`;
const graphs = {
  "CSV text": csv,
  "CSV bytes": Buffer.from(csv),
  JSON: JSON.stringify({ nodes: table, links }),
  GML: gml,
  Pajek: `*Vertices 90\n*Edges\n${rows.map(([a, b, w]) => `${a + 1} ${b + 1} ${w}`).join("\n")}`,
  "Matrix Market": `%%MatrixMarket matrix coordinate real symmetric\n90 90 ${rows.length}\n${rows.map(([a, b, w]) => `${a + 1} ${b + 1} ${w}`).join("\n")}`,
  GraphML: `<graphml><key id="w" for="edge" attr.name="weight"/><graph edgedefault="undirected">${rows.map(([a, b, w]) => `<edge source="${a}" target="${b}"><data key="w">${w}</data></edge>`).join("")}</graph></graphml>`,
  records: links,
  columns: {
    sources: rows.map(([a]) => a),
    targets: rows.map(([, b]) => b),
    weights: rows.map(([, , w]) => w),
  },
};
// The inputs have no repeats, no negative weights and no decimals.
const vacuous = ["repeats", "negativeEdges", "decimal"];
for (const [name, input] of Object.entries(graphs)) {
  const header = !name.startsWith("CSV");
  usesEveryOption(`readGraph of ${name}`, (options) => api.readGraph(input, options), {
    moot: vacuous,
    other: { directed: true, header },
  });
}
usesEveryOption("readGraph of a Graph", (options) => api.readGraph(graph, options));

const nodesCsv = `id,group\n${table.map(({ id, group }) => [id, `a${group}`]).join("\n")}`;
// The ids are the numbers of their rows, and no value has a decimal mark.
const byNode = { other: { columns: { node: 1 } }, moot: ["decimal", "numbered"] };
const nodeTable = await api.readNodes(table);
usesEveryOption("readNodes of text", (options) => api.readNodes(nodesCsv, options), byNode);
usesEveryOption("readNodes of records", (options) => api.readNodes(table, options), {
  ...byNode,
  other: { ...byNode.other, separator: "e" },
});
usesEveryOption("readNodes of a NodeTable", (options) => api.readNodes(nodeTable, options), byNode);
usesEveryOption("readLabels of text", (options) => api.readLabels(nodesCsv, options), byNode);
usesEveryOption("readLabels of a Map", (options) => api.readLabels(labels, options), byNode);
for (const name of ["version-1.safetensors", "gensim.bin", "gensim.txt", "pandas.csv"]) {
  usesEveryOption(
    `loadEmbedding of ${name}`,
    (options) => api.loadEmbedding(fixture(`embeddings/${name}`), options),
    {
      other: { header: name === "gensim.bin" },
    },
  );
}

test("a Graph takes the options that it was read with, and those that its report states", async () => {
  const options = {
    columns: { source: "target", target: "source" },
    repeats: "sum",
    nodes: ["7"],
    encoding: "latin1",
  };
  const read = await api.readGraph(Buffer.from(csv), options);
  assert.equal(
    await api.readGraph(read, { ...options, delimiter: ",", header: true, directed: false }),
    read,
  );
  await assert.rejects(api.readGraph(await api.readGraph("a b"), { weighted: true }), {
    code: "INVALID_OPTION",
  });
});

test("a report's method and options repeat its run, in every call that trains", async () => {
  const { embed, node2vec, deepwalk, line, prone } = api;
  const trainers = { embed, node2vec, deepwalk, line, prone };
  const runs = [
    ...Object.keys(trainers).map((method) => [method, {}]),
    ["node2vec", { objective: "hierarchical-softmax" }],
    ...[table, nodesCsv, embedding, ["group"]].map((features) => ["embed", { features }]),
  ];
  for (const [name, given] of runs) {
    const { vectors, report } = await trainers[name](graph, { dimensions: 8, ...given });
    const { method, options } = report;
    assert.deepEqual((await trainers[method](graph, { ...options })).vectors, vectors);
    assert.ok((await api.evaluateLinks(graph, { method, ...options })).hiddenEdges > 0);
    assert.equal((await api.tune(graph, { method, ...options, runs: 2 })).results.length, 1);
  }
});

test("tune trains by embed unless it is told otherwise", async () => {
  const options = { ...tuning, features: table };
  const usual = await api.tune(graph, options);
  for (const method of ["embed", "auto"])
    assert.deepEqual(await api.tune(graph, { ...options, method }), usual);
});
