// Most edges are two ids and perhaps a weight. Packed into arrays, they reach the engine with no JSON to write or
// parse. Any other edge is refused here and goes as JSON, so every fault is still reported by the one parser.
import type { ArgsOf } from "../engine/jobs/index.js";

/** What an edge was, as `PackedEdges::Form` in src/io/graph/packed_edges.hpp. */
const forms = { list: 0, object: 1, undirectedObject: 2 };
const mostEdges = 1 << 14;
/** The batch ends once its ids fill half of this, so any edge of ordinary ids fits. */
const idBytes = 1 << 20;
const longestId = idBytes / 16;
const unfitCharacter = /[\0\p{Surrogate}]/u;
const encoder = new TextEncoder();
const zero = 0x30;
const largestInteger = 2 ** 31 - 1;

type Fields = Record<string, unknown>;

/** @internal */
export class EdgePacker {
  count = 0;
  readonly #ids = new Uint8Array(idBytes);
  readonly #forms = new Uint8Array(mostEdges);
  readonly #weights = new Float64Array(mostEdges);
  readonly #leastWeight: number;
  #idsEnd = 0;
  #weightName = "";
  #numericIds = true;

  constructor(takesNegatives: boolean) {
    this.#leastWeight = takesNegatives ? -Number.MAX_VALUE : 0;
  }

  get full(): boolean {
    return this.count === mostEdges || this.#idsEnd > idBytes / 2;
  }

  /** Packs `[source, target, weight?]` or `{ source, target, weight? }`, unless it holds anything else. */
  add(edge: unknown): boolean {
    if (Array.isArray(edge)) return edge.length <= 3 && this.addList(edge[0], edge[1], edge[2]);
    if (typeof edge !== "object" || edge === null || ArrayBuffer.isView(edge)) return false;

    if ("weight" in edge && "value" in edge) return false;
    let name = "weight";
    for (const key in edge) {
      if (key === "value") name = key;
      else if (key !== "source" && key !== "target" && key !== "weight") return false;
    }
    const fields = edge as Fields;
    return this.#pack(fields.source, fields.target, forms.object, name, fields[name]);
  }

  addList(source: unknown, target: unknown, weight: unknown): boolean {
    return this.#pack(source, target, forms.list, "weight", weight);
  }

  /** Packs an edge of a graphology graph, unless it has an attribute other than its weight. */
  addEntry(source: string, target: string, attributes: object, undirected: boolean): boolean {
    for (const key in attributes) if (key !== "weight") return false;
    const form = undirected ? forms.undirectedObject : forms.object;
    return this.#pack(source, target, form, "weight", (attributes as Fields).weight);
  }

  /** Copies the batch out, and starts the next. */
  take(): ArgsOf<"readEdges"> {
    const batch = {
      ids: this.#ids.slice(0, this.#idsEnd),
      forms: this.#forms.slice(0, this.count),
      weights: this.#weights.slice(0, this.count),
      weightName: this.#weightName,
      numericIds: this.#numericIds,
    };
    this.count = this.#idsEnd = 0;
    this.#weightName = "";
    return batch;
  }

  #pack(source: unknown, target: unknown, form: number, weightName: string, weight: unknown): boolean {
    const weighted = weight !== undefined && weight !== null;
    if (weighted) {
      if (typeof weight !== "number" || !(weight >= this.#leastWeight && weight < Infinity)) return false;
      this.#weightName ||= weightName;
      if (weightName !== this.#weightName) return false;
    }
    const middle = this.#writeId(source, this.#idsEnd);
    const end = middle && this.#writeId(target, middle);
    if (end === 0) return false;
    this.#idsEnd = end;
    this.#forms[this.count] = form;
    this.#weights[this.count++] = weighted ? (weight as number) : Number.NaN;
    return true;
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
    this.#numericIds = false;
    const bytes = this.#ids;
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
    const bytes = this.#ids;
    let end = start + 1;
    for (let power = 10; power <= id; power *= 10) end++;
    bytes[end] = 0;
    for (let at = end, rest = id; at > start; rest = (rest / 10) | 0) bytes[--at] = zero + (rest % 10);
    return end + 1;
  }
}
