// Cases for readGraph. An edge is written "source>target>weight".
import assert from "node:assert/strict";
import { test } from "node:test";
import { readGraph } from "node2vec-wasm";
import { assertGraph, followReadings, refusal } from "./reading.js";

const rowsOf = (edges) =>
  edges.map((edge) => edge.split(">")).map(([from, to, weight]) => [from, to, Number(weight ?? 1)]);
const inputOf = (content, name = "edges.txt") =>
  typeof content === "string" || ArrayBuffer.isView(content) ? new File([content], name) : content;

/** `also` makes further checks of the graph. What is left of the last argument is the reader's options. */
export function reads(name, content, edges, { warning, isolated, isDirected, file, also, ...options } = {}) {
  test(name, async () => {
    const graph = await readGraph(inputOf(content, file), options);
    assertGraph(graph, { edges: rowsOf(edges), isolated, directed: isDirected ?? options.directed });
    if (warning) assert.match(graph.report.warnings.join(), warning);
    else assert.deepEqual(graph.report.warnings, []);
    also?.(graph);
    for (const advice of advisedIn(graph.report.warnings.join()))
      await readGraph(inputOf(content, file), { ...options, ...advice });
  });
}

/** The reader must ask, every reading must work, and the first ones must give these edges. */
export function asks(name, content, answers, options = {}) {
  test(name, async () => {
    const read = (given) => readGraph(inputOf(content), given);
    const graphs = await followReadings(await refusal(read(options), /Choose a reading/), read);
    for (const [at, edges] of answers.entries()) {
      const linked = new Set(rowsOf(edges).flat());
      const isolated = graphs[at].ids.filter((id) => !linked.has(id));
      assertGraph(
        graphs[at],
        { edges: rowsOf(edges), isolated, directed: graphs[at].directed },
        `reading ${at + 1}`,
      );
    }
  });
}

/** The options that a sentence such as "Set `header` to true or false" advises. */
function advisedIn(message) {
  return [...message.matchAll(/[Ss]et `(\w+)` to (true|false|"[^"]*")(?: or (true|false))?/g)].flatMap(
    ([, name, ...values]) => values.filter(Boolean).map((value) => ({ [name]: JSON.parse(value) })),
  );
}

/** The reader must refuse. Each reading that it offers, and each setting that it advises, must then work. */
export function refuses(name, content, pattern, { line, code, file, ...options } = {}) {
  test(name, async () => {
    const read = (given) => readGraph(inputOf(content, file), given);
    const error = await refusal(read(options), pattern);
    assert.equal(error.line, line);
    if (code) assert.equal(error.code, code);
    if (error.code === "AMBIGUOUS_INPUT") await followReadings(error, read);
    else for (const advice of advisedIn(error.message)) await read({ ...options, ...advice });
  });
}
