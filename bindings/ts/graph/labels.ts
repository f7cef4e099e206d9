import { type ControlOptions, controlRules } from "../control.js";
import { Node2VecError } from "../errors.js";
import type { NodeId } from "../ids.js";
import { type ByteInput, isByteInput } from "../io/bytes.js";
import { parseOptions, show } from "../options.js";
import { type LabelOptions, labelRules } from "./options.js";
import { readPlain } from "./read.js";

/** Each labelled node's labels: one or more, without repeats. */
export type Labels = Map<string, string[]>;

type Label = string | number | boolean;
type LabelValue = Label | readonly Label[] | null | undefined;

/** A file of labels, or a Map or an object from each id to its label or labels. */
export type LabelsInput =
  ByteInput | Iterable<readonly [NodeId, LabelValue]> | Readonly<Record<string, LabelValue>>;

/** Reads rows of a node and its labels. A node may have several, on one row or on many. */
export async function readLabels(
  input: LabelsInput,
  options?: LabelOptions & ControlOptions,
): Promise<Labels> {
  const parsed = parseOptions(options, { ...labelRules, ...controlRules });
  return isByteInput(input) ? fromText(input, parsed, parsed) : fromEntries(input);
}

/** The labels that `input` stands for. Of `control`, only the control options are used. @internal */
export async function toLabels(input: LabelsInput, control: ControlOptions): Promise<Labels> {
  return isByteInput(input) ? fromText(input, {}, control) : fromEntries(input);
}

function add(labels: Labels, id: string, label: string): void {
  const known = labels.get(id);
  if (!known) labels.set(id, [label]);
  else if (!known.includes(label)) known.push(label);
}

async function fromText(input: ByteInput, _options: LabelOptions, control: ControlOptions): Promise<Labels> {
  const { ids, pairs } = await readPlain<{ pairs: Uint32Array }>(input, { labels: true }, control);
  const labels: Labels = new Map();
  const text = (at: number) => ids[pairs[at] as number] as string;
  for (let at = 0; at < pairs.length; at += 2) add(labels, text(at), text(at + 1));
  return labels;
}

function fromEntries(input: unknown): Labels {
  const invalid = (message: string) => new Node2VecError("INVALID_INPUT", message);
  if (typeof input !== "object" || input === null || input instanceof Promise) {
    throw invalid(`Labels must be a file's content, a Map or a plain object, not ${show(input)}.`);
  }
  const labels: Labels = new Map();
  for (const entry of Symbol.iterator in input ? (input as Iterable<unknown>) : Object.entries(input)) {
    if (!Array.isArray(entry)) throw invalid(`Each entry must be [id, label], not ${show(entry)}.`);
    const [id, ...values] = entry;
    for (const label of values.flatMap((value) => (value instanceof Set ? [...value] : value))) {
      if (label === undefined || label === null || label === "") continue;
      if (label instanceof Object) throw invalid(`The label of ${show(id)} is ${show(label)}, not text.`);
      add(labels, String(id), String(label));
    }
  }
  return labels;
}
