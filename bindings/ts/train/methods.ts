// The methods by name, for the calls that take one as an option.
import type { Embedding } from "../embedding/embedding.js";
import type { Graph } from "../graph/graph.js";
import {
  choice,
  defaultsOf,
  omit,
  type Parsed,
  parseOptions,
  type Rules,
  type RulesFor,
  refuseOptions,
  withDefault,
  withoutDefaults,
} from "../options.js";
import { type EmbedOptions, embedRules, trainEmbed } from "./embed.js";
import {
  type DeepWalkOptions,
  deepWalkRules,
  type LineOptions,
  lineRules,
  type Node2VecOptions,
  node2vecRules,
  type ProneOptions,
  proneRules,
  trainDeepWalk,
  trainLine,
  trainNode2vec,
  trainProne,
} from "./published.js";

/** A method, as `report.method` names it. "auto" leaves the choice to the package, which takes `embed`. */
export type Method = "auto" | "embed" | "node2vec" | "deepwalk" | "line" | "prone";

/** @internal */
export type MethodName = Exclude<Method, "auto">;

/** A method and its options. An option that the method does not take is an error. */
export interface MethodOptions extends EmbedOptions, LineOptions {
  /** Default "embed". */
  method?: Method;
}

function entry<Table extends Rules>(
  rules: Table,
  train: (graph: Graph, options: Parsed<Table>) => Promise<Embedding>,
) {
  return { rules, train: (graph: Graph, options: object) => train(graph, parseOptions(options, rules)) };
}

/** @internal */
export const methods = {
  embed: entry(embedRules, trainEmbed),
  node2vec: entry(node2vecRules, trainNode2vec),
  deepwalk: entry(deepWalkRules, trainDeepWalk),
  line: entry(lineRules, trainLine),
  prone: entry(proneRules, trainProne),
} satisfies Record<MethodName, unknown>;

const methodName = choice(Object.keys(methods) as MethodName[], "how to train");
const chosenFor = (method: unknown) => (method === "auto" ? "embed" : method);

/** The options of all methods. Each is left undefined unless given, since the default is the method's. @internal */
export const methodRules = {
  method: withDefault("embed", {
    ...methodName,
    flag: chosenFor,
    accepts: (method) => methodName.accepts(chosenFor(method)),
    adapt: chosenFor,
  }),
  ...withoutDefaults({ ...embedRules, order: lineRules.order }),
} satisfies RulesFor<MethodOptions>;

/** The options of other methods that this one does not take. @internal */
export function rulesRefusedBy(method: MethodName): Rules {
  return omit(methodRules, ["method", ...Object.keys(methods[method].rules)] as (keyof typeof methodRules)[]);
}

/** Refuses an option that the method does not take. @internal */
export function checkMethodOptions(options: MethodOptions & { method: MethodName }): void {
  const { method } = options;
  refuseOptions(options, Object.keys(rulesRefusedBy(method)), `does not apply to the method "${method}"`);
}

/** Trains by the method that the options name, and ignores options that are not about training. @internal */
export function trainBy(graph: Graph, options: MethodOptions & { method: MethodName }): Promise<Embedding> {
  checkMethodOptions(options);
  const { rules, train } = methods[options.method];
  return train(
    graph,
    Object.fromEntries(Object.keys(rules).map((name) => [name, Reflect.get(options, name)])),
  );
}

/** What each method does when an option is left out. One that is undefined here is chosen for each run. */
export const defaultOptions: {
  readonly embed: Readonly<EmbedOptions>;
  readonly node2vec: Readonly<Node2VecOptions>;
  readonly deepwalk: Readonly<DeepWalkOptions>;
  readonly line: Readonly<LineOptions>;
  readonly prone: Readonly<ProneOptions>;
} = {
  embed: defaultsOf(embedRules),
  node2vec: defaultsOf(node2vecRules),
  deepwalk: defaultsOf(deepWalkRules),
  line: defaultsOf(lineRules),
  prone: defaultsOf(proneRules),
};
