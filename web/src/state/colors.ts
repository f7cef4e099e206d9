// Divides the nodes into the groups that the map colours and the legend lists.
import { computed } from "@preact/signals";
import { figure } from "../format.js";
import { attributes } from "./attributes.js";
import type { Choices } from "./choices.js";
import { type Categories, type Column, columnNamed, type Numbers } from "./columns.js";
import { withFreeNumbers } from "./numbering.js";
import { choice, embedding, work } from "./store.js";
import { dark } from "./theme.js";

export interface Group {
  name: string;
  color: string;
  /** Of a category that has a colour of its own: its place in the palette. */
  colorPlace?: number;
  /** Every member. A node with several labels is in several groups. */
  rows: number[];
}

interface Grouping {
  groups: Group[];
  /** The place in `groups` of the one that colours each row. It is past the last for a row in none. */
  places: Uint8Array;
}

const colorsIn = (...lines: string[]) => lines.flatMap((line) => line.split(" "));

/** Petroff's ten colours for colour-blind readers (arXiv:2107.02270), then each much lighter or darker. */
const onLight = colorsIn(
  "#3f90da #ffa90e #bd1f01 #92dadd #832db6 #b9ac70 #e76300 #a96b59 #717581 #94a4a2",
  "#a5c9f5 #9a6500 #f59a8c #1f8a90 #cfa0ee #6e6530 #ffc499 #70402f #454c66 #4f7a62",
);
/** The same hues, with the darkest lifted to a contrast of at least 4 with the dark background. */
const onDark = colorsIn(
  "#3f90da #ffa90e #e8452a #92dadd #a95fdb #b9ac70 #f07a1a #b57a68 #8589a0 #94b0a8",
  "#a5c9f5 #b87c0a #f59a8c #24a0a7 #cfa0ee #948a3c #ffc499 #d0628c #7080d0 #5fa57c",
);
/** Steps of viridis, which is ordered by lightness. Its ends would vanish on one background or the other. */
const rampOnLight = colorsIn("#e2d81f #9bd93c #54c568 #22a884 #23888e #31688e #4a4a9c");
const rampOnDark = colorsIn("#7a70d4 #4a86b8 #2a9aa0 #22b48c #54c568 #9bd93c #e2d81f");
export const noColor = "#a9afb9";
/** Smaller groups share one line of the legend. Every place in it must fit in a byte. */
const mostGroups = 100;
/** Positive numbers whose largest is this many times their median get bands that grow by a constant factor. */
const heavyTail = 4;

/** Largest first. */
export function membersOf(column: Categories, count: number): [name: string, rows: number[]][] {
  const members = new Map<string, number[]>();
  for (let row = 0; row < count; row++) {
    for (const name of column.at(row)) if (!members.get(name)?.push(row)) members.set(name, [row]);
  }
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  const largest = [...members].sort((a, b) => b[1].length - a[1].length);
  const listed = largest
    .splice(0, mostGroups)
    .sort((a, b) => b[1].length - a[1].length || byName(a[0], b[0]));
  return [...listed, ...largest];
}

/** The largest groups get colours, which repeat after twenty. A node takes the colour of its first. */
function byCategory(column: Categories, count: number) {
  const palette = dark.value ? onDark : onLight;
  const members = membersOf(column, count);
  const listed = members.slice(0, mostGroups);
  const colorPlaces = withFreeNumbers(listed.map(([name]) => column.colorPlaces.get(name)));
  const groups = listed.map(([name, rows], rank): Group => {
    const colorPlace = colorPlaces[rank] ?? rank;
    return { name, rows, colorPlace, color: palette[colorPlace % palette.length] ?? noColor };
  });
  const placeOfName = new Map(groups.map(({ name }, place) => [name, place]));
  const others = members.slice(mostGroups);
  if (others.length > 0) {
    const rows = [...new Set(others.flatMap(([, rows]) => rows))];
    groups.push({ name: `${others.length} smaller groups`, rows, color: noColor });
  }
  const placeOf = (row: number) => {
    const [first] = column.at(row);
    return first === undefined ? undefined : (placeOfName.get(first) ?? mostGroups);
  };
  return { groups, placeOf };
}

/** Bands of equal width, or of equal ratio where the numbers are heavy-tailed, as degrees are. */
function byNumber(column: Numbers, count: number) {
  const ramp = dark.value ? rampOnDark : rampOnLight;
  const values = new Float64Array(count).map((_, row) => column.at(row));
  const sorted = values.filter(Number.isFinite).sort();
  const [least = 0, median = 0, most = 0] = [sorted[0], sorted[sorted.length >> 1], sorted.at(-1)];
  const base = sorted.find((value) => value > 0) ?? 1;
  const grows = least >= 0 && most > heavyTail * Math.max(median, base);
  const shareOf = (value: number) =>
    grows
      ? Math.log(Math.max(value, base) / base) / Math.log(most / base)
      : (value - least) / (most - least || 1);
  const bands = ramp.map((color) => ({ color, rows: [] as number[], low: Infinity, high: -Infinity }));
  const bandOf = (value: number) =>
    bands[Math.min(Math.floor(shareOf(value) * ramp.length), ramp.length - 1)];
  for (const [row, value] of values.entries()) {
    const band = bandOf(value);
    if (!band) continue;
    band.rows.push(row);
    [band.low, band.high] = [Math.min(band.low, value), Math.max(band.high, value)];
  }
  const used = bands.filter(({ rows }) => rows.length > 0);
  const groups = used.map(({ color, rows, low, high }): Group => {
    const range = low === high ? figure(low) : `${figure(low)} to ${figure(high)}`;
    return { name: `${column.name} ${range}`, color, rows };
  });
  const placeOf = (row: number) => {
    const band = bandOf(values[row] ?? Number.NaN);
    return band && used.indexOf(band);
  };
  return { groups, placeOf };
}

export function groupBy(column: Column): Grouping {
  const count = embedding.value?.ids.length ?? 0;
  const { groups, placeOf } = column.kind === "numbers" ? byNumber(column, count) : byCategory(column, count);
  const places = new Uint8Array(count).map((_, row) => placeOf(row) ?? groups.length);
  const rest = [...places.keys()].filter((row) => places[row] === groups.length);
  if (rest.length > 0 && column.none) groups.push({ name: column.none, rows: rest, color: noColor });
  return { groups, places };
}

const colorBy = choice("colorBy");

/** Unless the user chose, the first column of categories that came with the nodes, or else the clusters. */
export const colorColumn = computed(() => {
  const given = attributes.value.find(({ use }) => use === "categories");
  return (columnNamed(colorBy.value) ?? columnNamed(given?.key ?? "cluster")) as Column;
});

const grouping = computed(() => groupBy(colorColumn.value));
export const groups = computed(() => grouping.value.groups);
export const groupOfRow = computed(() => grouping.value.places);
export const colorAt = (row: number) => groups.value[groupOfRow.value[row] ?? -1]?.color ?? noColor;

/** The choices, with the colours on show fixed to their categories. Otherwise they would follow the order of size. */
export function withColorsKept(): Choices {
  const [{ choices }, { key }] = [work.value, colorColumn.value];
  // A cluster's colour follows its number, which is kept.
  if (key === "cluster") return choices;
  const places = groups.value.flatMap(({ name, colorPlace }): [string, number][] =>
    colorPlace === undefined ? [] : [[name, colorPlace]],
  );
  return { ...choices, keptColors: { ...choices.keptColors, [key]: places } };
}
