import type { ControlOptions } from "../control.js";
import type { LabelRows } from "../engine/jobs/analysis.js";
import { invalidInput } from "../errors.js";
import { type LabelsInput, toLabels } from "../graph/labels.js";
import type { IdIndex } from "../ids.js";
import { show } from "../options.js";

/** Labels, matched to nodes. @internal */
export interface LabelTable {
  rows: LabelRows;
  /** The nodes that have a label. */
  nodes: number[];
  names: string[];
  /** Labelled ids that are not nodes. */
  missing: string[];
}

/** With more labels than this, and none on two nodes, the column holds names and not classes. */
const mostUnsharedLabels = 100;

/** @internal */
export async function labelTable(
  input: LabelsInput,
  index: IdIndex,
  control: ControlOptions,
): Promise<LabelTable> {
  const given = await toLabels(input, control, index.ids);
  const numbers = new Map<string, number>();
  const offsets = new Uint32Array(index.ids.length + 1);
  const labels: number[] = [];
  const nodes: number[] = [];
  for (const [node, id] of index.ids.entries()) {
    for (const name of new Set(given.get(id))) {
      if (!numbers.has(name)) numbers.set(name, numbers.size);
      labels.push(numbers.get(name) as number);
    }
    offsets[node + 1] = labels.length;
    if (labels.length !== offsets[node]) nodes.push(node);
  }
  const names = [...numbers.keys()];
  const missing = [...given.keys()].filter((id) => index.find(id) === undefined);
  if (nodes.length === 0 && missing.length > 0) {
    throw invalidInput(
      `No labelled id is a node: the labels have ids like ${show(missing[0])}, and the nodes like ` +
        `${show(index.ids[0])}.`,
    );
  }
  if (nodes.length < 2)
    throw invalidInput(`Classifying needs at least 2 labelled nodes, not ${nodes.length}.`);
  if (names.length < 2)
    throw invalidInput(`Every node has the label ${show(names[0])}: there is nothing to tell apart.`);
  if (names.length > mostUnsharedLabels && names.length === labels.length) {
    throw invalidInput(
      `No two nodes share a label, so none can be learnt. Is ${show(names[0])} a name, not a class?`,
    );
  }
  return {
    rows: { offsets, labels: Uint32Array.from(labels), labelCount: names.length },
    nodes,
    names,
    missing,
  };
}
