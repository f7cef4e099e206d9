// The controls that correct how a file of labels is read.
import type { LabelOptions } from "node2vec-wasm";
import { type Fault, openLabels } from "../state/loading.js";
import { Select } from "./controls.js";
import { columnChoices } from "./preview.js";
import { automatic, TableFields } from "./table-fields.js";

export function LabelForm({ fault: { file, options, table } }: { fault: Fault & { kind: "labels" } }) {
  const change = (changes: LabelOptions) => openLabels(file, { ...options, ...changes });
  const { node, label } = options.columns ?? {};
  const choices = [automatic, ...columnChoices(table)];
  const pick = (node?: number | string, label?: number | string) =>
    change({ columns: label === undefined ? undefined : { node: node ?? 0, label } });
  return (
    <div class="fields">
      <Select
        label="Node"
        option="columns"
        value={node}
        choices={choices}
        onChange={(at) => pick(at, label ?? (at === 1 ? 0 : 1))}
      />
      <Select label="Label" value={label} choices={choices} onChange={(at) => pick(node, at)} />
      <TableFields options={options} change={change} />
    </div>
  );
}
