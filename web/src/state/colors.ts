// Divides the nodes into the groups that the map colours and the legend lists.

import { computed, effect, signal } from "@preact/signals";
import type { Clustering, Labels } from "node2vec-wasm";
import { whole } from "../format.js";
import { degrees } from "./degrees.js";
import { clusters } from "./layout.js";
import { embedding, labelling } from "./store.js";
import { dark } from "./theme.js";

export type ColorBy = "cluster" | "label" | "degree";

export interface Group {
  name: string;
  color: string;
  rows: number[];
}

/** Petroff's ten colours for colour-blind readers (arXiv:2107.02270), then each much lighter or darker. */
const palette = [
  "#3f90da #ffa90e #bd1f01 #92dadd #832db6 #b9ac70 #e76300 #a96b59 #717581 #94a4a2",
  "#a5c9f5 #9a6500 #f59a8c #1f8a90 #cfa0ee #6e6530 #ffc499 #70402f #454c66 #4f7a62",
].flatMap((row) => row.split(" "));
/** Steps of viridis, which is ordered by lightness. Its ends would vanish on one background or the other. */
const ramp = "#e2d81f #9bd93c #54c568 #22a884 #23888e #31688e #4a4a9c".split(" ");
export const noColor = "#a9afb9";
const mostGroups = 100;

export const colorBy = signal<ColorBy>("cluster");
effect(() => {
  colorBy.value = labelling.value ? "label" : "cluster";
});

function gather<Key>(count: number, keyOf: (row: number) => Key): Map<Key, number[]> {
  const members = new Map<Key, number[]>();
  for (let row = 0; row < count; row++) {
    const key = keyOf(row);
    if (!members.get(key)?.push(row)) members.set(key, [row]);
  }
  return members;
}

/** The largest groups get colours, which repeat after twenty. `rest` names the nodes without a group. */
function colored(members: Map<string | undefined, number[]>, rest: string): Group[] {
  const named = [...members].filter(([name]) => name !== undefined).sort((a, b) => b[1].length - a[1].length);
  const groups = named
    .slice(0, mostGroups)
    .map(([name = "", rows], rank) => ({ name, rows, color: palette[rank % palette.length] ?? noColor }));
  const others = named.slice(mostGroups).flatMap(([, rows]) => rows);
  groups.push({ name: "Others", rows: others, color: noColor });
  groups.push({ name: rest, rows: members.get(undefined) ?? [], color: noColor });
  return groups.filter(({ rows }) => rows.length > 0);
}

function byCluster({ assignments }: Clustering): Group[] {
  const members = [...gather(assignments.length, (row) => assignments[row] ?? -1)].sort(([a], [b]) => a - b);
  return colored(
    new Map(members.map(([at, rows]) => [at < 0 ? undefined : `Cluster ${at + 1}`, rows])),
    "Untrained",
  );
}

/** A node with several labels takes the colour of its first. */
const byLabel = (ids: readonly string[], labels: Labels) =>
  colored(
    gather(ids.length, (row) => labels.get(ids[row] ?? "")?.[0]),
    "No label",
  );

/** Bands that grow by a constant factor, since degrees are heavy-tailed. */
function byDegree(counts: Uint32Array): Group[] {
  const most = counts.reduce((a, b) => Math.max(a, b), 1);
  const least = counts.reduce((a, b) => Math.min(a, b || a), most);
  const tops = ramp.map((_, band) => Math.round(least * (most / least) ** ((band + 1) / ramp.length)));
  const members = gather(counts.length, (row) => tops.findIndex((top) => (counts[row] ?? 0) <= top));
  // Hubs get the end that stands out from the background.
  return (dark.value ? ramp.toReversed() : ramp).flatMap((color, band) => {
    const rows = members.get(band);
    if (!rows) return [];
    const [low, high] = [Math.min, Math.max].map((pick) =>
      whole(rows.reduce((bound, row) => pick(bound, counts[row] ?? 0), counts[rows[0] ?? 0] ?? 0)),
    );
    return { name: low === high ? `Degree ${low}` : `Degree ${low}–${high}`, color, rows };
  });
}

export const groups = computed((): Group[] => {
  const ids = embedding.value?.ids ?? [];
  if (colorBy.value === "label" && labelling.value) return byLabel(ids, labelling.value.labels);
  if (colorBy.value === "degree" && degrees.value) return byDegree(degrees.value);
  return clusters.value?.assignments.length === ids.length ? byCluster(clusters.value) : [];
});

/** Each row's place in `groups`, or the place after the last while there are none. */
export const groupOfRow = computed(() => {
  const places = new Uint8Array(embedding.value?.ids.length ?? 0).fill(groups.value.length);
  for (const [place, group] of groups.value.entries()) for (const row of group.rows) places[row] = place;
  return places;
});
