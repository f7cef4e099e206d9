import { Node2VecError } from "./errors.js";
import { type Rule, rule, show } from "./options.js";

/** Ids are strings. A number stands for the string that it prints as. */
export type NodeId = string | number;

/** The engine's mark for "no node". @internal */
export const noNode = 2 ** 32 - 1;

/** A string is iterable too, but a list of its letters is never what was meant. @internal */
export function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** @internal */
export function isId(value: unknown): value is NodeId {
  return typeof value === "string" || typeof value === "number";
}

/** @internal */
export function idList(help: string): Rule<Iterable<NodeId> | undefined> {
  return rule({
    flag: (text) => text.split(","),
    help: `${help}, separated by commas`,
    expected: "a list of ids",
    accepts: isList,
  });
}

/** FNV-1a of each id's code units. Stored fingerprints depend on it, so it must never change. @internal */
export function hashesOf(ids: readonly string[]): Uint32Array {
  const hashes = new Uint32Array(ids.length);
  ids.forEach((id, node) => {
    let hash = 0x811c9dc5;
    for (let at = 0; at < id.length; at++) hash = Math.imul(hash ^ id.charCodeAt(at), 0x01000193);
    hashes[node] = hash;
  });
  return hashes;
}

/** Finds a node's index from its id. The map is built on first use. @internal */
export class IdIndex {
  readonly ids: readonly string[];
  #indices: Map<string, number> | undefined;

  constructor(ids: readonly string[]) {
    this.ids = ids;
  }

  find(id: NodeId): number | undefined {
    if (!this.#indices) {
      this.#indices = new Map();
      for (const [index, known] of this.ids.entries()) this.#indices.set(known, index);
    }
    return this.#indices.get(String(id));
  }

  /** As `find`, but an unknown id is an error. */
  require(id: NodeId): number {
    const index = this.find(id);
    if (index !== undefined) return index;
    const examples = this.ids.slice(0, 3).map(show).join(", ");
    throw new Node2VecError("UNKNOWN_NODE", `There is no node ${show(id)}. The ids look like ${examples}.`);
  }

  at(index: number): string {
    return this.ids[index] as string;
  }
}
