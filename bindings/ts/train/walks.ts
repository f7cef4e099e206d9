import {
  type ControlOptions,
  controlRules,
  reportProgress,
  type SeedOptions,
  seedRules,
} from "../control.js";
import type { ArgsOf } from "../engine/jobs/index.js";
import { runJob } from "../engine/lease.js";
import type { Graph } from "../graph/graph.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import type { NodeId } from "../ids.js";
import { parseOptions, pick, type RulesFor, rule } from "../options.js";
import { separate } from "./job.js";
import { type WalkOptions, walkRules } from "./options.js";
import { steered } from "./steering.js";

export interface RandomWalkOptions extends WalkOptions, SeedOptions, ControlOptions {
  /** The nodes that walks start at. Default: every node, or with `metapaths` those of the kinds that begin one. */
  from?: readonly NodeId[];
}

/** Walks end to end. Walk i is `nodes.subarray(offsets[i], offsets[i + 1])`. */
export interface WalkBatch {
  /** Indices into `ids`. */
  nodes: Uint32Array;
  offsets: Uint32Array;
  /** The graph's ids. */
  ids: readonly string[];
}

/** Each iteration gives the same walks, and makes them as they are taken. */
export interface Walks extends AsyncIterable<string[]> {
  /** The same walks as typed arrays, which is several times faster. */
  batches(): AsyncIterable<WalkBatch>;
}

/** @internal */
export const randomWalkRules = {
  ...walkRules,
  from: rule<readonly NodeId[]>({
    flag: (text) => text.split(","),
    help: "nodes to start at, separated by commas (default: all)",
    expected: "an array of one or more ids",
    accepts: (value) => Array.isArray(value) && value.length > 0,
  }),
  ...seedRules,
  ...controlRules,
} satisfies RulesFor<RandomWalkOptions>;

/** A megabyte: enough to make up for the trip to the worker. */
const stepsPerBatch = 2 ** 18;

/** Numbers the iterations, so that the engine builds its tables once for all the batches of one. */
let iterations = 0;

/** node2vec's walks: `numWalks` passes over the nodes, each in a random order. Failures surface on iteration. */
export function randomWalks(input: GraphInput, options?: RandomWalkOptions & ReaderOptions): Walks {
  const prepare = async () => {
    const parsed = parseOptions(options, { ...randomWalkRules, ...readerRules });
    return { graph: await toGraph(input, parsed), ...separate(pick(parsed, randomWalkRules)) };
  };
  let prepared: ReturnType<typeof prepare> | undefined;

  async function* batches(): AsyncGenerator<WalkBatch> {
    prepared ??= prepare();
    const { graph, control, settings } = await prepared;
    const { from, ...walk } = settings;
    const starts = from
      ? Uint32Array.from(from, (id) => graph.index.require(id))
      : defaultStarts(graph, walk);
    const total = (starts.length || graph.nodeCount) * walk.numWalks;
    const args = { ...steered(graph, walk), starts, key: `${iterations++}` };
    const size = Math.ceil(stepsPerBatch / walk.walkLength);
    const request = (first: number) =>
      makeBatch(graph, { ...args, first, count: Math.min(size, total - first) }, control);
    // The engine makes the next batch while the caller has this one.
    let next = request(0);
    for (let first = size; ; first += size) {
      const batch = await next;
      control.signal?.throwIfAborted();
      await reportProgress(control, { phase: "walking", fraction: Math.min(1, first / total) });
      if (first < total) next = request(first);
      yield batch;
      if (first >= total) return;
    }
  }

  return {
    batches,
    async *[Symbol.asyncIterator]() {
      for await (const { nodes, offsets, ids } of batches()) {
        for (let index = 1; index < offsets.length; index++) {
          options?.signal?.throwIfAborted();
          const walk: string[] = [];
          for (const node of nodes.subarray(offsets[index - 1], offsets[index]))
            walk.push(ids[node] as string);
          yield walk;
        }
      }
    },
  };
}

/** An empty list stands for every node. */
function defaultStarts({ kinds, rows }: Graph, { metapaths = [] }: WalkOptions): Uint32Array {
  if (metapaths.length === 0 || !rows.kinds) return new Uint32Array();
  const { codes } = rows.kinds;
  const begins = kinds.map((kind) => metapaths.some(([first]) => first === kind));
  return Uint32Array.from(codes.keys()).filter((node) => begins[codes[node] as number]);
}

function makeBatch(graph: Graph, args: ArgsOf<"makeWalks">, control: ControlOptions): Promise<WalkBatch> {
  const made = runJob(control, "makeWalks", args, { graph: graph.rows });
  const batch = made.then((walks) => ({ ...walks, ids: graph.ids }));
  // A caller that stops early never awaits the batch in hand.
  batch.catch(() => {});
  return batch;
}
