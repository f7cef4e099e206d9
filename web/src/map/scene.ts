// What the map shows, worked out from the page's state.
import { computed, signal } from "@preact/signals";
import { zoomIdentity } from "d3-zoom";
import { nameOf } from "../state/attributes.js";
import { colorAt, colorColumn, groupOfRow, groups, noColor } from "../state/colors.js";
import { shownAmong, shownRows } from "../state/columns.js";
import { degrees } from "../state/degrees.js";
import { layout } from "../state/layout.js";
import { chosenGroup, chosenId, details, missingLinks, walks } from "../state/selection.js";
import { embedding, mappedGraph, rows } from "../state/store.js";
import { dark } from "../state/theme.js";
import type { Point } from "./camera.js";
import { captions } from "./captions.js";

/** Up to these sizes, the map shows names and edges unasked, and rings the members of a picked group. */
const mostNamed = 300;
const mostEdges = 3000;
const mostRinged = 500;
/** The chosen node shows this many of its edges, the heaviest first. */
const mostSpokes = 500;
/** Without a graphics card, drawing competes with t-SNE, so a large map shows a sample until it settles. */
const mostMoving = 15_000;

export const size = signal<Point>([0, 0]);
export const zoom = signal(zoomIdentity);
export const hovered = signal<number>();
export const lassoMode = signal(false);
export const lasso = signal<Point[]>([]);

const rowsOf = (ids: string[] = []) => ids.flatMap((id) => rows.value.get(id) ?? []);
const ids = computed(() => embedding.value?.ids ?? []);

const allEdges = computed((): [number, number][] => {
  const graph = mappedGraph.value;
  if (!graph || graph.nodeCount > mostNamed || graph.edgeCount > mostEdges) return [];
  return shownRows.value.flatMap((row) =>
    shownAmong(rowsOf(graph.neighbors(ids.value[row] ?? "").map((edge) => edge.id)))
      .filter((other) => graph.directed || row < other)
      .map((other): [number, number] => [row, other]),
  );
});

/** Hubs first, since a name is dropped where it would cover an earlier one. */
const namedRows = computed(() => {
  const candidates = chosenGroup.value?.rows ?? shownRows.value;
  if (candidates.length > mostNamed) return [];
  return candidates.toSorted((a, b) => (degrees.value?.[b] ?? 0) - (degrees.value?.[a] ?? 0));
});

/** A group picked from the legend on show is all in its own colour, also where it is a node's second label. */
const pickedColor = computed(() =>
  chosenGroup.value?.column === colorColumn.value ? chosenGroup.value.color : undefined,
);

/** The rows to draw, back to front, and their colours. While a group is picked, the rest are faint and behind. */
const tints = computed(() => {
  const colors = [...groups.value.map(({ color }) => color), noColor];
  const picked = chosenGroup.value?.rows;
  if (!picked) return { drawn: shownRows.value, places: groupOfRow.value, colors };
  const faint = colors.push(dark.value ? "#272c35" : "#e6e8ed") - 1;
  const own = pickedColor.value && colors.push(pickedColor.value) - 1;
  const places = new Uint8Array(ids.value.length).fill(faint);
  for (const row of picked) places[row] = own || (groupOfRow.value[row] ?? 0);
  return { drawn: [...shownRows.value.filter((row) => places[row] === faint), ...picked], places, colors };
});

/** In pixels. A point grows with the side of the square that it has to itself, and more slowly than the zoom. */
const radiusFor = (room: number, zoomFactor: number) =>
  Math.min(6, Math.max(1, 0.32 * room ** 0.75) * zoomFactor ** 0.4);
/** Points let a crowd show through, and fade behind a chosen node. */
const crowdedOpacity = 0.8;
const fadedOpacity = 0.3;

export const pointStyle = computed(() => {
  const count = shownRows.value.length;
  const room = Math.sqrt((size.value[0] * size.value[1]) / Math.max(count, 1));
  const radius = radiusFor(room, zoom.value.k);
  const opacity = count > mostNamed && !chosenGroup.value ? crowdedOpacity : 1;
  const stride = layout.running.value ? Math.ceil(count / mostMoving) || 1 : 1;
  return { ...tints.value, stride, radius, opacity: chosenId.value === undefined ? opacity : fadedOpacity };
});

export const marks = computed(() => {
  const picked = chosenGroup.value?.rows;
  const isCaptioned = !picked && chosenId.value === undefined && shownRows.value.length > mostNamed;
  return {
    // The ink comes from the style sheet, so a change of theme must redraw.
    dark: dark.value,
    edges: allEdges.value,
    named: namedRows.value,
    ringed: picked && picked.length <= mostRinged ? picked : [],
    captions: isCaptioned ? captions.value : [],
    chosen: chosenId.value === undefined ? undefined : rows.value.get(chosenId.value),
    linked: rowsOf(details.value?.edges?.slice(0, mostSpokes).map(({ id }) => id)),
    similar: rowsOf(details.value?.similar.map(({ id }) => id)),
    missing: rowsOf(missingLinks.value?.map(({ target }) => target)),
    walks: walks.value?.map(rowsOf) ?? [],
    hovered: hovered.value,
    lasso: lasso.value,
    nameAt: (row: number) => nameOf(ids.value[row] ?? ""),
    colorAt: (row: number) => (row !== hovered.value && pickedColor.value) || colorAt(row),
  };
});

export type Marks = typeof marks.value;
