// Most edges are two ids and perhaps a weight. Packed into bytes, they reach the engine with no JSON to write or
// parse. Any other edge is refused here and goes as JSON, so every fault is still reported by the one parser.
import type { ArgsOf } from "../engine/jobs/index.js";

/** The batch ends once it fills half of this, so any edge of ordinary ids fits. */
const batchBytes = 1 << 19;
const longestId = batchBytes / 16;
const unfitCharacter = /[\0\p{Surrogate}]/u;
const encoder = new TextEncoder();
const zero = 0x30;
const largestInteger = 2 ** 31 - 1;

type Fields = Record<string, unknown>;

/** @internal */
export class EdgePacker {
  size = 0;
  readonly #bytes = new Uint8Array(batchBytes);
  readonly #weights: number[] = [];
  #weightName = "";

  get full(): boolean {
    return this.size > batchBytes / 2;
  }

  /** Packs `[source, target, weight?]` or `{ source, target, weight? }`, unless it holds anything else. */
  add(edge: unknown): boolean {
    if (Array.isArray(edge)) return edge.length <= 3 && this.pack(edge[0], edge[1], edge[2]);
    if (typeof edge !== "object" || edge === null || ArrayBuffer.isView(edge)) return false;

    if ("weight" in edge && "value" in edge) return false;
    let name = "weight";
    for (const key in edge) {
      if (key === "value") name = key;
      else if (key !== "source" && key !== "target" && key !== "weight") return false;
    }
    const fields = edge as Fields;
    return this.pack(fields.source, fields.target, fields[name], name);
  }

  /** Copies the batch out, and starts the next. */
  take(): ArgsOf<"readEdges"> {
    const batch = {
      ids: this.#bytes.slice(0, this.size),
      weights: new Float64Array(this.#weights.splice(0)),
      weightName: this.#weightName,
    };
    this.size = 0;
    this.#weightName = "";
    return batch;
  }

  pack(source: unknown, target: unknown, weight: unknown, weightName = "weight"): boolean {
    const weighted = weight !== undefined && weight !== null;
    if (weighted) this.#weightName ||= weightName;
    const isPlain =
      typeof weight === "number" && weight > 0 && weight < Infinity && weightName === this.#weightName;
    const middle = weighted && !isPlain ? 0 : this.#writeId(source, this.size);
    const end = middle && this.#writeId(target, middle);
    if (end > 0) this.#weights.push(isPlain ? weight : 0);
    this.size = end || this.size;
    return end > 0;
  }

  /** Writes an id and a NUL. Returns where they end, or 0 for what is no sound id. */
  #writeId(id: unknown, start: number): number {
    if (typeof id === "number") {
      if (id >= 0 && id <= largestInteger && Number.isInteger(id)) return this.#writeInteger(id | 0, start);
      if (!Number.isFinite(id)) return 0;
    } else if (typeof id !== "string" && typeof id !== "bigint") {
      return 0;
    }
    const text = String(id);
    if (text === "" || text.length > longestId) return 0;
    const bytes = this.#bytes;
    let end = start;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === 0 || code > 0x7f) {
        if (unfitCharacter.test(text)) return 0;
        end = start + encoder.encodeInto(text, bytes.subarray(start)).written;
        break;
      }
      bytes[end++] = code;
    }
    bytes[end] = 0;
    return end + 1;
  }

  /** Several times as fast as making a string of it. */
  #writeInteger(id: number, start: number): number {
    const bytes = this.#bytes;
    let end = start + 1;
    for (let power = 10; power <= id; power *= 10) end++;
    bytes[end] = 0;
    for (let at = end, rest = id; at > start; rest = (rest / 10) | 0) bytes[--at] = zero + (rest % 10);
    return end + 1;
  }
}
