import assert from "node:assert/strict";
import { Node2VecError } from "node2vec-wasm";

/** Checks a graph against `[source, target, weight = 1]` rows, with an undirected edge listed once. */
export function assertGraph(graph, { edges, isolated = [], directed = false }, message) {
  const arcs = edges.flatMap(([source, target, weight = 1]) => [
    [source, target, weight],
    ...(directed || source === target ? [] : [[target, source, weight]]),
  ]);
  const found = graph.ids.flatMap((id) => graph.neighbors(id).map((end) => [id, end.id, end.weight]));
  const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
  const ids = new Set([...edges.flatMap((edge) => edge.slice(0, 2)), ...isolated]);
  assert.deepEqual(sorted(found), sorted(arcs), message);
  assert.deepEqual(sorted(graph.ids), sorted([...ids]), message);
  assert.equal(graph.directed, directed, message);
  assert.equal(graph.edgeCount, edges.length, message);
}

/** The error that `call` rejects with, whose message must match. */
export async function refusal(call, pattern) {
  const outcome = await call.catch((error) => error);
  assert.ok(outcome instanceof Node2VecError, `expected ${pattern}, got ${outcome.ids ?? outcome}`);
  assert.match(outcome.message, pattern);
  return outcome;
}

/** Reads with each of an error's readings, all of which must work, and gives the results in order. */
export async function followReadings(error, read) {
  assert.equal(error.code, "AMBIGUOUS_INPUT", error.message);
  assert.ok(error.readings.length > 0);
  const results = [];
  for (const { description, options } of error.readings) {
    assert.ok(error.message.includes(description));
    results.push(await read(options));
  }
  return results;
}
