// The walk options that name a graph's kinds and relations, and their translation for the engine.
import type { Steering } from "../engine/jobs/training.js";
import { invalidOption } from "../errors.js";
import type { Graph } from "../graph/graph.js";
import { boolean, nearMiss, type RulesFor, rule, show } from "../options.js";
import { isObject } from "../values.js";

export interface SteeringOptions {
  /**
   * Walks keep to these sequences of kinds of node, as in metapath2vec: `[["author", "paper", "author"]]`.
   * Each ends with the kind that it starts with, and repeats. `p` and `q` must be 1.
   */
  metapaths?: readonly (readonly string[])[];
  /** Multiplies the weights of the named relations' edges. 0 drops a relation, and the others keep 1. */
  relationWeights?: Readonly<Record<string, number>>;
  /** node2vec+, whose `q` heeds weights. For dense weighted graphs, with a `q` other than 1. Default false. */
  extended?: boolean;
}

/** In all the metapaths together. The engine has a table of their pairs. */
const mostKinds = 256;
const largestFactor = 1e9;
/** How many names a message lists. */
const mostListed = 50;

const isMetapath = (path: unknown): path is string[] =>
  Array.isArray(path) &&
  path.length > 1 &&
  Array.from(path).every((kind) => typeof kind === "string") &&
  path[0] === path.at(-1);

/** `name=factor`. The name may hold an equals sign itself. */
function parseFactor(text: string): [string, number] {
  const [, name = text, factor] = /^(.*)=(.*\S.*)$/s.exec(text) ?? [];
  return [name, Number(factor)];
}

/** Values are copied, so that the report holds them as they were at the call. @internal */
export const steeringRules = {
  metapaths: rule<NonNullable<SteeringOptions["metapaths"]>>({
    flag: (text) => [text.split(",")],
    help: "kinds of node to visit in turn, as in author,paper,author; repeat the flag for more paths",
    expected: `a list of lists of kinds that each end as they start, such as [["author", "paper", "author"]], with up to ${mostKinds} kinds in all`,
    accepts: (value) =>
      Array.isArray(value) &&
      value.length > 0 &&
      Array.from(value).every(isMetapath) &&
      value.flat().length <= mostKinds,
    adapt: (paths: string[][]) => paths.map((path) => [...path]),
  }),
  relationWeights: rule<NonNullable<SteeringOptions["relationWeights"]>>({
    flag: (text) => Object.fromEntries(text.split(",").map(parseFactor)),
    help: "factors for the relations' weights, as in cites=2,mentions=0; 0 drops a relation",
    expected: `relations with a number from 0 to ${largestFactor} for each, such as { cites: 2, mentions: 0 }`,
    accepts: (value) =>
      isObject(value) &&
      !(Symbol.iterator in value) &&
      Object.values(value).every(
        (factor) => typeof factor === "number" && factor >= 0 && factor <= largestFactor,
      ),
    adapt: (factors: object) => ({ ...factors }),
  }),
  extended: boolean("node2vec+: let q heed weights, for dense weighted graphs"),
} satisfies RulesFor<SteeringOptions>;

const vocabularies = {
  metapaths: {
    noun: "kind",
    source: "Kinds come from a bipartite graph's sides, or from `kindColumn` of the nodes",
  },
  relationWeights: { noun: "relation", source: "Relations come from a column of the edges: see `columns`" },
};

/** The number of a kind or a relation that an option names. */
function numberOf(name: string, known: readonly string[], option: keyof typeof vocabularies): number {
  const number = known.indexOf(name);
  if (number >= 0) return number;
  const { noun, source } = vocabularies[option];
  // Double quotes would make the command line take a name such as "window" for an option.
  const quoted = (text: string) => `'${show(text).slice(1, -1)}'`;
  const fault = `Option "${option}" names the ${noun} ${quoted(name)}`;
  if (known.length === 0) throw invalidOption(`${fault}, but the graph has no ${noun}s. ${source}.`);
  const meant = nearMiss(name, known);
  const more = known.length > mostListed ? ` and ${known.length - mostListed} more` : "";
  const listed = `The ${noun}s are ${known.slice(0, mostListed).map(quoted).join(", ")}${more}.`;
  throw invalidOption(
    `${fault}, which the graph lacks. ${meant ? `Did you mean ${quoted(meant)}? ` : ""}${listed}`,
  );
}

type Settings = SteeringOptions & { p: number; q: number };

function steeringOf(graph: Graph, options: Settings): Steering {
  const { metapaths = [], relationWeights = {}, extended = false, p, q } = options;
  if (metapaths.length > 0 && (p !== 1 || q !== 1)) {
    throw invalidOption('Option "metapaths" draws each step by weight alone, so "p" and "q" must be 1.');
  }
  const factors = Object.entries(relationWeights);
  const relationFactors = new Float64Array(factors.length > 0 ? graph.relations.length : 0).fill(1);
  for (const [name, factor] of factors)
    relationFactors[numberOf(name, graph.relations, "relationWeights")] = factor;
  return {
    extended,
    metapaths: metapaths.map((path) =>
      Uint16Array.from(path, (kind) => numberOf(kind, graph.kinds, "metapaths")),
    ),
    kindNames: metapaths.length > 0 ? graph.kinds : [],
    relationFactors,
  };
}

/** The arguments of a job that walks `graph`. @internal */
export function steered<Given extends Settings>(
  graph: Graph,
  settings: Given,
): Given & { steering: Steering } {
  return { ...settings, steering: steeringOf(graph, settings) };
}
