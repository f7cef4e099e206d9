import { Node2VecError } from "./errors.js";
import { show } from "./options.js";

/** Ids are strings. A number stands for the string that it prints as. */
export type NodeId = string | number;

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
