import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { readLabels } from "node2vec-wasm";
import { refusal } from "./support/reading.js";

const one = { a: ["red"], b: ["blue"] };
const several = { 1: ["red", "blue"], 2: ["red"] };

const cases = {
  pairs: ["a red\nb blue\n", one],
  gzip: [gzipSync("a\tred\nb\tblue\n"), one],
  "a header": ["Node,Label\na,red\nb,blue\n", one],
  "a header in reverse": ["class;id\nred;a\nblue;b\n", one],
  "a label of any name": ["name,party\na,red\nb,blue\n", one],
  "an index and other columns": [",id,age,group\n0,a,31,red\n1,b,47,blue\n", one],
  "an unknown header above numbers": ["who,what\n1,red\n2,red\n", { 1: ["red"], 2: ["red"] }],
  "a title": ["Teams 2026\n\nnode,team\na,red\nb,blue\n", one],
  "unlabelled nodes": ["node,label\na,red\nc,\nb,blue\n", one],
  "mostly unlabelled nodes": ["x,\ny,\nz,\na,red\nb,blue\n", one],
  "a first label that is a word": ["a none\nb 1\nc 2\n", { a: ["none"], b: ["1"], c: ["2"] }],
  "a row for each label": ["1 red\n2 red\n1 blue\n1 red\n", several],
  "several on a row": ["1 red blue\n2 red\n", several],
  "commas after a space": ["1 red,blue\n2 red\n", several],
  bars: ["movieId,title,genres\n1,Up,red|blue\n2,It,red\n", several],
  "semicolons after a comma": ["1,red;blue\n2,red\n", several],
  "a quoted list": ['node,label\n1,"red, blue"\n2,red\n', several],
  "Python lists": ["node,label\n1,\"['red', 'blue']\"\n2,['red']\n", several],
  "numbered columns": ["node,label1,label2\n1,red,blue\n2,red,\n", several],
  "a comma within a label": ['id,city\na,"Salem, OR"\nb,"Bend, OR"\n', { a: ["Salem, OR"], b: ["Bend, OR"] }],
  "the caller's separator": ["1,red/blue\n2,red\n", several, { separator: "/" }],
  "no separator": ["a,x|y\n", { a: ["x|y"] }, { separator: "" }],
  "the caller's columns": [
    "Id,Label,Group\na,Ann,red\nb,Bo,blue\n",
    one,
    { columns: { node: "id", label: 2 } },
  ],
  "the one word after a row of features": ["a 0 0 1 red\nb 1 0 0 blue\n", one],
  "a Map": [
    new Map([
      [1, ["red", "blue", "red"]],
      [2, "red"],
      [3, null],
    ]),
    several,
  ],
  "an object": [
    { a: 0, b: true },
    { a: ["0"], b: ["true"] },
  ],
};

for (const [name, [input, expected, options]] of Object.entries(cases)) {
  test(`labels: ${name}`, async () => {
    assert.deepEqual(await readLabels(input, options), new Map(Object.entries(expected)));
  });
}

test("labels that cannot be read get a message that says why", async () => {
  await refusal(readLabels("id,class,group\na,x,red\nb,x,red\n"), /"class", "group".*columns/);
  await refusal(readLabels("node,class1,class2\na,0,1\nb,1,0\n"), /columns/);
  await refusal(readLabels("a\nb\n"), /no labels/);
  await refusal(readLabels("node\na\nNew York\nb\n"), /one column/);
  await refusal(readLabels("labels.csv"), /readLabels\(pathToFileURL/);
  assert.deepEqual([...(await readLabels('{"a": "red"}\n'))], [["a", ["red"]]]);
  assert.equal((await refusal(readLabels("node,label\na,red\n,blue\n"), /no node/)).line, 3);
});
