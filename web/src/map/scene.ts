// What the map shows, worked out from the page's state.

import { computed, signal } from "@preact/signals";
import { zoomIdentity } from "d3-zoom";
import { colorBy, groupOfRow, groups, noColor } from "../state/colors.js";
import { degrees } from "../state/degrees.js";
import { coordinates, projecting } from "../state/layout.js";
import { chosenId, details, selection, walks } from "../state/selection.js";
import { embedding, nameOf, result, rows } from "../state/store.js";
import { dark } from "../state/theme.js";
import type { Point } from "./camera.js";

/** Up to these sizes, the map shows names and edges unasked. */
const mostNamed = 300;
const mostEdges = 3000;
const mostMoving = 15_000;

export const size = signal<Point>([0, 0]);
export const zoom = signal(zoomIdentity);
export const hovered = signal<number>();
export const lassoMode = signal(false);
export const lasso = signal<Point[]>([]);

const rowsOf = (ids: string[] = []) => ids.flatMap((id) => rows.value.get(id) ?? []);
const ids = computed(() => embedding.value?.ids ?? []);

const allEdges = computed((): [number, number][] => {
  const graph = result.value?.dataset?.graph;
  if (!graph || graph.nodeCount > mostNamed || graph.edgeCount > mostEdges) return [];
  return ids.value.flatMap((id, row) =>
    rowsOf(graph.neighbors(id).map((edge) => edge.id))
      .filter((other) => graph.directed || row < other)
      .map((other): [number, number] => [row, other]),
  );
});

/** Hubs first, since a name is dropped where it would cover an earlier one. */
const namedRows = computed(() => {
  if (ids.value.length > mostNamed) return [];
  return [...ids.value.keys()].sort((a, b) => (degrees.value?.[b] ?? 0) - (degrees.value?.[a] ?? 0));
});

/** Names on the map tell groups apart without their colours. A scattered group has no place for one. */
const captions = computed(() => {
  const xy = coordinates.value;
  if (!xy || ids.value.length <= mostNamed || colorBy.value === "degree" || projecting.running.value)
    return [];
  const apart = (a: number, b: number) =>
    Math.hypot((xy[2 * a] ?? 0) - (xy[2 * b] ?? 0), (xy[2 * a + 1] ?? 0) - (xy[2 * b + 1] ?? 0));
  /** From a sample of the rows: the one in the densest spot, and the radius around it that holds half. */
  const middleOf = (count: number, rowAt: (at: number) => number) => {
    const some = Array.from({ length: 41 }, (_, at) => rowAt(Math.floor((at * count) / 41)));
    const spots = some.map((row) => {
      const distances = some.map((other) => apart(row, other)).sort((a, b) => a - b);
      return { row, reach: distances[8] ?? 0, spread: distances[20] ?? 0 };
    });
    return spots.reduce((a, b) => (b.reach < a.reach ? b : a));
  };
  const overall = middleOf(ids.value.length, (at) => at).spread;
  return groups.value
    .filter(({ color }) => color !== noColor)
    .map(({ name, rows }) => ({ name, ...middleOf(rows.length, (at) => rows[at] ?? 0) }))
    .filter(({ spread }) => spread < 0.7 * overall);
});

const group = computed(() =>
  selection.value && "rows" in selection.value ? selection.value.rows : undefined,
);
const colors = computed(() => [...groups.value.map(({ color }) => color), noColor]);

/** While a group is picked, the other points take a last, faint colour. */
const tints = computed(() => {
  if (!group.value) return { places: groupOfRow.value, colors: colors.value };
  const places = new Uint8Array(groupOfRow.value.length).fill(colors.value.length);
  for (const row of group.value) places[row] = groupOfRow.value[row] ?? 0;
  return { places, colors: [...colors.value, faint.value] };
});

const faint = computed(() => (dark.value ? "#2e333d" : "#dfe2e8"));

export const pointStyle = computed(() => {
  const count = ids.value.length;
  const room = Math.sqrt((size.value[0] * size.value[1]) / Math.max(count, 1));
  const radius = Math.min(6, Math.max(1, 0.32 * room ** 0.75) * zoom.value.k ** 0.4);
  const opacity = count > mostNamed ? 0.8 : 1;
  // Without a graphics card, drawing competes with t-SNE, so a large map shows a sample until it settles.
  const stride = projecting.running.value ? Math.ceil(count / mostMoving) : 1;
  return { ...tints.value, stride, radius, opacity: chosenId.value === undefined ? opacity : 0.3 };
});

export const marks = computed(() => ({
  // The ink comes from the style sheet, so a change of theme must redraw.
  dark: dark.value,
  edges: allEdges.value,
  named: namedRows.value,
  captions: selection.value ? [] : captions.value,
  chosen: chosenId.value === undefined ? undefined : rows.value.get(chosenId.value),
  linked: rowsOf(details.value?.edges?.slice(0, 500).map(({ id }) => id)),
  similar: rowsOf(details.value?.similar.map(({ id }) => id)),
  missing: rowsOf(details.value?.missing),
  walks: walks.value?.map(rowsOf) ?? [],
  hovered: hovered.value,
  lasso: lasso.value,
  nameAt: (row: number) => nameOf(ids.value[row] ?? ""),
  colorAt: (row: number) => colors.value[groupOfRow.value[row] ?? 0] ?? noColor,
}));

export type Marks = typeof marks.value;
