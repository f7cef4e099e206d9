// The formats other than edge lists.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import Graphology from "graphology";
import { loadEmbedding, readGraph, readLabels } from "node2vec-wasm";
import { asks, reads, refuses } from "./support/graph-cases.js";

const weighted = ["a>b>2.5", "b>c"];
const mixed = ["a>b", "b>a", "b>c"];
const hasAttributes = (id, expected) => (graph) => assert.deepEqual(graph.attributes.get(id), expected);

// GraphML
const graphml = (body, keys = "", direction = "undirected") =>
  `<?xml version="1.0"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">${keys}\n<graph edgedefault="${direction}">\n${body}</graph></graphml>`;
const weightKey = '<key id="w" for="edge" attr.name="weight"><default>2.5</default></key>';
const twoEdges = '<edge source="a" target="b"/>\n<edge source="b" target="c"><data key="w">1</data></edge>';
reads("GraphML with a default weight", graphml(twoEdges, weightKey), weighted, {
  also: (graph) => assert.equal(graph.report.format, "graphml"),
});
reads("gzipped GraphML", gzipSync(graphml(twoEdges, weightKey)), weighted);
reads("GraphML in UTF-16", Buffer.from(`\ufeff${graphml(twoEdges, weightKey)}`, "utf16le"), weighted, {
  encoding: "utf-16le",
});
reads(
  "GraphML's mixed directions",
  graphml('<edge source="a" target="b"/><edge source="b" target="c" directed="true"/>'),
  mixed,
  { isDirected: true },
);
reads(
  "a multigraph with repeated edge ids and lengths",
  graphml(
    '<edge id="0" source="a" target="b"><data key="l">9</data></edge><edge id="1" source="a" target="b"/><edge id="0" source="b" target="c"/>',
    '<key id="l" for="edge" attr.name="length"/>',
    "directed",
  ),
  ["a>b>2", "b>c"],
  { isDirected: true },
);
reads(
  "yEd's labels, ports and nested graphs",
  graphml(
    `<node id="a"><data key="g"><y:ShapeNode><y:NodeLabel>Ann &amp; <![CDATA[<Bo>]]><y:LabelModel/></y:NodeLabel></y:ShapeNode></data>
     <port name="p"><data key="p">left</data></port><data key="n">3</data>
     <graph edgedefault="undirected"><node id="b"/></graph></node><edge source="a" target="b"/><node id="z"/>`,
    '<key for="port" id="p" attr.name="side"/><key for="node" id="g" yfiles.type="nodegraphics"/><key for="node" id="n" attr.name="id"/>',
  ),
  ["a>b"],
  { isolated: ["z"], also: hasAttributes("a", { label: "Ann & <Bo>", id: 3 }) },
);
refuses(
  "a bad weight in GraphML",
  graphml(twoEdges.replace(">1<", ">heavy<"), weightKey),
  /line 5.*"heavy"/,
  { line: 5 },
);
refuses("an edge without a target", graphml('\n<edge source="a"/>'), /no target/, { line: 5 });
refuses("GraphML that is cut short", graphml(twoEdges).slice(0, -18), /cut short/, { line: 5 });
refuses(
  "an entity from a DOCTYPE",
  `<!DOCTYPE graphml [<!ENTITY a "b">]>\n<graphml><graph><node id="&a;"/></graph></graphml>`,
  /never expanded/,
  { line: 2 },
);
refuses("deep XML", graphml("<a>".repeat(300)), /limit of 200/, { line: 4, code: "TOO_LARGE" });
refuses("an endless XML text", graphml("x".repeat(17 << 20)), /16 MB/, { line: 4, code: "TOO_LARGE" });
refuses("a hyperedge", graphml("<hyperedge/>"), /hyperedge/, { line: 4 });

// GEXF
reads(
  "GEXF's attributes, weights and kinds of edge",
  `<gexf><graph><attributes class="node"><attribute id="0" title="team"><default>red</default></attribute>
   <attribute id="1" title="tags" type="liststring"/></attributes><attributes class="edge"><attribute id="0" title="Weight"/></attributes>
   <nodes><node id="a" label="Ann"><attvalues><attvalue for="1" value="x|y"/></attvalues></node><node id="b"/><node id="c"/></nodes>
   <edges><edge source="a" target="b" weight="1" kind="knows"><attvalues><attvalue for="0" value="2.5"/></attvalues></edge>
   <edge source="b" target="c" weight="1"/></edges></graph></gexf>`,
  weighted,
  {
    also(graph) {
      hasAttributes("a", { label: "Ann", team: "red", tags: ["x", "y"] })(graph);
      assert.deepEqual(graph.relationsOf("b", "a"), ["knows"]);
    },
  },
);

// GML and Pajek
const gmlEdges = "edge [ source 1 target 2 value 2.5 ] edge [ source 2 target 3 ] ]";
reads(
  "GML with labels",
  `Creator "x"\ngraph\n[\n# note ]\nnode [ id 1 label "&#97;" club 4 graphics [ x 1 ] ] node [ id 2 label "b" ] node [ id 3 label "c" ] ${gmlEdges}`,
  weighted,
  { also: hasAttributes("a", { club: 4 }) },
);
reads(
  "GML whose labels repeat",
  `graph [ directed 1 node [ id 1 label "x" ] node [ id 2 label "x" ] node [ id 3 ] ${gmlEdges}`,
  ["1>2>2.5", "2>3"],
  { isDirected: true, also: hasAttributes("2", { label: "x" }) },
);
refuses("GML that is cut short", "graph [\n  node [\n", /cut short/, { line: 2 });
refuses("deep GML", `graph [ ${"a [ ".repeat(300)}`, /limit of 200/, { line: 1, code: "TOO_LARGE" });
const vertices = '% note\n*Network n\n*Vertices 3\n1 "a" 0.1 0.2\n2 b\n3 "c"\n';
reads(
  "Pajek's edges",
  `${vertices}*Arcs\n*Edges\n1 2 2.5 c Blue\n2 3 c Red\n*Partition p\n*Vertices 3\n1\n1\n2\n`,
  weighted,
);
reads("Pajek's lists", `${vertices}*Edgeslist\n1 2\n*Arcslist\n2 3\n`, mixed, { isDirected: true });
reads("Pajek's matrix", `${vertices}*Matrix\n0 2.5 0\n0 0 1\n0 0 0\n`, weighted, { isDirected: true });
reads("Pajek's two modes", "*vertices 3 1\n*edges\n1 2\n", ["1>2"], {
  isolated: ["3"],
  also: (graph) =>
    assert.deepEqual(
      graph.ids.map((id) => graph.kindOf(id)),
      ["1", "2", "2"],
    ),
});
refuses("a Pajek vertex out of range", "*Vertices 2\n*Edges\n1 3\n", /1 to 2/, { line: 3 });
refuses("a huge Pajek network", "*Vertices 99999999\n", /limit/, { line: 1, code: "TOO_LARGE" });

// METIS, DIMACS and Matrix Market
reads("METIS with a lone node", "% note\n4 2\n2 4\n1\n\n% note\n1\n", ["1>2", "1>4"], { isolated: ["3"] });
reads("METIS with weights", "3 2 11\n9 2 5\n9 1 5 3 1\n9 2 1\n", ["1>2>5", "2>3"], { file: "a.graph" });
refuses("METIS that is cut short", "3 2\n2\n1 3\n", /METIS.*cut short/, { file: "a.graph" });
reads("DIMACS edges", "c note\np edge 3 1\ne 1 2\n", ["1>2"], { isolated: ["3"] });
reads("DIMACS lengths", "p sp 2 1\na 1 2 7\n", ["1>2"], { isDirected: true, warning: /lengths/ });
reads("Fortran's numbers", "%%MatrixMarket matrix coordinate real symmetric\n2 2 1\n2 1 1.5D+00\n", [
  "1>2>1.5",
]);

// Matrices
const numbered = ["0>1>2.5", "1>2"];
const square = [
  [0, 2.5, 0],
  [2.5, 0, 1],
  [0, 1, 0],
];
reads("a matrix as arrays", square, numbered);
reads(
  "a matrix as typed arrays",
  square.map((row) => Float32Array.from(row)),
  numbered,
);
reads("a matrix as JSON", JSON.stringify(square), numbered);
reads(
  "a matrix as NumPy saves it",
  square.map((row) => row.map((cell) => cell.toExponential(3)).join(" ")).join("\n"),
  numbered,
);
reads("a matrix with blank cells", "name;a;b;c\na;;2,5;\nb;2,5;;1\nc;;1;\n", weighted);
reads(
  "a matrix with a title and totals",
  "Contacts,,,\n\n,a,b,c\na,0,2.5,0\nb,2.5,0,1\nc,0,1,0\nTotal,2.5,3.5,1\n",
  weighted,
);
reads("a matrix with a header only", "a,b,c\n0,2.5,0\n2.5,0,1\n0,1,0\n", weighted);
reads("a matrix as R saves it", '"a" "b" "c"\n"a" 0 2.5 0\n"b" 2.5 0 1\n"c" 0 1 0\n', weighted);
reads("a matrix whose rows are in another order", ",a,b,c\nc,0,1,0\na,0,2.5,0\nb,2.5,0,1\n", weighted);
reads("one triangle of a matrix", ",a,b,c\na,0,2.5,0\nb,0,0,1\nc,0,0,0\n", weighted);
reads("a directed matrix", ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,0,0\n", mixed, { isDirected: true });
reads(
  "an incidence matrix",
  [
    [1, 0, 0, 1],
    [0, 1, 0, 0],
    [0, 0, 1, 0],
  ],
  ["row:0>column:0", "row:0>column:3", "row:1>column:1", "row:2>column:2"],
);
reads(
  "a narrow incidence matrix",
  [
    [1, 0],
    [1, 1],
  ],
  ["row:0>column:0", "row:1>column:0", "row:1>column:1"],
  { format: "incidence-matrix" },
);
asks("a square matrix with other names across than down", ",x,y,z\na,0,1,0\nb,0,0,1\nc,1,0,0\n", [
  ["a>b", "b>c", "c>a"],
  ["row:a>column:y", "row:b>column:z", "row:c>column:x"],
]);
const ends = [
  [0, 1, 2, 3],
  [1, 2, 3, 0],
];
const ring = ["0>1", "1>2", "2>3", "3>0"];
reads("an edge index", ends, ring);
reads("an edge index as JSON", JSON.stringify(ends), ring);
reads(
  "an edge index of typed arrays",
  ends.map((row) => BigInt64Array.from(row, BigInt)),
  ring,
);
reads(
  "an edge index with weights",
  {
    edge_index: [
      [0, 1],
      [1, 2],
    ],
    edge_weight: [2.5, 1],
  },
  numbered,
);
reads(
  "a short edge index",
  [
    [0, 1],
    [2, 2],
  ],
  ["0>2", "1>2"],
  { format: "edge-index" },
);

// JSON and objects
const elements = [
  { data: { id: "a", group: "red" } },
  { data: { id: "b" } },
  { data: { id: "e", source: "a", target: "b", weight: 2 } },
];
for (const [name, input] of Object.entries({
  flat: elements,
  wrapped: { elements },
  grouped: { elements: { nodes: elements.slice(0, 2), edges: elements.slice(2) } },
})) {
  reads(`Cytoscape's ${name} elements`, input, ["a>b>2"], { also: hasAttributes("a", { group: "red" }) });
  reads(`Cytoscape's ${name} elements as JSON`, JSON.stringify(input), ["a>b>2"]);
}
refuses(
  "a word among strengths",
  '[{"from":1,"to":2,"strength":"n/a"},{"from":2,"to":3,"strength":2}]',
  /"n\/a"/,
  { line: 1 },
);
const multi = new Graphology({ multi: true, type: "undirected" });
for (const id of "ab") multi.addNode(id, { id: id === "a" ? 17 : 42 });
multi.addEdge("a", "b");
multi.addEdge("b", "a");
for (const [name, input] of Object.entries({
  graph: multi,
  export: multi.export(),
  JSON: JSON.stringify(multi),
})) {
  reads(`a graphology multigraph's ${name}`, input, ["a>b>2"], { also: hasAttributes("a", { id: 17 }) });
}

// Workbooks and Parquet
const fixture = (name) => readFileSync(new URL(`../fixtures/tables/${name}`, import.meta.url));
const contacts = ["Zoë>7>2.5", '7>Li, "A"'];
reads("a workbook", fixture("titled.xlsx"), contacts, {
  also: (graph) => assert.equal(graph.report.sheet, "Contacts"),
});
reads("a workbook of edges and nodes", fixture("edges-and-nodes.xlsx"), contacts, {
  isolated: ["alone"],
  also: hasAttributes("Zoë", { team: "red", age: 31 }),
});
asks("a workbook of several tables", fixture("two-years.xlsx"), [contacts, ["a>b"]]);
refuses("a missing sheet", fixture("titled.xlsx"), /"Edges".*"Contacts"/, { sheet: "Edges" });
refuses("a workbook that is cut short", fixture("titled.xlsx").subarray(0, 900), /damaged/);
for (const codec of ["snappy", "zstd", "gzip"]) {
  reads(`Parquet with ${codec}`, fixture(`${codec}.parquet`), ["9007199254740993>7>2.5", "7>8", "7>9"]);
}
refuses("Parquet that is cut short", fixture("snappy.parquet").subarray(0, 200), /Parquet.*cut short/);

const bomb = Buffer.from(zipSync({ "xl/workbook.xml": [new Uint8Array(1e6), { level: 0 }] }));
const entry = bomb.indexOf("PK\x01\x02");
bomb.writeUInt16LE(8, entry + 10); // Deflated,
bomb.writeUInt32LE(9e8, entry + 24); // from this size.
refuses("a workbook that declares too much", bomb, /500 MB/, { code: "TOO_LARGE" });

test("workbooks and Parquet files may be read at once, and after one was aborted", async () => {
  const names = ["titled.xlsx", "zstd.parquet", "titled.xlsx", "snappy.parquet"];
  const readAll = (options) => Promise.all(names.map((name) => readGraph(fixture(name), options)));
  const controller = new AbortController();
  const aborted = readAll({
    signal: controller.signal,
    onProgress: ({ fraction }) => fraction > 0 && controller.abort("stop"),
  });

  await assert.rejects(aborted, (reason) => reason === "stop");
  assert.deepEqual(
    (await readAll()).map((graph) => graph.edgeCount),
    [2, 3, 2, 3],
  );
});

test("labels and vectors come from workbooks and Parquet too", async () => {
  const labels = await readLabels(fixture("edges-and-nodes.xlsx"), {
    columns: { node: "id", label: "team" },
  });
  assert.deepEqual(labels.get("7"), ["blue"]);
  const { ids, vectors } = await loadEmbedding(fixture("vectors.parquet"));
  assert.deepEqual([ids, vectors], [["a", "b"], Float32Array.of(0.5, -1, 2, 0.1)]);
});

test("XML and GML longer than a chunk keep every edge, and their lines", async () => {
  const edges = Array.from({ length: 30_000 }, (_, at) => [`é${at}`, `é${at + 1}`]);
  const xml = (last) =>
    graphml(`${edges.map(([from, to]) => `<edge source="${from}" target="${to}"/>\n`).join("")}${last}`);
  const gml = (last) =>
    `\r\n\r\ngraph [\r\n${edges.map(([from, to]) => `edge [ source "${from}" target "${to}" ]\r\n`).join("")}${last} ]`;
  for (const [write, fault] of [
    [xml, '<edge source="a" target="b" weight="x"/>'],
    [gml, "edge [ source 1 target 2 weight x ]"],
  ]) {
    assert.equal((await readGraph(write(""))).edgeCount, edges.length);
    await assert.rejects(readGraph(write(fault)), { line: edges.length + 4 });
  }
});
