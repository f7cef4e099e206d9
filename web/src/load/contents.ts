// What a file holds. The page knows the files that it saves itself, and asks the package about all others.
import { type ControlOptions, type InspectOptions, inspect } from "node2vec-wasm";
import { entryNames } from "./archive.js";
import { manifestName, workExtension } from "./work-file.js";

export type Kind = "graph" | "table" | "vectors" | "work";

/** The first rows of a table. A column without a heading has the name "". */
export interface Head {
  names: string[];
  rows: string[][];
}

/** Files that the page saves for other tools, and what to say when one comes back. */
export const oneWayFiles = {
  npz: "It holds vectors for NumPy, which the page saves but cannot open.",
  projector:
    "It is half of a pair for the Embedding Projector, which keeps ids and vectors in separate files.",
};

/** `kinds` has the likeliest first. A file that cannot be read at all is taken for a graph, whose reader says why. */
export async function contentsOf(
  file: File,
  options: InspectOptions,
): Promise<{ kinds: (Kind | keyof typeof oneWayFiles)[]; head?: Head }> {
  // An archive that was cut short has no list of entries, but still begins with the first one's name.
  const start = await file.slice(0, 64).text();
  const names = start.startsWith("PK")
    ? await entryNames(file).catch(() => [manifestName].filter((name) => start.includes(name)))
    : [];
  if (names.includes(manifestName) || file.name.endsWith(workExtension)) return { kinds: ["work"] };
  if (names.includes("vectors.npy")) return { kinds: ["npz"] };
  const found = await inspect(file, options).catch(() => undefined);
  if (!found) return { kinds: ["graph"] };
  const { columns, preview, readings } = found;
  const lacksIds =
    readings[0]?.content === "vectors" && readings[0].options.numbered && file.name.endsWith(".tsv");
  if (lacksIds || file.name.endsWith(".metadata.tsv")) return { kinds: ["projector"] };
  const kinds = [...new Set(readings.map(({ content }) => (content === "nodes" ? "table" : content)))];
  return { kinds, head: preview.length > 0 ? { names: columns, rows: preview } : undefined };
}

export async function headOf(
  file: File,
  { delimiter, header, comment, encoding, sheet }: InspectOptions,
  control: ControlOptions,
) {
  return (await contentsOf(file, { delimiter, header, comment, encoding, sheet, ...control })).head;
}

const openingOrder = ["work", "graph", "graph,table", "table,graph", "vectors"];

/** Of files that came together, graphs go first, since the others are matched to their nodes. */
export async function inOpeningOrder(files: File[], control: ControlOptions): Promise<File[]> {
  const ranks = new Map<File, number>();
  for (const file of files.length > 1 ? files : []) {
    const rank = openingOrder.indexOf((await contentsOf(file, control)).kinds.join());
    ranks.set(file, rank < 0 ? openingOrder.length : rank);
  }
  return [...files].sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0) || b.size - a.size);
}
