import { Embedding, requireEmbedding } from "../embedding/embedding.js";
import { invalidInput } from "../errors.js";
import { type ReaderOptions, readerRules } from "../graph/options.js";
import { type GraphInput, toGraph } from "../graph/read.js";
import { IdIndex, noNode } from "../ids.js";
import { omit, parseOptions, pick, show } from "../options.js";
import { embedRules, type Node2VecOptions } from "./embed.js";
import { runTraining, separate } from "./job.js";

/** An option that is left out has the value that the embedding was trained with, if that is known. */
export type ExtendOptions = Omit<Node2VecOptions, "dimensions">;

/** @internal */
export const extendRules = omit(embedRules, ["dimensions"]);

/**
 * Adds vectors for the nodes of `input` that `embedding` lacks. The old vectors stay as they are, and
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
  const knownRows = Uint32Array.from(graph.ids, (id) =>
    untrained.has(id) ? noNode : (embedding.index.find(id) ?? noNode),
  );
  if (knownRows.every((row) => row === noNode)) {
    const examples = `${show(graph.ids[0])} and ${show(embedding.ids[0])}`;
    throw invalidInput(`The graph and the embedding share no node. Their ids look like ${examples}.`);
  }
  const added = graph.ids.filter((id) => !embedding.has(id));
  if (added.length === 0) return new Embedding(embedding.index, embedding.rows, embedding.report);

  const { dimensions, report } = embedding;
  const { control, settings } = separate({ ...pick(parsed, extendRules), dimensions });
  const trained = await runTraining(graph.index, {
    method: report.method,
    job: "trainNewNodes",
    args: { ...settings, knownRows },
    control,
    settings,
    graph: graph.rows,
    vectors: embedding.rows,
  });
  const values = new Float32Array(embedding.vectors.length + added.length * dimensions);
  values.set(embedding.vectors);
  for (const [rank, id] of added.entries())
    values.set(trained.vector(id), embedding.vectors.length + rank * dimensions);
  return new Embedding(
    new IdIndex([...embedding.ids, ...added]),
    { dimensions, values },
    {
      ...trained.report,
      options: report.options,
      untrained: [...report.untrained, ...trained.report.untrained.filter((id) => !embedding.has(id))],
    },
  );
}

/** The rules, with the settings of the embedding's own walks as defaults. */
function inheriting({ report }: Embedding): typeof extendRules {
  const used = report.method === "node2vec" || report.method === "deepwalk" ? report.options : undefined;
  const rules = Object.entries(extendRules).map(([name, rule]) => [
    name,
    rule.accepts(used?.[name]) ? { ...rule, fallback: used?.[name] } : rule,
  ]);
  return Object.fromEntries(rules);
}
