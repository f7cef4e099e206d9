import { Embedding, requireEmbedding } from "../embedding/embedding.js";
import { kindsOf } from "../embedding/kinds.js";
import { knownRowsOf } from "../embedding/known-rows.js";
import { fingerprintSize } from "../engine/jobs/rows.js";
import type { LineOrder } from "../engine/jobs/training.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import { IdIndex, noNode } from "../ids.js";
import { omit, parseOptions, pick } from "../options.js";
import { runTraining, separate } from "./job.js";
import { lineRules, type Node2VecOptions, node2vecRules } from "./published.js";
import { steered } from "./steering.js";

/** An option that is left out has the value that the embedding was trained with, if that is known. */
export type ExtendOptions = Omit<Node2VecOptions, "dimensions">;

/** @internal */
export const extendRules = omit(node2vecRules, ["dimensions"]);

/**
 * Adds vectors for the nodes of `input` that `embedding` lacks or left untrained. The old vectors stay as they are, and
 * come first. Pass the whole graph, old edges too: the new nodes are placed by walks through it.
 */
export async function extend(
  embedding: Embedding,
  input: GraphInput,
  options?: ExtendOptions & ReaderOptions,
): Promise<Embedding> {
  requireEmbedding(embedding, "extend");
  const parsed = parseOptions(options, { ...inheriting(embedding), ...readerRules });
  const graph = await toGraph(input, parsed);
  const untrained = new Set(embedding.report.untrained);
  const knownRows = knownRowsOf(graph.ids, embedding);
  const lacking = graph.ids.filter((_, node) => knownRows[node] === noNode);
  if (lacking.length === 0) return new Embedding(embedding.index, embedding.rows, embedding.report);

  const { dimensions, report } = embedding;
  const { control, settings } = separate({ ...pick(parsed, extendRules), dimensions });
  const run = { method: report.method, control, settings, graph: graph.rows, vectors: embedding.rows };
  const args = { ...steered(graph, settings), knownRows };
  const oneWay = report.options?.oneWay === true;
  const trained = await (report.method === "embed" || report.method === "prone"
    ? runTraining(graph.index, { ...run, job: "trainNewSmoothedNodes", args: { ...args, oneWay } })
    : runTraining(graph.index, {
        ...run,
        job: "trainNewNodes",
        args: { ...args, order: lineOrder(embedding) },
      }));
  const index = new IdIndex([...embedding.ids, ...lacking.filter((id) => !embedding.has(id))]);
  const values = new Float32Array(index.ids.length * dimensions);
  values.set(embedding.vectors);
  // Old nodes keep their old fingerprints, so that `update` still sees the edges that they have gained.
  const fingerprints = embedding.fingerprints && new Float32Array(index.ids.length * fingerprintSize);
  fingerprints?.set(embedding.fingerprints ?? []);
  for (const id of lacking) {
    const first = graph.index.require(id) * fingerprintSize;
    fingerprints?.set(
      trained.fingerprints?.subarray(first, first + fingerprintSize) ?? [],
      index.require(id) * fingerprintSize,
    );
    values.set(trained.vector(id), index.require(id) * dimensions);
    untrained.delete(id);
  }
  for (const id of trained.report.untrained) untrained.add(id);
  return new Embedding(
    index,
    { dimensions, values, kinds: kindsOf(index.ids, embedding, graph), fingerprints },
    {
      ...trained.report,
      options: report.options,
      ...(report.update && { update: report.update }),
      untrained: index.ids.filter((id) => untrained.has(id)),
    },
  );
}

function lineOrder({ report }: Embedding): LineOrder | undefined {
  const order = report.options?.order;
  return report.method === "line" && lineRules.order.accepts(order) ? (`${order}` as LineOrder) : undefined;
}

/** What a method fixes, and so does not report. Neighbours in a walk are the edges that LINE draws. */
const impliedOptions: Record<string, ExtendOptions> = {
  deepwalk: { objective: "hierarchical-softmax" },
  // Its epochs draw edges, and have no bearing on walks.
  line: { window: 1, subsample: 0, epochs: undefined },
  word2vec: { epochs: undefined },
  // Its short training only refines a start that new nodes do not have.
  embed: { numWalks: undefined, epochs: undefined, learningRate: undefined },
};

/** The rules, with the settings that made the embedding as defaults. @internal */
export function inheriting({ report }: Embedding): typeof extendRules {
  const used: Record<string, unknown> = { ...report.options, ...impliedOptions[report.method ?? ""] };
  const rules = Object.entries(extendRules).map(([name, rule]) => [
    name,
    rule.accepts(used[name]) ? { ...rule, fallback: used[name] } : rule,
  ]);
  return Object.fromEntries(rules);
}
