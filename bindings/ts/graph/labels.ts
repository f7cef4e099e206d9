import { type ControlOptions, controlRules } from "../control.js";
import { invalidInput } from "../errors.js";
import type { NodeId } from "../ids.js";
import { type ByteInput, isByteInput } from "../io/bytes.js";
import { rejectPath } from "../io/text.js";
import { yielder } from "../io/yielding.js";
import { omit, parseOptions, pick, refuseOptions, show } from "../options.js";
import { isBuiltIn, isObject } from "../values.js";
import type { Labels } from "./node-table.js";
import { readTableFile } from "./nodes.js";
import { type LabelOptions, labelRules } from "./options.js";

export type { Labels };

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
  if (isByteInput(input)) return fromText(input, pick(parsed, labelRules), parsed);
  refuseOptions(
    options,
    Object.keys(omit(labelRules, ["ids"])),
    "applies to files, and not to JavaScript values",
  );
  return fromEntries(input, parsed);
}

/** The labels that `input` stands for. Of `control`, only the control options are used. @internal */
export async function toLabels(
  input: LabelsInput,
  control: ControlOptions,
  ids?: readonly string[],
): Promise<Labels> {
  return isByteInput(input) ? fromText(input, { ids }, control) : fromEntries(input, control);
}

async function collect(pairs: Iterable<[string, string]>, { signal }: ControlOptions): Promise<Labels> {
  const yieldIfDue = yielder(signal);
  const labels: Labels = new Map();
  const several: string[] = [];
  let count = 0;
  for (const [id, label] of pairs) {
    const known = labels.get(id);
    if (!known) labels.set(id, [label]);
    else if (known.push(label) === 2) several.push(id);
    if (count++ % 4096 === 0) await yieldIfDue();
  }
  for (const id of several) {
    labels.set(id, [...new Set(labels.get(id))]);
    if (count++ % 4096 === 0) await yieldIfDue();
  }
  return labels;
}

async function fromText(input: ByteInput, options: LabelOptions, control: ControlOptions): Promise<Labels> {
  if (typeof input === "string") rejectPath(input, "readLabels");
  const { ids, columns } = await readTableFile(input, options, { content: "labels" }, control);
  function* named(): Generator<[string, string]> {
    for (const column of columns.filter((each) => each.type === "tags")) {
      for (let row = 0, at = 0; at < column.codes.length; at++) {
        while (column.offsets[row + 1] === at) row++;
        yield [ids[row] as string, column.categories[column.codes[at] as number] as string];
      }
    }
  }
  return collect(named(), control);
}

function fromEntries(input: unknown, control: ControlOptions): Promise<Labels> {
  if (!isObject(input) || isBuiltIn(input, "Promise")) {
    throw invalidInput(`Labels must be a file's content, a Map or a plain object, not ${show(input)}.`);
  }
  const entries = Symbol.iterator in input ? (input as Iterable<unknown>) : Object.entries(input);
  function* named(): Generator<[string, string]> {
    for (const entry of entries) {
      if (!Array.isArray(entry)) throw invalidInput(`Each entry must be [id, label], not ${show(entry)}.`);
      const [id, ...values] = entry;
      for (const label of values.flatMap((value) => (isBuiltIn(value, "Set") ? [...value] : value))) {
        if (label === undefined || label === null || label === "" || Number.isNaN(label)) continue;
        if (isObject(label) || typeof label === "function")
          throw invalidInput(`The label of ${show(id)} is ${show(label)}, not text.`);
        yield [String(id), String(label)];
      }
    }
  }
  return collect(named(), control);
}
