// From the work on show to its stored form, and back.
import { type Embedding, loadEmbedding, Node2VecError } from "node2vec-wasm";
import * as v from "valibot";
import { type Dataset, fits, madeHere, readDataset } from "../load/graph.js";
import { readTable } from "../load/table.js";
import { damaged, type Manifest, readWorkFile, type StoredSource, writeWorkFile } from "../load/work-file.js";
import { choicesSchema, type Projection } from "./choices.js";
import { knownClusters } from "./clusters.js";
import { layoutsOf } from "./layout.js";
import { type Form, form, isMethod, type Recipe } from "./settings.js";
import type { Result, Work } from "./store.js";
import type { Control } from "./task.js";

/** Maps and clusters are stored as 32-bit numbers. */
const bytesPerNumber = 4;

export async function packWork(work: Work & { result: Result }, control: Control): Promise<Blob> {
  const { dataset, table, result, choices } = work;
  const entries = new Map<string, Blob>();
  const add = (name: string, content: Blob) => {
    const entry = [...entries].find(([, held]) => held === content)?.[0] ?? name;
    entries.set(entry, content);
    return entry;
  };
  const addNumbers = (name: string, numbers: Float32Array | Int32Array) =>
    add(name, new Blob([numbers.slice()]));
  const addSource = (entry: string, source?: { file: File; options: object }): StoredSource | undefined =>
    source && {
      entry: add(entry, source.file),
      name: source.file.name,
      options: { ...source.options },
      madeHere: madeHere.has(source.file),
    };
  const addVectors = async (name: string, vectors: Embedding) =>
    add(name, await vectors.export("safetensors", { ...control, updatable: vectors.updatable }));
  const { embedding, earlier, origin, fileName, recipe, losses } = result;
  const clusters = knownClusters.get(embedding);
  const layouts = Object.entries(layoutsOf(embedding)).map(([name, xy]) => [
    name,
    addNumbers(`${name}.f32`, xy),
  ]);
  const manifest: Manifest = {
    graph: addSource("graph", dataset),
    table: addSource("table", table),
    form: form.value,
    choices,
    vectors: {
      entry: await addVectors("vectors.safetensors", embedding),
      earlier: earlier && (await addVectors("earlier-vectors.safetensors", earlier)),
      origin,
      fileName,
      graph: addSource("earlier-graph", result.dataset),
      table: addSource("earlier-table", result.table),
      recipe: recipe as Manifest["vectors"]["recipe"],
      losses,
      layouts: Object.fromEntries(layouts),
      clusters: clusters && {
        entry: addNumbers("clusters.i32", clusters.assignments),
        count: clusters.count,
      },
    },
  };
  return writeWorkFile(manifest, entries, control.signal);
}

/** Puts the stored map and clusters where the page looks before it computes them. */
async function recallMap(
  vectors: Embedding,
  stored: Manifest["vectors"],
  entry: (name: string) => Promise<Blob>,
) {
  const count = vectors.ids.length;
  async function numbersIn(name: string, perRow: number): Promise<ArrayBuffer> {
    const content = await entry(name);
    return content.size === bytesPerNumber * perRow * count
      ? content.arrayBuffer()
      : damaged(`${name} has the wrong size`);
  }
  for (const [projection, name] of Object.entries(stored.layouts)) {
    const xy = new Float32Array(await numbersIn(name, 2));
    layoutsOf(vectors)[projection as Projection] = xy.every(Number.isFinite)
      ? xy
      : damaged(`${name} is no map`);
  }
  if (!stored.clusters) return;
  const assignments = new Int32Array(await numbersIn(stored.clusters.entry, 1));
  if (assignments.some((at) => at < -1)) damaged("a cluster is out of range");
  knownClusters.set(vectors, { count: stored.clusters.count, assignments });
}

export async function unpackWork(file: File, control: Control): Promise<{ work: Work; form: Form }> {
  const { manifest, entry } = await readWorkFile(file, control.signal);
  const { vectors, graph } = manifest;
  const methodOf = (name: string) => (isMethod(name) ? name : damaged(`there is no method ${name}`));
  const files = new Map<string, File>();
  async function fileOf(source: StoredSource): Promise<File> {
    const opened = files.get(source.entry) ?? new File([await entry(source.entry)], source.name);
    files.set(source.entry, opened);
    if (source.madeHere) madeHere.add(opened);
    return opened;
  }
  /** An earlier release may have read without a question what this one asks about. The vectors show how. */
  async function asBefore<Read>(
    source: StoredSource,
    read: (file: File, options: object) => Promise<Read>,
    matches: (read: Read) => boolean,
  ): Promise<Read> {
    const stored = await fileOf(source);
    return read(stored, source.options).catch(async (error) => {
      if (!(error instanceof Node2VecError) || error.readings.length === 0) throw error;
      const all: Read[] = [];
      for (const { options } of error.readings)
        all.push(await asBefore({ ...source, options }, read, matches));
      return all.find(matches) ?? (all[0] as Read);
    });
  }
  const embedding = await loadEmbedding(await entry(vectors.entry), control);
  async function datasetOf(source?: StoredSource) {
    if (!source) return undefined;
    const isTrainedOn = ({ graph }: Dataset) => fits(graph, embedding);
    const readWith = (more: object) =>
      asBefore(
        { ...source, options: { ...more, ...source.options } },
        (stored, options) => readDataset(stored, options, control),
        isTrainedOn,
      );
    const read = await readWith({});
    if (isTrainedOn(read)) return read;
    // Release 0.2.0 split no lists, and found no kinds among JSON's records.
    const older = await readWith({
      separator: "",
      ...(read.graph.report.format === "node-link" && { bipartite: false }),
    }).catch(() => undefined);
    return older && isTrainedOn(older) ? older : read;
  }
  await recallMap(embedding, vectors, entry);
  const dataset = await datasetOf(graph);
  const tableOf = async (source?: StoredSource) =>
    source &&
    asBefore(
      source,
      (stored, options) => readTable(stored, options, dataset?.graph.ids ?? embedding.ids, control),
      () => true,
    );
  const table = await tableOf(manifest.table);
  const areSame = (a?: StoredSource, b?: StoredSource) => JSON.stringify(a) === JSON.stringify(b);
  const result: Result = {
    embedding,
    earlier: vectors.earlier ? await loadEmbedding(await entry(vectors.earlier), control) : undefined,
    origin: vectors.origin,
    fileName: vectors.fileName,
    dataset: areSame(vectors.graph, graph) ? dataset : await datasetOf(vectors.graph),
    table: areSame(vectors.table, manifest.table) ? table : await tableOf(vectors.table),
    recipe: vectors.recipe && ({ ...vectors.recipe, method: methodOf(vectors.recipe.method) } as Recipe),
    losses: vectors.losses,
  };
  const choices = await v.parseAsync(choicesSchema, manifest.choices).catch(damaged);
  return {
    work: { dataset, table, result, choices },
    form: { ...manifest.form, method: methodOf(manifest.form.method) },
  };
}
