// The page's decisions that need no browser.
import { expect, test } from "@playwright/test";
import { headOf } from "../../web/src/load/head.ts";
import { evidentKind, graphOrTable, inOpeningOrder } from "../../web/src/load/kinds.ts";
import { insideOf } from "../../web/src/map/lasso.ts";

const lines = (count, line) => `${Array.from({ length: count }, (_, at) => line(at)).join("\n")}\n`;

/** Nodes 0 to 199 in a ring, each linked to the next two. */
const ring = {
  has: (id) => /^1?\d?\d$/.test(id),
  linked: (a, b) => [1, 2, 198, 199].includes(Math.abs(a - b)),
};
const ringEdges = lines(400, (at) => `${at >> 1} ${((at >> 1) + 1 + (at % 2)) % 200}`);

for (const [expected, about, text] of [
  ["table", "labels under a header", `node,label\n${lines(200, (at) => `${at},${at % 4}`)}`],
  ["table", "labels that are words", lines(200, (at) => `${at}\tteam ${at % 4}`)],
  ["table", "labels that look like ids", lines(200, (at) => `${at} ${at % 4}`)],
  ["table", "several labels a node", lines(300, (at) => `${at % 200} ${at % 7}`)],
  ["table", "ids in a later column", `who,key,age\n${lines(200, (at) => `person ${at},${at},${at + 0.5}`)}`],
  ["graph", "the same edges", ringEdges],
  ["graph", "other edges among the same ids", lines(600, (at) => `${at % 200} ${(at * 37 + 11) % 199}`)],
  [
    "graph",
    "the sorted edges of a few hubs",
    lines(600, (at) => `${Math.floor(at / 150)} ${20 + (at % 150)}`),
  ],
  ["graph", "other nodes", lines(50, (at) => `x${at},x${at + 1}`)],
  ["graph", "a header that names two ends", `source,target\n${lines(200, (at) => `${at},${at % 4}`)}`],
  [undefined, "each node's manager", lines(200, (at) => `${at} ${(at * 37 + 11) % 200}`)],
  [undefined, "what each node bought", lines(600, (at) => `${at % 200},item ${at % 450}`)],
]) {
  test(`beside a graph, a file of ${about} is ${expected ? `a ${expected}` : "asked about"}`, async () => {
    expect(graphOrTable("data.txt", await headOf(new File([text], "data.txt"), {}, {}), ring)).toBe(expected);
  });
}

test("vectors are told from edge lists by their content", async () => {
  const kindOf = (text) => evidentKind(new File([text], "data.txt"));
  expect(await kindOf("2 3\na 0.5 1 -2\nb 0 0 0\n")).toBe("vectors");
  expect(await kindOf("2 2\na 0.5 -0.25\nb 0.1 0.2\n")).toBe("vectors");
  expect(await kindOf("1 2\n2 3 4\n")).toBeUndefined();
  expect(await kindOf("0704.0001\t0705.0002\t0.5\n")).toBeUndefined();
});

test("of two files without headers, the graph opens first", async () => {
  const [table, graph] = [new File([lines(900, (at) => `${at} ${at % 4}`)], "a"), new File([ringEdges], "b")];
  expect((await inOpeningOrder([table, graph], {})).map(({ name }) => name)).toEqual(["b", "a"]);
});

test("a lasso holds what its line goes round, however unevenly it was drawn", () => {
  // Three sides of a square in one move each, the fourth in 280, and then on past the start.
  const slow = Array.from({ length: 280 }, (_, at) => [0, 100 - at / 2.8]);
  const isInside = insideOf([[0, 0], [100, 0], [100, 100], ...slow, [0, 0], [50, 10], [40, 60]]);
  for (let x = -9.5; x < 110; x += 7) {
    for (let y = -9.5; y < 110; y += 7) expect(isInside([x, y])).toBe(x > 0 && x < 100 && y > 0 && y < 100);
  }
});
