import type { Embedding } from "../embedding/embedding.js";
import { Node2VecError } from "../errors.js";
import type { NodeId } from "../ids.js";
import { type Rule, rule, show } from "../options.js";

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

/** @internal */
export function share(help: string): Rule<number | undefined> {
  const accepts = (value: unknown) => typeof value === "number" && value > 0 && value < 1;
  return rule({ flag: "number", help, expected: "a number above 0 and below 1", accepts });
}

/** @internal */
export function requireEmbedding(value: Embedding, call: string): void {
  if (value?.rows?.values instanceof Float32Array) return;
  const given = value instanceof Promise ? "a Promise: await it first" : show(value);
  throw new Node2VecError(
    "INVALID_INPUT",
    `The first argument of ${call} must be an Embedding, not ${given}.`,
  );
}
