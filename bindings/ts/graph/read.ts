import type { ControlOptions } from "../control.js";
import { Node2VecError } from "../errors.js";
import { boolean, type RulesFor } from "../options.js";
import { Graph } from "./graph.js";

export type GraphInput = Graph | string | Uint8Array | Blob;

export interface ReaderOptions {
  directed?: boolean;
}

/** @internal */
export const readerRules = {
  directed: boolean("edges lead one way"),
} satisfies RulesFor<ReaderOptions>;

/** The graph that `input` stands for, given options that are already parsed. @internal */
export async function toGraph(input: GraphInput, _options: ReaderOptions & ControlOptions): Promise<Graph> {
  if (input instanceof Graph) return input;
  throw new Node2VecError("INVALID_INPUT", "Only a Graph is accepted.");
}
