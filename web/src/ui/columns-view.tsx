// What is known of the nodes, from their table and from the graph's file, and what each column is used for.
import { valuesAt } from "../load/columns.js";
import type { Table } from "../load/table.js";
import { type Attribute, attributes, uses } from "../state/attributes.js";
import type { Use } from "../state/choices.js";
import { openAs } from "../state/loading.js";
import { nodeIds, setChoices, table } from "../state/store.js";
import { Message } from "./activity.js";
import { Select } from "./controls.js";
import { Preview } from "./preview.js";
import { TableForm } from "./table-form.js";

const rowsShown = 5;
const rowsSearched = 2000;

function UseField({ attribute: { key, title, use, column } }: { attribute: Attribute }) {
  const choices: [Use, string][] = [
    ["categories", "Categories"],
    ["names", "Names"],
  ];
  if (column.type === "number") choices.push(["numbers", "Numbers"]);
  // Only one column names the nodes, so a new choice of names lets go of the last.
  const others = (chosen: Use) =>
    Object.entries(uses.value).filter(([, was]) => was !== "names" || chosen !== was);
  return (
    <Select
      label={`Use ${title} as`}
      value={use}
      choices={choices}
      onChange={(chosen) => setChoices({ uses: { ...Object.fromEntries(others(chosen)), [key]: chosen } })}
    />
  );
}

function Corrections({ table: { file, options, head } }: { table: Table }) {
  return (
    <details>
      <summary>Other ways to read {file.name}</summary>
      <TableForm file={file} options={options} names={head?.names} />
      <button type="button" onClick={() => openAs({ kind: "graph", file })}>
        Open as a graph
      </button>
    </details>
  );
}

export function ColumnsView() {
  const columns = attributes.value;
  if (columns.length === 0) return null;
  const rows: string[][] = [];
  for (const [row, id] of nodeIds.value.slice(0, rowsSearched).entries()) {
    const cells = columns.map(({ column }) => valuesAt(column, row).join(", "));
    if (cells.some(Boolean) && rows.push([id, ...cells]) === rowsShown) break;
  }
  return (
    <>
      <header>
        <h2>What is known of the nodes</h2>
        <p class="muted">Names go on the map. Categories and numbers colour and filter it.</p>
      </header>
      {table.value?.nodes.warnings.map((warning) => (
        <p class="notice" key={warning}>
          <Message text={warning} />
        </p>
      ))}
      <Preview label="First nodes" names={["Node", ...columns.map(({ title }) => title)]} rows={rows} />
      <div class="fields">
        {columns.map((attribute) => (
          <UseField key={attribute.key} attribute={attribute} />
        ))}
      </div>
      {table.value && <Corrections table={table.value} />}
    </>
  );
}
