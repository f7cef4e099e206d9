import { invalidInput } from "../errors.js";
import { show } from "../options.js";

export type ExportFormat =
  "safetensors" | "word2vec" | "word2vec-binary" | "csv" | "npz" | "projector-vectors" | "projector-metadata";

export interface FormatDescription {
  /** A name for a menu. */
  readonly label: string;
  /** Endings of a file's name, with the dot. The first is the usual one. */
  readonly extensions: readonly [string, ...string[]];
  /** The `type` of the exported Blob. */
  readonly mediaType: string;
  /** Whether `loadEmbedding` reads it. */
  readonly loadable: boolean;
}

/** The formats that `Embedding.export` writes. */
export const exportFormats: Readonly<Record<ExportFormat, FormatDescription>> = {
  safetensors: {
    label: "Safetensors (lossless)",
    extensions: [".safetensors"],
    mediaType: "application/octet-stream",
    loadable: true,
  },
  word2vec: {
    label: "word2vec text (gensim)",
    extensions: [".txt", ".emb", ".vec"],
    mediaType: "text/plain",
    loadable: true,
  },
  "word2vec-binary": {
    label: "word2vec binary (gensim)",
    extensions: [".bin"],
    mediaType: "application/octet-stream",
    loadable: true,
  },
  csv: { label: "CSV (spreadsheets)", extensions: [".csv"], mediaType: "text/csv", loadable: true },
  npz: { label: "NumPy arrays", extensions: [".npz"], mediaType: "application/zip", loadable: false },
  "projector-vectors": {
    label: "Embedding Projector: vectors",
    extensions: [".tsv"],
    mediaType: "text/tab-separated-values",
    loadable: false,
  },
  "projector-metadata": {
    label: "Embedding Projector: metadata",
    extensions: [".metadata.tsv"],
    mediaType: "text/tab-separated-values",
    loadable: false,
  },
};

const notAWord = /[\s\u0085]|^$/;

/** Whether an id survives between spaces, without quotes. @internal */
export const isBareWord = (id: string): boolean => !notAWord.test(id);

/** What in an id would be lost, or would break the file, by format. */
const notText = { pattern: /[\0\p{Surrogate}]/u, what: "has a NUL or is not valid Unicode" };
const word2vecFaults = [{ pattern: notAWord, what: "is empty or has white space" }, notText];
const idFaults: Partial<Record<ExportFormat, { pattern: RegExp; what: string }[]>> = {
  word2vec: word2vecFaults,
  "word2vec-binary": word2vecFaults,
  csv: [notText],
  npz: [notText],
  "projector-metadata": [
    { pattern: /[\t\r\n]|^\s*$/, what: "is blank or has a tab or a line break" },
    notText,
  ],
};

/** Refuses ids that `format` cannot hold, and names the formats that can. @internal */
export function checkIds(ids: readonly string[], format: ExportFormat): void {
  for (const { pattern, what } of idFaults[format] ?? []) {
    const id = ids.find((candidate) => pattern.test(candidate));
    if (id === undefined) continue;
    const others = notText.pattern.test(id) ? '"safetensors"' : '"csv" or "safetensors"';
    const fault = `The ${format} format cannot hold an id that ${what}, such as ${show(id)}.`;
    throw invalidInput(`${fault} Use ${others}.`);
  }
}
