// `extend`: vectors for new nodes, trained against old ones that stay as they are.
import { Embedding, requireEmbedding } from "../embedding/embedding.js";
import { kindsOf } from "../embedding/kinds.js";
import { knownRowsOf } from "../embedding/known-rows.js";
import { fingerprintSize } from "../engine/jobs/rows.js";
import type { LineOrder } from "../engine/jobs/training.js";
import type { Graph } from "../graph/graph.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraphOf } from "../graph/read.js";
import { IdIndex, noNode } from "../ids.js";
import { parseOptions, pick, refuseOptions } from "../options.js";
import { type ExtendOptions, extendRules, inheritedRules } from "./inherited.js";
import { runTraining, separate } from "./job.js";
import { lineRules } from "./published.js";
import { steered } from "./steering.js";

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
  const parsed = parseOptions(options, { ...inheritedRules(embedding), ...readerRules });
  if (embedding.report.method === "line" && parsed.tied)
    refuseOptions(options, ["tied"], "is set by LINE's order");
  const graph = await toGraphOf(embedding, input, parsed);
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
  return merged(embedding, trained, lacking, graph);
}

/** The old embedding, with the vectors that `trained` has for the nodes in `lacking`. */
function merged(old: Embedding, trained: Embedding, lacking: string[], graph: Graph): Embedding {
  const { dimensions, report } = old;
  const index = new IdIndex([...old.ids, ...lacking.filter((id) => !old.has(id))]);
  const mergedRows = (oldRows: Float32Array, newRows: Float32Array, width: number) => {
    const rows = new Float32Array(index.ids.length * width);
    rows.set(oldRows);
    for (const id of lacking) {
      const first = trained.index.require(id) * width;
      rows.set(newRows.subarray(first, first + width), index.require(id) * width);
    }
    return rows;
  };
  const values = mergedRows(old.vectors, trained.vectors, dimensions);
  // Old nodes keep their old fingerprints, so that `update` still sees the edges that they have gained.
  const fingerprints =
    old.fingerprints &&
    trained.fingerprints &&
    mergedRows(old.fingerprints, trained.fingerprints, fingerprintSize);
  const untrained = new Set(report.untrained);
  for (const id of lacking) untrained.delete(id);
  for (const id of trained.report.untrained) untrained.add(id);
  return new Embedding(
    index,
    {
      dimensions,
      values,
      kinds: kindsOf(index.ids, old, graph),
      fingerprints,
      featuresOnly: old.featuresOnly,
    },
    {
      ...trained.report,
      options: report.options,
      automatic: report.automatic,
      ...(report.update && { update: report.update }),
      untrained: index.ids.filter((id) => untrained.has(id)),
    },
  );
}

function lineOrder({ report }: Embedding): LineOrder | undefined {
  const order = report.options?.order;
  return report.method === "line" && lineRules.order.accepts(order) ? (`${order}` as LineOrder) : undefined;
}
