import { fingerprintSize } from "../../engine/jobs/rows.js";
import type { Piece } from "../../io/bytes.js";
import { formatName, formatVersion, type Tensor } from "../safetensors-layout.js";
import { batches, bytesOf, silently, utf8, type Writer } from "./pieces.js";

export const writeSafetensors: Writer = async function* (from, control) {
  const { untrained, ...report } = from.report;
  const untrainedRows = Int32Array.from(untrained, (id) => from.index.require(id));
  const idLines: Piece[] = [];
  for await (const { ids } of batches(from, silently(control))) {
    idLines.push(utf8(ids.map((id) => `${JSON.stringify(id)}\n`).join("")));
  }
  const idBytes = idLines.reduce((sum, piece) => sum + piece.length, 0);

  const { nodeKinds: kinds, featuresOnly } = from;
  // Whoever has the fingerprints can test guesses about a node's edges.
  const fingerprints = control.updatable ? from.fingerprints : undefined;

  let end = 0;
  const tensor = (dtype: string, shape: number[], bytes: number): Tensor => {
    end += bytes;
    return { dtype, shape, data_offsets: [end - bytes, end] };
  };
  const header = utf8(
    JSON.stringify({
      __metadata__: {
        format: formatName,
        version: String(formatVersion),
        report: JSON.stringify(report),
        kinds: kinds && JSON.stringify(kinds.names),
      },
      vectors: tensor("F32", [from.ids.length, from.dimensions], from.vectors.byteLength),
      fingerprints:
        fingerprints && tensor("F32", [from.ids.length, fingerprintSize], fingerprints.byteLength),
      untrained: tensor("I32", [untrainedRows.length], untrainedRows.byteLength),
      features_only: featuresOnly && tensor("I32", [featuresOnly.length], featuresOnly.byteLength),
      kinds: kinds && tensor("U16", [kinds.codes.length], kinds.codes.byteLength),
      ids: tensor("U8", [idBytes], idBytes),
    }),
  );
  // Spaces align the tensors, for readers that map the file.
  const padding = utf8(" ".repeat(-header.length & 7));
  yield* [bytesOf(BigUint64Array.of(BigInt(header.length + padding.length))), header, padding];
  for await (const { values } of batches(from, control)) yield bytesOf(values);
  for (const values of [fingerprints, untrainedRows, featuresOnly, kinds?.codes])
    if (values) yield bytesOf(values);
  yield* idLines;
};
