// Our own lossless file, laid out in docs/formats.md. The ids are a tensor and not metadata, because
// safetensors readers refuse a header of more than 100 MB.
import { batches, bytesOf, type Piece, silently, utf8, type Writer } from "./pieces.js";

export const formatName = "node2vec-wasm";
/** Raise it only for a change that older releases would misread. */
export const formatVersion = 1;

export const writeSafetensors: Writer = async function* (from, control) {
  const { untrained, ...report } = from.report;
  const untrainedRows = Int32Array.from(untrained, (id) => from.index.require(id));
  const idList: Piece[] = [utf8("[")];
  for await (const { ids } of batches(from, silently(control))) {
    idList.push(utf8((idList.length > 1 ? "," : "") + JSON.stringify(ids).slice(1, -1)));
  }
  idList.push(utf8("]"));
  const idBytes = idList.reduce((sum, piece) => sum + piece.length, 0);

  let end = 0;
  const tensor = (dtype: string, shape: number[], bytes: number) => {
    end += bytes;
    return { dtype, shape, data_offsets: [end - bytes, end] };
  };
  const header = utf8(
    JSON.stringify({
      __metadata__: { format: formatName, version: String(formatVersion), report: JSON.stringify(report) },
      vectors: tensor("F32", [from.ids.length, from.dimensions], from.vectors.byteLength),
      untrained: tensor("I32", [untrainedRows.length], untrainedRows.byteLength),
      ids: tensor("U8", [idBytes], idBytes),
    }),
  );
  // Spaces align the tensors, for readers that map the file.
  const padding = utf8(" ".repeat(-header.length & 7));
  yield* [bytesOf(BigUint64Array.of(BigInt(header.length + padding.length))), header, padding];
  for await (const { values } of batches(from, control)) yield bytesOf(values);
  yield* [bytesOf(untrainedRows), ...idList];
};
