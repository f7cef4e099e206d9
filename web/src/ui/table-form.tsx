// The controls that correct how a table of nodes is read.
import type { NodeTableOptions } from "node2vec-wasm";
import { openAs, pendingOptions } from "../state/loading.js";
import { Select } from "./controls.js";
import { columnChoices } from "./preview.js";
import { automatic, binder, TableFields } from "./table-fields.js";

const layouts = [automatic, ["columns", "A row for each node"], ["pairs", "Rows of node, label"]] as const;

export function TableForm(props: { file: File; options: NodeTableOptions; names?: string[] }) {
  const { file } = props;
  const options = (pendingOptions(file) ?? props.options) as NodeTableOptions;
  const change = (changes: NodeTableOptions) =>
    openAs({ kind: "table", file, options: { ...options, ...changes } });
  const node = options.columns?.node;
  return (
    <div class="fields">
      <Select
        label="Node"
        option="columns"
        value={typeof node === "string" ? props.names?.indexOf(node) : node}
        choices={[automatic, ...columnChoices(props.names)]}
        onChange={(at) => change({ columns: at === undefined ? undefined : { node: at } })}
      />
      <Select label="Rows" {...binder(options, change)("layout")} choices={layouts} />
      <TableFields options={options} change={change} />
    </div>
  );
}
