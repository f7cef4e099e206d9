import { type ControlOptions, controlRules } from "../control.js";
import type { Kinds } from "../engine/jobs/rows.js";
import { invalidOption } from "../errors.js";
import type { IdIndex, NodeId } from "../ids.js";
import { idList, isList } from "../ids.js";
import { integer, type Rule, type RulesFor, rule, show, withDefault } from "../options.js";

/** Some nodes: their ids, or a test that each id is put to. */
export type NodeFilter = Iterable<NodeId> | ((id: string) => boolean);

export interface RankingOptions extends ControlOptions {
  /** The most results to give. Default 10. */
  top?: number;
  /** Only these nodes may be results. */
  among?: NodeFilter;
  /** Only nodes of this kind, or of these kinds, may be results. */
  kind?: string | readonly string[];
  /** These nodes may not be results. An unknown id is ignored. */
  exclude?: NodeFilter;
}

function filter(help: string): Rule<NodeFilter | undefined> {
  const accepts = (value: unknown) => typeof value === "function" || isList(value);
  return { ...idList(help), expected: "a list of ids or a function", accepts };
}

/** @internal */
export const rankingRules = {
  top: withDefault(10, integer(1, 2 ** 31 - 1, "results to give")),
  among: filter("the only ids that may be results"),
  kind: rule<string | readonly string[]>({
    flag: (text) => text.split(","),
    help: "the only kinds of node that may be results, separated by commas",
    expected: "a name or a list of names",
    accepts: (value) => [value].flat().every((name) => typeof name === "string"),
  }),
  exclude: filter("ids that may not be results"),
  ...controlRules,
} satisfies RulesFor<RankingOptions>;

/** 1 for each node that may be a result, or nothing when all may. @internal */
export function allowedNodes(
  { index, rows }: { index: IdIndex; rows: { kinds?: Kinds } },
  { among, exclude, kind }: RankingOptions,
): Uint8Array {
  if (!among && !exclude && kind === undefined) return new Uint8Array();
  const allowed = new Uint8Array(index.ids.length).fill(among ? 0 : 1);
  const mark = (nodes: NodeFilter, value: number, find: (id: NodeId) => number | undefined) => {
    if (typeof nodes === "function") {
      for (const [node, id] of index.ids.entries()) if (nodes(id)) allowed[node] = value;
      return;
    }
    for (const id of nodes) {
      const node = find(id);
      if (node !== undefined) allowed[node] = value;
    }
  };
  if (among) mark(among, 1, (id) => index.require(id));
  if (exclude) mark(exclude, 0, (id) => index.find(id));
  if (kind !== undefined) keepKinds(allowed, rows.kinds, [kind].flat());
  return allowed;
}

/** Clears the marks of the nodes that are of none of these kinds. @internal */
export function keepKinds(allowed: Uint8Array, kinds: Kinds | undefined, wanted: readonly string[]): void {
  const { names, codes } = kinds ?? { names: [] as string[], codes: [] };
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known = kinds
      ? `The kinds are ${show(names)}.`
      : "These nodes have no kinds, and of the files of vectors only safetensors keeps them.";
    throw invalidOption(`Option "kind" names no kind of node: ${show(unknown)}. ${known}`);
  }
  const kept = names.map((name) => wanted.includes(name));
  for (let node = 0; node < allowed.length; node++) if (!kept[codes[node] as number]) allowed[node] = 0;
}
