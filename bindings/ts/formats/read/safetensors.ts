import { fingerprintSize } from "../../engine/jobs/rows.js";
import { invalidInput } from "../../errors.js";
import type { Piece } from "../../io/bytes.js";
import { show } from "../../options.js";
import { formatName, formatVersion, type Tensor } from "../safetensors-layout.js";
import type { ByteQueue } from "./byte-queue.js";
import { type Collector, checkSize } from "./collector.js";

const longestHeader = 100_000_000;
const stepBytes = 2 ** 20;

/** The file starts with the header's length in 64 bits, and the header is a JSON object. */
export function isSafetensors(head: Uint8Array): boolean {
  const upperBytes = head.subarray(4, 8);
  return upperBytes.length > 0 && upperBytes.every((byte) => byte === 0) && (head[8] ?? 0x7b) === 0x7b;
}

const damaged = (what: string) => invalidInput(`The safetensors file is damaged: ${what}.`);

function parseJson(text: string, what: string) {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged(`${what} cannot be read`);
  }
}

function checkVersion(metadata: Record<string, unknown> | undefined): void {
  if (metadata?.format !== formatName) {
    throw invalidInput(`This safetensors file was not written by ${formatName}, so its ids are not known.`);
  }
  const version = Number(metadata.version);
  if (version > formatVersion) {
    throw invalidInput(
      `The file has format version ${version}, and this release reads up to ${formatVersion}. Update ${formatName}.`,
    );
  }
  if (version !== formatVersion) throw damaged(`its version is ${show(metadata.version)}`);
}

function checkTensor(header: Record<string, Tensor>, name: string, dtype: string, rank: number): Tensor {
  const tensor = header[name];
  const areCounts = (list: unknown, length: number) =>
    Array.isArray(list) && list.length === length && list.every((n) => Number.isSafeInteger(n) && n >= 0);
  if (tensor?.dtype === dtype && areCounts(tensor.shape, rank) && areCounts(tensor.data_offsets, 2)) {
    const bytes = tensor.shape.reduce((product, length) => product * length, Number(dtype.slice(1)) / 8);
    if (bytes === tensor.data_offsets[1] - tensor.data_offsets[0]) return tensor;
  }
  throw damaged(`its "${name}" tensor is missing or malformed`);
}

/** The names of the kinds of node, which only some files have. */
function kindNames(json: unknown): string[] | undefined {
  if (json === undefined) return undefined;
  const names = parseJson(String(json), "its kinds");
  if (Array.isArray(names) && names.every((name) => typeof name === "string")) return names;
  throw damaged("its kinds cannot be read");
}

/** Returns the stored report, less `untrained`. Tensors that it does not know are passed over. */
export async function readSafetensors(queue: ByteQueue, into: Collector): Promise<object> {
  const length = new DataView((await queue.take(8)).buffer).getUint32(0, true);
  if (length > longestHeader) throw damaged("its header is too long");
  const header = parseJson(new TextDecoder().decode(await queue.take(length)), "its header");
  checkVersion(header.__metadata__);
  const vectors = checkTensor(header, "vectors", "F32", 2);
  const [rows, dimensions] = vectors.shape as [number, number];
  checkSize(rows, dimensions);

  const decoder = new TextDecoder();
  let unfinishedLine = "";
  const addIds = (bytes: Piece) => {
    const lines = decoder.decode(bytes, { stream: true }).split("\n");
    lines[0] = unfinishedLine + lines[0];
    unfinishedLine = lines.pop() as string;
    for (const id of parseJson(`[${lines}]`, "its ids")) {
      if (typeof id !== "string") throw damaged("its ids cannot be read");
      into.addId(id);
    }
  };
  const addUntrained = (bytes: Piece) => {
    for (const row of new Int32Array(bytes.buffer)) into.markUntrained(row);
  };
  const addRows = (bytes: Piece) => into.addRows(new Float32Array(bytes.buffer), dimensions);
  const parts = [
    { ...vectors, step: 4 * dimensions * Math.ceil(stepBytes / 4 / dimensions), add: addRows },
    { ...checkTensor(header, "untrained", "I32", 1), step: stepBytes, add: addUntrained },
    { ...checkTensor(header, "ids", "U8", 1), step: stepBytes, add: addIds },
  ];
  const names = kindNames(header.__metadata__.kinds);
  if (names) {
    const kinds = checkTensor(header, "kinds", "U16", 1);
    if (kinds.shape[0] !== rows) throw damaged("it has not one kind for each vector");
    const add = (bytes: Piece) => into.setKinds({ names, codes: new Uint16Array(bytes.buffer) });
    parts.push({ ...kinds, step: 2 * rows, add });
  }
  if (header.fingerprints) {
    const prints = checkTensor(header, "fingerprints", "F32", 2);
    const add = (bytes: Piece) => {
      const values = new Float32Array(bytes.buffer);
      if (values.length !== rows * fingerprintSize || !values.every(Number.isFinite))
        throw damaged("its fingerprints cannot be read");
      into.setFingerprints(values);
    };
    parts.push({ ...prints, step: 4 * rows * fingerprintSize, add });
  }
  if (header.features_only) {
    const listed = checkTensor(header, "features_only", "I32", 1);
    const add = (bytes: Piece) => {
      const values = new Int32Array(bytes.buffer);
      if (values.some((row) => row < 0 || row >= rows)) throw damaged("it lists a row that it lacks");
      into.setFeaturesOnly(values);
    };
    parts.push({ ...listed, step: 4 * rows, add });
  }
  parts.sort((a, b) => a.data_offsets[0] - b.data_offsets[0] || a.data_offsets[1] - b.data_offsets[1]);

  let at = 0;
  const readTo = async (end: number, step: number, add?: (bytes: Piece) => void) => {
    if (end < at) throw damaged("its tensors overlap");
    while (at < end) {
      const bytes = await queue.take(Math.min(step, end - at));
      at += bytes.length;
      add?.(bytes);
    }
  };
  for (const { data_offsets, step, add } of parts) {
    await readTo(data_offsets[0], stepBytes);
    await readTo(data_offsets[1], step, add);
  }
  const report = parseJson(String(header.__metadata__.report), "its report");
  if (report?.constructor !== Object) throw damaged("its report cannot be read");
  return report;
}
