// What opening each kind of file does to the work. Whatever still belongs with the new file stays.
import {
  type Embedding,
  type LoadOptions,
  loadEmbedding,
  type NodeTableOptions,
  type ReaderOptions,
} from "node2vec-wasm";
import { areVersions, coverage, type Dataset, fits, readDataset } from "../load/graph.js";
import { describedBy, readTable } from "../load/table.js";
import { noChoices } from "./choices.js";
import { unpackWork } from "./saved-work.js";
import type { Form } from "./settings.js";
import { dataset, embedding, nodeIds, result, table, type Work } from "./store.js";
import type { Control } from "./task.js";

/** Without `options`, the page may try the ones that worked before. */
export type Attempt =
  | { kind: "graph"; file: File; options?: ReaderOptions }
  | { kind: "table"; file: File; options?: NodeTableOptions }
  | { kind: "vectors"; file: File; options?: LoadOptions }
  | { kind: "work"; file: File; options?: undefined };

export interface Opened {
  changes: Partial<Work>;
  show?: "data" | "map";
  form?: Form;
  /** The file is a newer version of the graph that the vectors were made from. */
  isNewer?: boolean;
}

/** Vectors that cover this share of a graph's nodes are taken to be of some version of it. */
const enoughCoverage = 0.5;

const tableFor = (ids: readonly string[]) =>
  table.value && describedBy(table.value.nodes, ids) > 0 ? table.value : undefined;

/** The file read with `options`, if that works and gives a graph that is `wanted`. */
const readIf = (file: File, options: ReaderOptions, control: Control, wanted: (read: Dataset) => boolean) =>
  readDataset(file, options, control).then(
    (read) => (wanted(read) ? read : undefined),
    () => undefined,
  );

/** Vectors of a bipartite graph have prefixed ids, so they match their file only when it is read that way. */
async function readToMatch(file: File, options: ReaderOptions, vectors: Embedding, control: Control) {
  const bipartite = vectors.ids.every((id) => id.includes(":"));
  const matches = ({ graph }: Dataset) => coverage(graph, vectors) >= enoughCoverage;
  return (
    (await readIf(file, options, control, matches)) ??
    readIf(file, { ...options, bipartite }, control, matches)
  );
}

/** A newer file is read as the older one was, and a graph for reopened vectors as they need it. */
async function readAsBefore(file: File, control: Control): Promise<Dataset> {
  const [before, made] = [dataset.value, result.value];
  const asOlder =
    before && Object.keys(before.options).length > 0
      ? await readIf(file, before.options, control, ({ graph }) => areVersions(graph, before.graph))
      : undefined;
  const asNeeded = made && !made.dataset ? await readToMatch(file, {}, made.embedding, control) : undefined;
  return asOlder ?? asNeeded ?? readDataset(file, {}, control);
}

async function openGraph(file: File, options: ReaderOptions | undefined, control: Control): Promise<Opened> {
  const read = await (options ? readDataset(file, options, control) : readAsBefore(file, control));
  const [before, made] = [dataset.value, result.value];
  const isCorrection = file === before?.file;
  // Reopened vectors wait for their graph, however many tries it takes to read it right.
  if (made?.origin === "reopened" && (isCorrection || !made.dataset)) {
    const own = fits(read.graph, made.embedding) ? read : undefined;
    return {
      changes: { dataset: read, result: { ...made, dataset: own } },
      show: own && !isCorrection ? "map" : "data",
    };
  }
  if (isCorrection) return { changes: { dataset: read }, show: "data" };
  if (before && areVersions(read.graph, before.graph)) {
    return { changes: { dataset: read }, show: made ? undefined : "data", isNewer: true };
  }
  return {
    changes: { dataset: read, result: undefined, table: undefined, choices: noChoices },
    show: "data",
  };
}

async function openTable(file: File, options: NodeTableOptions, control: Control): Promise<Opened> {
  const ids = dataset.value?.graph.ids ?? nodeIds.value;
  if (ids.length === 0) throw new Error("It is a table of nodes. Open the graph, and the table will follow.");
  const read = await readTable(file, options, ids, control);
  if (describedBy(read.nodes, ids) === 0 && describedBy(read.nodes, nodeIds.value) === 0) {
    const [own, theirs] = [ids[0], read.nodes.ids[0]].map((id) => JSON.stringify(id));
    throw new Error(`This table describes none of the nodes: its ids look like ${theirs}, not ${own}.`);
  }
  return { changes: { table: read }, show: embedding.value ? undefined : "data" };
}

async function openVectors(file: File, options: LoadOptions, control: Control): Promise<Opened> {
  const vectors = await loadEmbedding(file, { ...options, ...control });
  let kept = dataset.value;
  if (kept && coverage(kept.graph, vectors) < enoughCoverage) {
    kept = await readToMatch(kept.file, kept.options, vectors, control);
  }
  const own = kept && fits(kept.graph, vectors) ? kept : undefined;
  const reopened = { embedding: vectors, origin: "reopened", fileName: file.name, dataset: own } as const;
  return { changes: { dataset: kept, table: tableFor(vectors.ids), result: reopened }, show: "map" };
}

/** Rejects, having changed nothing, if the file cannot be read. */
export async function open({ kind, file, options }: Attempt, control: Control): Promise<Opened> {
  if (kind === "graph") return openGraph(file, options, control);
  if (kind === "table") return openTable(file, options ?? {}, control);
  if (kind === "vectors") return openVectors(file, options ?? {}, control);
  const { work, form } = await unpackWork(file, control);
  return { changes: work, form, show: "map" };
}
