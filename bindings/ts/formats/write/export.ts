import { type ControlOptions, controlRules } from "../../control.js";
import { invalidOption } from "../../errors.js";
import type { Piece } from "../../io/bytes.js";
import { boolean, nearMiss, parseOptions, type RulesFor, show, withDefault } from "../../options.js";
import type { NamedVectors } from "../named-vectors.js";
import { checkIds, type ExportFormat, exportFormats } from "../table.js";
import { writeNpz } from "./npz.js";
import type { Writer } from "./pieces.js";
import {
  writeCsv,
  writeProjectorMetadata,
  writeProjectorVectors,
  writeWord2vec,
  writeWord2vecBinary,
} from "./rows.js";
import { writeSafetensors } from "./safetensors.js";

export type { ExportFormat };

export interface ExportOptions extends ControlOptions {
  /**
   * For safetensors: also stores what `update` needs to see which nodes changed. Whoever has such a file can
   * test guesses about a node's edges, so keep it as private as the graph. Default false.
   */
  updatable?: boolean;
}

/** @internal */
export const exportRules = {
  updatable: withDefault(
    false,
    boolean("for safetensors: also store what update needs; keep such a file as private as the graph"),
  ),
  ...controlRules,
} satisfies RulesFor<ExportOptions>;

/** Refuses to make a file `updatable` that could not be. @internal */
export function checkUpdatable(format: ExportFormat, from?: NamedVectors): void {
  if (format !== "safetensors")
    throw invalidOption(`Option "updatable" needs the safetensors format, not ${format}.`);
  if (from && !from.fingerprints) {
    throw invalidOption(
      'Option "updatable" needs a record of the edges, which these vectors lack. An update with their graph makes one.',
    );
  }
}

const writers: Record<ExportFormat, Writer> = {
  safetensors: writeSafetensors,
  word2vec: writeWord2vec,
  "word2vec-binary": writeWord2vecBinary,
  csv: writeCsv,
  npz: writeNpz,
  "projector-vectors": writeProjectorVectors,
  "projector-metadata": writeProjectorMetadata,
};

/** The bytes of the file, for a caller that need not hold them all. @internal */
export function exportPieces(
  from: NamedVectors,
  format: ExportFormat,
  options?: ExportOptions,
): AsyncIterable<Piece> {
  const names = Object.keys(writers);
  if (!names.includes(format)) {
    const meant = nearMiss(String(format), names);
    const hint = meant ? `Did you mean "${meant}"?` : `The formats are ${names.join(", ")}.`;
    throw invalidOption(`Unknown format ${show(format)}. ${hint}`);
  }
  const control = parseOptions(options, exportRules);
  if (control.updatable) checkUpdatable(format, from);
  control.signal?.throwIfAborted();
  checkIds(from.ids, format);
  return writers[format](from, control);
}

/** @internal */
export async function exportEmbedding(
  from: NamedVectors,
  format: ExportFormat,
  options?: ExportOptions,
): Promise<Blob> {
  // A Blob per piece lets the piece be collected, and lets a browser move the bytes to disk.
  const parts: Blob[] = [];
  for await (const piece of exportPieces(from, format, options)) parts.push(new Blob([piece]));
  return new Blob(parts, { type: exportFormats[format].mediaType });
}
