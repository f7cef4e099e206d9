// The files that the page gives back.
import { computed, signal } from "@preact/signals";
import { type CsvCell, csvTable, type Embedding, type ExportFormat, exportFormats } from "node2vec-wasm";
import { valuesAt } from "../load/columns.js";
import { workExtension } from "../load/work-file.js";
import { eachInTurns } from "../timing.js";
import { attributes } from "./attributes.js";
import { clusters } from "./clusters.js";
import { layout } from "./layout.js";
import { packWork } from "./saved-work.js";
import { embedding, result, work } from "./store.js";
import { type Job, Task } from "./task.js";

/** The browser has begun the download long before the file is let go. */
const downloadMilliseconds = 60_000;

export const chosenFormat = signal<ExportFormat>();

/** word2vec text cannot hold an id with a space in it. */
export const format = computed(
  () =>
    chosenFormat.value ?? (embedding.value?.ids.some((id) => /[\s\u0085]|^$/.test(id)) ? "csv" : "word2vec"),
);

export const saving = new Task(() => [embedding.value, format.value]);

/** Vectors of which the user has a copy. */
const kept = new WeakSet<Embedding>();

export function hasUnsavedVectors(): boolean {
  const made = result.value;
  return made !== undefined && made.origin !== "reopened" && !kept.has(made.embedding);
}

/** The input's name with a new ending. */
export const fileNameFor = (ending: string) =>
  `${result.value?.fileName.replace(/(-vectors)?(\.[^.]+)?(\.gz)?$/, "")}-${ending}`;

/** Saves what `make` gives. If it `holds` some vectors, the user then has a copy of them. */
export function save(ending: string, make: Job<Blob>, holds?: Embedding): void {
  const name = fileNameFor(ending);
  saving.run("saving", make, (blob) => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(blob);
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), downloadMilliseconds);
    if (holds) kept.add(holds);
  });
}

export function saveWork(): void {
  const [all, made] = [work.value, result.value];
  if (made)
    save(`work${workExtension}`, (control) => packWork({ ...all, result: made }, control), made.embedding);
}

export function saveVectors(): void {
  const [vectors, as] = [embedding.value, format.value];
  if (vectors)
    save(`vectors${exportFormats[as].extensions[0]}`, (control) => vectors.export(as, control), vectors);
}

export const earlierEnding = "earlier-vectors.safetensors";

export function saveEarlierVectors(): void {
  const earlier = result.value?.earlier;
  if (earlier)
    save(earlierEnding, (control) =>
      earlier.export("safetensors", { ...control, updatable: earlier.updatable }),
    );
}

/** A table waits for the map and the clusters. If one of them was stopped or failed, it goes without. */
export const tableIsReady = computed(() => !layout.running.value && !clusters.running.value);

type TableColumn = [name: string, at: (row: number) => CsvCell];

/** Clusters count from 1, as in the legend. */
function tableColumns(ids: readonly string[]): TableColumn[] {
  const [xy, assignments] = [layout.value, clusters.value?.assignments];
  const columns: TableColumn[] = [["node", (row) => ids[row]]];
  if (assignments) columns.push(["cluster", (row) => (assignments[row] ?? -1) + 1 || undefined]);
  for (const [axis, name] of xy ? ["x", "y"].entries() : []) {
    columns.push([name, (row) => Number(xy?.[2 * row + axis]?.toPrecision(6))]);
  }
  const taken = columns.map(([name]) => name);
  for (const { title, column } of attributes.value) {
    columns.push([
      taken.includes(title) ? `${title} (given)` : title,
      (row) => valuesAt(column, row).join("|"),
    ]);
  }
  return columns;
}

/** A row for each node, or for each of `rows`. */
export function saveTable(rows?: number[]): void {
  const ids = embedding.value?.ids ?? [];
  const columns = tableColumns(ids);
  save(rows ? "group.csv" : "nodes.csv", async ({ signal }) => {
    const lines = [csvTable([columns.map(([name]) => name)], { byteOrderMark: true })];
    await eachInTurns(rows ?? [...ids.keys()], signal, (row) => {
      lines.push(csvTable([columns.map(([, at]) => at(row))], { byteOrderMark: false }));
    });
    return new Blob([lines.join("")], { type: "text/csv" });
  });
}
