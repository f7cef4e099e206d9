import { type ControlOptions, controlRules } from "../control.js";
import { withEngine } from "../engine/lease.js";
import type { GraphRows } from "../engine/protocol.js";
import { type ByteInput, openBytes } from "../io/bytes.js";
import { parseOptions } from "../options.js";
import { Graph } from "./graph.js";
import type { Edge, EdgeColumns, GraphologyGraph, NodeLinkData } from "./objects.js";
import { type ReaderOptions, readerRules } from "./options.js";

export { type ReaderOptions, readerRules };

export type GraphInput =
  Graph | ByteInput | Iterable<Edge> | AsyncIterable<Edge> | EdgeColumns | NodeLinkData | GraphologyGraph;

/** Reads a graph. `graph.report` says what was detected, and each option overrides one decision. */
export async function readGraph(input: GraphInput, options?: ReaderOptions & ControlOptions): Promise<Graph> {
  return toGraph(input, parseOptions(options, { ...readerRules, ...controlRules }));
}

/** @internal */
export function readPlain<Result>(input: ByteInput, args: object, control: ControlOptions) {
  return withEngine({ ...control, threads: 1 }, async (lease) => {
    const source = await openBytes(input, control.signal);
    await lease.call("beginReading", args);
    for await (const bytes of source.chunks) {
      await lease.call("readText", { bytes }, { transfer: [bytes.buffer] });
      lease.report("reading", source.fraction());
    }
    const result = await lease.call<Result & { ids: Uint8Array }>("finishReading", {});
    return { ...result, ids: new TextDecoder().decode(result.ids).split("\0").slice(0, -1) };
  });
}

/** The graph that `input` stands for, given options that are already parsed. @internal */
export async function toGraph(input: GraphInput, options: ReaderOptions & ControlOptions): Promise<Graph> {
  if (input instanceof Graph) return input;
  const directed = options.directed ?? false;
  const { ids, edgeCount, offsets, targets, weights } = await readPlain<GraphRows & { edgeCount: number }>(
    input as ByteInput,
    { directed },
    options,
  );
  return new Graph(ids, { offsets, targets, weights, sides: new Uint8Array(), directed }, edgeCount, {
    format: "edge-list",
    delimiter: undefined,
    header: false,
    columns: [],
    preview: [],
    directed,
    weighted: weights.length > 0,
    bipartite: false,
    rows: edgeCount,
    merged: 0,
    dropped: 0,
    selfLoops: 0,
    warnings: [],
  });
}
