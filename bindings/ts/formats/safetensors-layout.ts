// Our own lossless file, laid out in docs/formats.md. The ids are a tensor and not metadata, because
// safetensors readers refuse a header of more than 100 MB.

export const formatName = "node2vec-wasm";
/** Raise it only for a change that older releases would misread. */
export const formatVersion = 1;

export interface Tensor {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}
