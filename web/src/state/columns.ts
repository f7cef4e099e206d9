// Everything that the map can be coloured or filtered by, and the nodes that pass the filters.
import { computed } from "@preact/signals";
import { valuesAt } from "../load/columns.js";
import { attributes } from "./attributes.js";
import type { Filter } from "./choices.js";
import { clusterNames, clusters } from "./clusters.js";
import { degrees } from "./degrees.js";
import { choice, embedding, mappedGraph } from "./store.js";

interface Named {
  key: string;
  name: string;
  /** What to call the nodes that have no value. */
  none: string;
}

export interface Categories extends Named {
  kind: "categories";
  /** A node may be in several. */
  at(row: number): readonly string[];
  /** The place in the palette of each category that has a fixed one. */
  colorPlaces: Map<string, number>;
}
/** NaN stands for no value. */
export type Numbers = Named & { kind: "numbers"; at(row: number): number };
export type Column = Categories | Numbers;

const clusterColumn = computed((): Column => {
  const assignments = clusters.value?.assignments;
  const names = new Map(Array.from(clusterNames.value, ([cluster, name]) => [cluster, [name]]));
  return {
    key: "cluster",
    name: "Cluster",
    none: assignments ? "Untrained" : "",
    kind: "categories",
    at: (row) => names.get(assignments?.[row] ?? -1) ?? [],
    colorPlaces: new Map(Array.from(clusterNames.value, ([cluster, name]) => [name, cluster])),
  };
});

const degreeColumn = computed((): Column => {
  const counts = degrees.value;
  return {
    key: "degree",
    name: "Degree",
    none: "",
    kind: "numbers",
    at: (row) => counts?.[row] ?? Number.NaN,
  };
});

/** The two sides of a bipartite graph. Other kinds of node come from an attribute, which is a column already. */
const sideColumns = computed((): Column[] => {
  const vectors = embedding.value;
  if (!vectors?.kinds.length || !mappedGraph.value?.bipartite) return [];
  const at = (row: number) => [vectors.kindOf(vectors.ids[row] ?? "") ?? []].flat();
  const colorPlaces = new Map(vectors.kinds.map((kind, place) => [kind, place]));
  return [{ key: "kind", name: "Kind of node", none: "", kind: "categories", at, colorPlaces }];
});

const keptColors = choice("keptColors");

const attributeColumns = computed(() => {
  return attributes.value.flatMap(({ key, title, use, column }): Column[] => {
    const named = { key, name: title, none: `No ${title}` };
    if (use === "names") return [];
    if (use === "numbers" && column.type === "number") {
      return [{ ...named, kind: "numbers", at: (row) => column.values[row] ?? Number.NaN }];
    }
    const colorPlaces = new Map(keptColors.value[key]);
    return [{ ...named, kind: "categories", at: (row) => valuesAt(column, row), colorPlaces }];
  });
});

/** A column whose `none` is empty is still being worked out, or has a value for every node. */
export const columns = computed(() => [
  clusterColumn.value,
  ...(mappedGraph.value ? [degreeColumn.value] : []),
  ...sideColumns.value,
  ...attributeColumns.value,
]);

export const columnNamed = (key: string | undefined) => columns.value.find((column) => column.key === key);

export const filters = choice("filters");

function testFor(
  column: Column,
  { values = [], least, most }: Filter,
): ((row: number) => boolean) | undefined {
  if (column.kind === "numbers") {
    const [low, high] = [least ? Number(least) : -Infinity, most ? Number(most) : Infinity];
    return least || most ? (row) => column.at(row) >= low && column.at(row) <= high : undefined;
  }
  // Clusters come and go. A filter on ones that have gone must not empty the map.
  const wanted = new Set(
    values.filter((name) => column.key !== "cluster" || [...clusterNames.value.values()].includes(name)),
  );
  return wanted.size > 0 ? (row) => column.at(row).some((name) => wanted.has(name)) : undefined;
}

/** 1 for each row that passes every filter, or undefined while there is none. */
export const passes = computed(() => {
  const tests = Object.entries(filters.value).flatMap(([key, filter]) => {
    const column = columnNamed(key);
    return (column && testFor(column, filter)) ?? [];
  });
  if (tests.length === 0) return undefined;
  return new Uint8Array(embedding.value?.ids.length ?? 0).map((_, row) =>
    Number(tests.every((test) => test(row))),
  );
});

export function shownAmong(rows: number[]): number[] {
  const shown = passes.value;
  return shown ? rows.filter((row) => shown[row]) : rows;
}

export const shownRows = computed(() => shownAmong([...(embedding.value?.ids.keys() ?? [])]));
