// The files that the page gives back.

import { computed, signal } from "@preact/signals";
import { csvTable, type ExportFormat, exportFormats } from "node2vec-wasm";
import { eachInTurns } from "../timing.js";
import { clusters, coordinates } from "./layout.js";
import { embedding, labelling, nameOf, result } from "./store.js";
import { type Control, Task } from "./task.js";

export const saving = new Task();
export const chosenFormat = signal<ExportFormat>();

/** word2vec text cannot hold an id with a space in it. */
export const format = computed(
  () =>
    chosenFormat.value ?? (embedding.value?.ids.some((id) => /[\s\u0085]|^$/.test(id)) ? "csv" : "word2vec"),
);

/** Saves what `make` gives, under the input's name with a new ending. */
export async function save(ending: string, make: (control: Control) => Promise<Blob>): Promise<void> {
  const stem = result.value?.fileName.replace(/(-vectors)?(\.[^.]+)?(\.gz)?$/, "");
  const blob = await saving.run("saving", make);
  if (!blob) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = `${stem}-${ending}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function saveVectors(): void {
  const [vectors, as] = [embedding.value, format.value];
  if (vectors) save(`vectors${exportFormats[as].extensions[0]}`, (control) => vectors.export(as, control));
}

/** A row for each node, or for each of `rows`. Clusters count from 1, as in the legend. */
export function saveTable(rows?: number[]): void {
  const ids = embedding.value?.ids ?? [];
  const [xy, assignments, labels] = [coordinates.value, clusters.value?.assignments, labelling.value?.labels];
  const named = Boolean(result.value?.dataset?.names?.size);
  const extras = (name: string, label?: string) => [...(named ? [name] : []), ...(labels ? [label] : [])];
  save(rows ? "group.csv" : "nodes.csv", async ({ signal }) => {
    const lines = [
      csvTable([["node", "cluster", "x", "y", ...extras("name", "label")]], { byteOrderMark: true }),
    ];
    await eachInTurns(rows ?? [...ids.keys()], signal, (row) => {
      const id = ids[row] ?? "";
      const cluster = (assignments?.[row] ?? -1) + 1 || undefined;
      const place = [xy?.[2 * row], xy?.[2 * row + 1]].map((value) => value && Number(value.toPrecision(6)));
      lines.push(
        csvTable([[id, cluster, ...place, ...extras(nameOf(id), labels?.get(id)?.join("|"))]], {
          byteOrderMark: false,
        }),
      );
    });
    return new Blob([lines.join("")], { type: "text/csv" });
  });
}
