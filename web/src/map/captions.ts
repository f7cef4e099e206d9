// Names of groups on a large map, which tell the groups apart without their colours.
import { computed } from "@preact/signals";
import { colorColumn, groups, noColor } from "../state/colors.js";
import { shownAmong, shownRows } from "../state/columns.js";
import { layout } from "../state/layout.js";

/** More clusters than this are captioned by their numbers alone. */
const mostCaptionedInFull = 15;
/** A group's place is judged from this many of its points. */
const sampleSize = 41;
/** Density is judged by the distance to the neighbour of this rank among them. */
const densityRank = 8;
/** A group that spreads over more than this share of the map's own spread has no place for a caption. */
const widestSpread = 0.7;

/** The row in the densest spot of a group, and the radius around it that holds half of the group. */
function middleOf(xy: Float32Array, members: number[]) {
  const apart = (a: number, b: number) =>
    Math.hypot((xy[2 * a] ?? 0) - (xy[2 * b] ?? 0), (xy[2 * a + 1] ?? 0) - (xy[2 * b + 1] ?? 0));
  const sample = Array.from(
    { length: sampleSize },
    (_, at) => members[Math.floor((at * members.length) / sampleSize)] ?? 0,
  );
  const spots = sample.map((row) => {
    const distances = sample.map((other) => apart(row, other)).sort((a, b) => a - b);
    return { row, reach: distances[densityRank] ?? 0, spread: distances[sampleSize >> 1] ?? 0 };
  });
  return spots.reduce((a, b) => (b.reach < a.reach ? b : a));
}

export const captions = computed(() => {
  const xy = layout.value;
  if (!xy || colorColumn.value.kind === "numbers") return [];
  const isCrowded = colorColumn.value.key === "cluster" && groups.value.length > mostCaptionedInFull;
  const overall = middleOf(xy, shownRows.value).spread;
  return groups.value
    .map((group) => ({ ...group, rows: shownAmong(group.rows) }))
    .filter(({ color, rows }) => color !== noColor && rows.length > 0)
    .map(({ name, rows }) => ({
      name: isCrowded ? String(Number.parseInt(name, 10)) : name,
      ...middleOf(xy, rows),
    }))
    .filter(({ spread }) => spread < widestSpread * overall);
});
