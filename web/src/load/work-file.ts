// The stored form of a whole piece of work: a ZIP archive with a manifest. docs/demo.md describes it.
// Every later release must open version 1, so a field may be added only as optional.
import * as v from "valibot";
import { messageOf } from "../format.js";
import { pack, unpack } from "./archive.js";

export const workExtension = ".n2v";
export const manifestName = "work.json";
const format = "node2vec-wasm work";
const version = 1;

/** The names of options end up in the script that repeats a run. */
const optionName = v.pipe(v.string(), v.regex(/^\w+$/));

/** Names of columns. */
const features = v.optional(v.array(v.string()));

const sourceSchema = v.object({
  /** The entry that holds the file, byte for byte. */
  entry: v.string(),
  name: v.string(),
  /** How to read it. The package checks these. */
  options: v.record(optionName, v.unknown()),
  madeHere: v.optional(v.boolean()),
});

const vectorsSchema = v.object({
  entry: v.string(),
  origin: v.picklist(["trained", "updated", "reopened"]),
  fileName: v.string(),
  /** The graph that they were made from, which need not be the latest. */
  graph: v.optional(sourceSchema),
  /** The table that their features came from. */
  table: v.optional(sourceSchema),
  /** For updated vectors, the entry with those that they were updated from. */
  earlier: v.optional(v.string()),
  recipe: v.optional(
    v.object({ method: v.string(), options: v.record(optionName, v.nullable(v.number())), features }),
  ),
  losses: v.optional(v.array(v.tuple([v.number(), v.number()]))),
  /** Entries with x and y for each row, as 32-bit floats. */
  layouts: v.record(v.picklist(["tsne", "pca"]), v.string()),
  /** An entry with each row's cluster, as 32-bit integers, and the number of clusters as it was typed. */
  clusters: v.optional(v.object({ entry: v.string(), count: v.string() })),
});

const manifestSchema = v.object({
  graph: v.optional(sourceSchema),
  table: v.optional(sourceSchema),
  vectors: vectorsSchema,
  form: v.object({ method: v.string(), typed: v.record(optionName, v.string()), features }),
  choices: v.unknown(),
});

export type StoredSource = v.InferOutput<typeof sourceSchema>;
export type Manifest = v.InferOutput<typeof manifestSchema>;

export function writeWorkFile(
  manifest: Manifest,
  entries: Map<string, Blob>,
  signal: AbortSignal,
): Promise<Blob> {
  const text = JSON.stringify({ format, version, ...manifest }, undefined, 1);
  return pack(new Map([[manifestName, new Blob([text])], ...entries]), signal);
}

export function damaged(cause: unknown): never {
  throw new Error(`The saved work is damaged or cut short (${messageOf(cause)}).`);
}

export async function readWorkFile(file: Blob, signal: AbortSignal) {
  const entry = await unpack(file, signal).catch(damaged);
  const stored = await entry(manifestName)
    .then(async (content) => JSON.parse(await content.text()))
    .catch(damaged);
  if (stored?.format !== format) throw new Error("It is not work that this page saved.");
  if (stored.version > version) {
    throw new Error(
      `It is of version ${stored.version}, and this page opens up to ${version}. Use a newer page.`,
    );
  }
  const parsed = v.safeParse(manifestSchema, stored);
  if (!parsed.success) damaged(`${manifestName} has a wrong ${v.getDotPath(parsed.issues[0])}`);
  return { manifest: parsed.output, entry: (name: string) => entry(name).catch(damaged) };
}
