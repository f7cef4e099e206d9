// The slow way to update: repeats an embedding's training on another graph, and aligns the result to it.
import { alignTo } from "../embedding/align.js";
import type { Embedding } from "../embedding/embedding.js";
import { invalidInput } from "../errors.js";
import type { Graph } from "../graph/graph.js";
import { type MethodName, type MethodOptions, methods, trainBy } from "./methods.js";
import { optimizerRules } from "./options.js";

/** A report that does not say which options were automatic is taken to have left these so. */
const usuallyAutomatic = (method: MethodName) =>
  method === "embed" ? ["walkLength", "epochs", "featureWeight"] : ["epochs"];

/** The method that made the embedding. Of the methods for graphs, node2vec trains as word2vec does. @internal */
export function methodOf({ report: { method = "embed" } }: Embedding): MethodName {
  return Object.hasOwn(methods, method) ? (method as MethodName) : "node2vec";
}

/** Each of the `given` options replaces the embedding's own, if its method takes it. @internal */
export async function retrain(old: Embedding, graph: Graph, given: MethodOptions): Promise<Embedding> {
  const { dimensions, report } = old;
  if (!optimizerRules.dimensions.accepts(dimensions)) {
    throw invalidInput(
      `These vectors must be trained afresh, and for that their ${dimensions} dimensions must be ` +
        `${optimizerRules.dimensions.expected}. To add nodes to them, use extend.`,
    );
  }
  const method = methodOf(old);
  const automatic = report.automatic ?? usuallyAutomatic(method);
  const inherited = Object.entries(report.options ?? {}).filter(([name]) => !automatic.includes(name));
  const options = [...inherited, ...Object.entries(given)].filter(
    ([name, value]) => value !== undefined && Object.hasOwn(methods[method].rules, name),
  );
  const fresh = await trainBy(graph, { ...Object.fromEntries(options), dimensions, method });
  return alignTo(fresh, old, given, true);
}
