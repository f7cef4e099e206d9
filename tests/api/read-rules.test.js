// What the reader makes of files as people save them. An edge is written "source>target>weight".
import assert from "node:assert/strict";
import { test } from "node:test";
import { readGraph } from "node2vec-wasm";
import { reads, refuses } from "./support/graph-cases.js";

const path = ["a>b", "b>c"];
const weighted = ["a>b>2.5", "b>c"];

// Delimiters
reads("bars", "a|b\nb|c\n", path);
reads("bars inside ids", "sp|1 sp|2\nsp|2 sp|3\n", ["sp|1>sp|2", "sp|2>sp|3"]);
reads("tabs and spaces mixed", "a\tb\nb c\n", path);
reads("columns lined up with tabs", "a\t\tb\nb\t\tc\n", path);
reads("a tab only before the weight", "1 2\t5\n2 3\t1\n", ["1>2>5", "2>3"]);
reads("commas in names between semicolons", "Li, A;Wu, B\nWu, B;Xu, C\n", ["Li, A>Wu, B", "Wu, B>Xu, C"]);
reads("commas in names between tabs", "a,x\tb\nb\tc,y\n", ["a,x>b", "b>c,y"]);
reads("names that start with a number", "1 Elm St,2 Oak St\n2 Oak St,3 Ash St\n", [
  "1 Elm St>2 Oak St",
  "2 Oak St>3 Ash St",
]);
reads("names that end with a number", "Room 1,Room 2\nRoom 2,Room 3\n", ["Room 1>Room 2", "Room 2>Room 3"]);
reads("numbered sources and named targets", "1,New York\n2,Los Angeles\n", ["1>New York", "2>Los Angeles"]);
reads("two-word sources and numbered targets", "Room 1,7\nRoom 2,8\n", ["Room 1>7", "Room 2>8"]);
reads("a decimal comma between spaces", "a b 2,5\nb c 1,0\n", weighted);
reads("quotes between spaces", '"New York" b\nb c\n', ["New York>b", "b>c"]);
reads("a quote that is a word", '" a\na "\na b\n', ['">a', "a>b"]);
reads("a name that starts with a quote", '"Al" Y\tb\nb\tc\n', ['"Al" Y>b', "b>c"]);
reads("a line break in a note", 'source,target,note\na,b,"x\ny"\nb,c,z\n', path);
reads("Excel's sep line", "sep=;\na,1;b\nb;c\n", ["a,1>b", "b>c"]);
reads("old Mac line ends", "source,target\ra,b\rb,c\r", path);
reads("a code fence", "```csv\nsource,target\na,b\nb,c\n```\n", path);
reads("the caller's delimiter", "a:b\nb:c\n", path, { delimiter: ":" });
refuses("an unknown delimiter", "a:b\nb:c\n", /no target.*delimiter/, { line: 1 });
refuses("an unquoted comma", "source,target\na,b\nRome, Italy,c\n", /3 fields.*Rome, Italy.*quotes/, {
  line: 3,
});
refuses("lines inside quotes count", 'source,target,note\na,b,"x\r\ny"\nc,,z\n', /no target/, { line: 4 });

// Comments
reads("comments among the rows", "a b # first\n# it's \"odd\n#####\nb c\n", path);
reads("a commented header", "# target source weight\nb a 2.5\nc b 1\n", weighted, { directed: true });
reads("data that looks like a comment", "#a b\nb c\n", ["b>c"], { warning: /comment/ });
reads("no comments", "#a b\nb c\n", ["#a>b", "b>c"], { comment: "" });
reads("the caller's comments", "//x\na b\n//y\nb c\n", path, { comment: "/" });
reads("a long licence", `${"# licence text\n".repeat(30_000)}a b\nb c\n`, path);

// Headers
for (const header of [
  "src,dst",
  "node1,node2",
  "Gene A,Gene B",
  "from_id,to_id",
  ":START_ID,:END_ID",
  "V1,V2",
  "0,1",
]) {
  reads(`the header ${header}`, `${header}\na,b\nb,c\n`, path, { directed: true });
}
reads("ends in reverse order", "to,from\nb,a\nc,b\n", path, { directed: true });
reads("ids that look like a header", "node1 node2\nnode2 node3\n", ["node1>node2", "node2>node3"]);
reads("numbered ids of several kinds", "a1 a2\nb1 b2\n", ["a1>a2", "b1>b2"]);
reads("a last row that looks like a header", "v3 v4\n\nv1 v2\n", ["v3>v4", "v1>v2"]);
reads("a family", "parent child\nchild baby\n", ["parent>child", "child>baby"]);
reads("ids named after their column", "user,item\nuser1,item1\n", ["user:user1>item:item1"]);
reads("spaced semicolons and decimal commas", "a; b; 2,5\nb; c; 1,0\n", weighted);
reads("words that look like a header", "from to\nto be\nbe from\n", ["from>to", "to>be", "be>from"]);
reads("a node called target", "source,target\na,target\ntarget,c\n", ["a>target", "target>c"]);
reads("nodes called source and target", "source,target\nsource,b\nb,target\n", ["source>b", "b>target"]);
reads("an unknown header above weights", "who,whom,weight\na,b,2.5\nb,c,1\n", weighted);
reads(
  "an unknown header above codes",
  "left,right\nP1,P2\nP2,P3\nP3,P4\nP4,P5\nP5,P6\n",
  ["P1>P2", "P2>P3", "P3>P4", "P4>P5", "P5>P6"],
  { warning: /header/ },
);
reads("the caller's header", "person,friend\na,b\nb,c\n", path, { header: true });
reads("no header", "source,target\nb,c\n", ["source>target", "b>c"], { header: false });
reads("export details", "Report\nExported by,Ann\n\nsource,target\na,b\nb,c\n", path);
reads("a title with spaces", "My own list of links\n\n1 2\n2 3\n", ["1>2", "2>3"], { warning: /title/ });
reads("files joined end to end", "source,target\na,b\n\uFEFFsource,target\nb,c\n", path);
reads("R's row names", '"from" "to"\n"1" "a" "b"\n"2" "b" "c"\n', path);
reads("pandas' unnamed columns", ",0,1\n0,5,6\n1,6,7\n2,7,8\n", ["5>6", "6>7", "7>8"]);
reads("a row of totals", "source,target,weight\na,b,2.5\nb,c,1\nTotal,,3.5\n", weighted, {
  warning: /totals/,
});
refuses("a header below data", "x,y\nsource,target\na,b\n", /header/, { line: 2, code: "AMBIGUOUS_INPUT" });
refuses("a missing column", "target,weight\nb,1\n", /columns/);

// Columns and weights
reads("columns by name", "x,y,calls,minutes\na,b,2.5,9\nb,c,1,9\n", weighted, {
  columns: { source: "X", target: "y", weight: "calls" },
});
reads("columns by position", "a knows b\nb likes c\n", path, { columns: { source: 0, target: 2 } });
reads("one column of numbers", "source,target,calls\na,b,2.5\nb,c,1\n", weighted, { warning: /calls/ });
reads("times and codes by name", "source,target,year,type_id\na,b,2020,4\nb,c,2019,2\n", path);
reads("milliseconds", "a b 1100000000000\nb c 1100000000001\n", path, { warning: /time/ });
reads("dates", "a,b,2024-01-02\nb,c,2024-01-01\n", path);
reads("a weight and a time", "a,b,2.5,1300000000\nb,c,1,1100000000\n", weighted);
reads("times as weights", "a b 1100000000\n", ["a>b>1100000000"], { weighted: true });
reads("ignored weights", "a b -1\nb c x\n", path, { weighted: false });
reads("weights on some rows", "a b 2.5\nb c\n", weighted, { warning: /weight of 1/ });
reads("empty weights, if the caller agrees", "source,target,weight\na,b,2.5\nb,c,\n", weighted, {
  weighted: true,
});
reads("NumPy numbers in dictionaries", "a b {'weight': np.float64(2.5)}\nb c {'x': 1}\n", weighted);
reads("missing values as nodes", "a,b\nb,NA\n", ["a>b", "b>NA"], { warning: /missing value/ });
reads("ids saved as floats", "1,2.0\n2,3.0\n", ["1>2.0", "2>3.0"], { warning: /two nodes/ });
reads("thousands commas", 'a,b,"1,250.5"\nb,c,"2,000,000"\nc,a,2.5\n', [
  "a>b>1250.5",
  "b>c>2000000",
  "c>a>2.5",
]);
reads("thousands points and spaces", "from;to;weight\na;b;1.250,5\nb;c;2\u00a0000\n", [
  "a>b>1250.5",
  "b>c>2000",
]);
refuses("a null weight", '[["a","b",2],["b","c",null]]', /Edge 2.*weight/, { line: 1 });
refuses("JSON in a code fence", '```json\n{"links":[]}\n```\n', /code fence/);
refuses("an empty weight", "source,target,weight\na,b,2\nb,c,\n", /no weight.*weighted/, { line: 3 });
refuses("a bad first weight", "a b NA\nb c 1\nc a 2\n", /weight/, { line: 1 });
refuses("a word as the first weight", "a b heavy\nb c 1\nc a 2\n", /weight/, { line: 1 });
refuses("an infinite weight", "a b 1\nb c 1e999\n", /infinite/, { line: 2 });
refuses("weights that overflow", "a b 1e308\na b 1e308\n", /infinity/);
refuses("thousands or decimals", "a\tb\t1,250\nb\tc\t3\n", /thousands/, { line: 1 });
refuses("thousands among decimal commas", "a;b;2,5\nb;c;1.250\n", /thousands/, { line: 2 });
refuses("a weight that starts late", `${"1 2\n".repeat(50_000)}2 3 4\n`, /3 fields/, { line: 50_001 });
reads("triples", "a knows b\nb likes c\n", path);
reads("row numbers", "0,a,b\n1,b,c\n", path);
refuses("an unknown column", "source,target\na,b\n", /"nope".*"source", "target"/, {
  columns: { source: "source", target: "nope" },
});
refuses("no weights to use", "a b\n", /weighted/, { weighted: true });

// Direction and kinds
reads("the caller's direction", "# Directed graph\na b\nb c\n", path, { directed: false });
reads("mixed edges", "Source,Target,Type\na,b,Undirected\nb,c,Directed\n", ["a>b", "b>a", "b>c"], {
  isDirected: true,
});
reads("summed directions", "a b 1\nb a 2\n", ["a>b>3"], { repeats: "sum" });
reads("items before users", "item_id,user_id\n1,1\n", ["user_id:1>item_id:1"]);
reads("ratings as one kind", "user,item\n1,2\n", ["1>2"], { bipartite: false });
reads("the caller's two kinds", "1 1\n", ["source:1>target:1"], { bipartite: true });
reads("followers", "follower_id,followee_id\n1,2\n", ["1>2"]);
reads("extra nodes", "a b\nb c\n", path, { nodes: ["z", "a", 7], isolated: ["z", "7"] });
refuses("extra nodes without a side", "user,item\n1,2\n", /"user:" or "item:"/, { nodes: ["3"] });

// Other formats
const banner = "%%MatrixMarket matrix coordinate";
reads("a general matrix", `${banner} real general\n2 2 2\n1 2 2.5\n2 1 1\n`, ["1>2>2.5", "2>1"], {
  isDirected: true,
});
reads("a symmetric matrix as directed", `${banner} pattern symmetric\n2 2 1\n2 1\n`, ["1>2", "2>1"], {
  directed: true,
});
reads("a rectangular matrix", `${banner} pattern general\n1 2 1\n1 1\n`, ["source:1>target:1"], {
  isolated: ["target:2"],
});
refuses("a short matrix", `${banner} pattern general\n3 3 2\n1 2\n`, /cut short/);
refuses("an index past the matrix", `${banner} pattern general\n3 3 1\n1 4\n`, /1 to 3/, { line: 3 });
refuses("a huge matrix", `${banner} pattern general\n9000000000 9000000000 1\n1 2\n`, /limit/, {
  line: 2,
  code: "TOO_LARGE",
});
reads("SIF with tabs", "a x\tpp\tb\tc\n", ["a x>b", "a x>c"], { file: "NET.SIF" });
reads("an adjacency list with colons", "a: b c\nb: c\nz:\n", ["a>b", "a>c", "b>c"], {
  format: "adjacency-list",
  isolated: ["z"],
});
reads("an adjacency list with commas", "a,b,c\nb,c\nz\n", ["a>b", "a>c", "b>c"], {
  format: "adjacency-list",
  isolated: ["z"],
});
refuses("an adjacency list without its name", "1 2 3\n2 3\n3 1\n", /adjacency-list/, { line: 2 });

const links = '"links":[{"source":0,"target":1,"value":2.5},{"source":1,"target":2}]';
reads("d3's positions", `{${links},"nodes":[{"name":"a"},{"name":"b"},{"name":"c"}]}`, weighted);
reads("numeric ids that are not positions", `{"nodes":[{"id":2},{"id":1},{"id":0}],${links}}`, [
  "0>1>2.5",
  "1>2",
]);
reads(
  "networkx's JSON",
  '{"directed": true, "graph": {"nodes": 3}, "edges": [{"source": 9007199254740993, "target": "\\u00e9\\ud83d\\ude00\\""}]}',
  ['9007199254740993>é😀"'],
  { isDirected: true },
);
reads(
  "Cytoscape's JSON",
  '{"elements":{"nodes":[{"data":{"id":"z"}}],"edges":[{"data":{"source":"a","target":"b"}}]}}',
  ["a>b"],
  { isolated: ["z"], warning: /lacks/ },
);
reads("a JSON array of edges", '[["a","b",2.5],\n["b","c"]]', weighted);
refuses("a bad JSON weight", '{"links":[\n{"source":1,"target":2,"weight":NaN}]}', /weight/, { line: 2 });
refuses("short JSON", '{"links":[{"source":1,"target":2},\n', /cut short/, { line: 2 });
refuses("broken JSON", '{"links":[{"source":1,"target":2}\n{}]}', /not valid JSON/, { line: 2 });
refuses("JSON that is no graph", '{"a":1}', /"links"/);

// Files that are not edge lists
refuses("a workbook", "PK\x03\x04\x14\0[Content_Types].xml", /workbook.*CSV/);
refuses("other binary data", new Uint8Array([1, 0, 200, 3]), /CSV/, { line: 1 });
refuses("other XML", '<?xml version="1.0"?>\n<svg>', /XML.*CSV/);
refuses("DOT", "digraph G {\n  a -> b\n}\n", /DOT/);
refuses("an empty file", "", /no edges/);
refuses(
  "a late byte that is not UTF-8",
  Buffer.from(`${"a b\n".repeat(400_000)}Zo\xeb b\n`, "latin1"),
  /Zo.*encoding/,
  { line: 400_001 },
);
refuses("an endless line", "x".repeat(17 << 20), /16 MB/, { line: 1, code: "TOO_LARGE" });
reads("all of Windows-1252", Buffer.from("\x80\x92 b\n", "latin1"), ["€’>b"], { encoding: "windows-1252" });

test("the report says what was decided", async () => {
  const graph = await readGraph("user;when;item;rating\n1;x;1;2,5\n1;y;1;1\n2;z;1;0\n");
  const { warnings, ...report } = graph.report;
  assert.deepEqual(report, {
    format: "edge-list",
    delimiter: ";",
    header: true,
    columns: [
      { name: "user", role: "source" },
      { name: "when", role: "ignored" },
      { name: "item", role: "target" },
      { name: "rating", role: "weight" },
    ],
    preview: [
      ["1", "x", "1", "2,5"],
      ["1", "y", "1", "1"],
      ["2", "z", "1", "0"],
    ],
    directed: false,
    weighted: true,
    bipartite: true,
    rows: 3,
    merged: 1,
    dropped: 1,
    selfLoops: 0,
  });
  assert.equal(warnings.length, 1);
  assert.deepEqual(graph.ids, ["user:1", "item:1", "user:2"]);
  assert.equal(graph.bipartite, true);
});

test("ids that differ only in their Unicode form stay apart, with a warning", async () => {
  const mixed = await readGraph("source,target\nZo\u00eb,Ada\nZoe\u0308,Alan\n");
  assert.equal(mixed.nodeCount, 4);
  assert.match(mixed.report.warnings.join(), /Unicode form/);
  assert.deepEqual((await readGraph("source,target\nZoe\u0308,Ada\nZoe\u0308,Alan\n")).report.warnings, []);
});
