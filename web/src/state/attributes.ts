// What the table of nodes and the graph's own file say of each node, and what each column is used for.
import { computed } from "@preact/signals";
import type { NodeColumn, NodeTable } from "node2vec-wasm";
import { likelyUse, valuesAt } from "../load/columns.js";
import { aligned, titleOf } from "../load/table.js";
import type { Use } from "./choices.js";
import { choice, dataset, nodeIds, rows, table } from "./store.js";

export interface Attribute {
  key: string;
  /** By which the package knows the column. The page shows `title`. */
  name: string;
  title: string;
  use: Use;
  /** Both have a row for each of `nodeIds`. */
  column: NodeColumn;
  nodes: NodeTable;
}

export const uses = choice("uses");

/** A table's column hides the graph's own column of the same name. */
const found = computed(() => {
  const ids = nodeIds.value;
  const byName = new Map<string, Attribute>();
  for (const source of [table.value?.nodes, dataset.value?.graph.attributes]) {
    if (!source?.columns.length) continue;
    const nodes = aligned(source, ids);
    for (const column of nodes.columns) {
      const { name } = column;
      if (byName.has(name)) continue;
      const title = titleOf(table.value, name);
      const use = likelyUse(column, title, ids.length);
      byName.set(name, { key: `column ${name}`, name, title, use, column, nodes });
    }
  }
  return [...byName.values()];
});

export const attributes = computed(() =>
  found.value.map((attribute): Attribute => {
    const use = uses.value[attribute.key];
    return use && (use !== "numbers" || attribute.column.type === "number")
      ? { ...attribute, use }
      : attribute;
  }),
);

/** The column that names the nodes: one that the user chose, else one with a fitting name, else any. */
export const nameColumn = computed(() => {
  const candidates = attributes.value.filter(({ use }) => use === "names");
  const chosen = candidates.find(({ key }) => uses.value[key] === "names");
  return (chosen ?? candidates.find(({ name }) => /name|label|title/i.test(name)) ?? candidates[0])?.column;
});

/** A name that several nodes have comes with the id. */
const names = computed(() => {
  const column = nameColumn.value;
  if (!column) return undefined;
  const given = nodeIds.value.map((id, row) => valuesAt(column, row).join(", ") || id);
  const [seen, shared] = [new Set<string>(), new Set<string>()];
  for (const name of given) (seen.has(name) ? shared : seen).add(name);
  return nodeIds.value.map((id, row) => {
    const name = given[row] ?? id;
    return shared.has(name) && name !== id ? `${name} (${id})` : name;
  });
});

export const nameOf = (id: string) => names.value?.[rows.value.get(id) ?? -1] ?? id;
