// Feeds a graph of JavaScript values to the engine's parser of JSON, with runs of simple edges packed in place of
// their text.
import type { ControlOptions } from "../control.js";
import type { Lease } from "../engine/lease.js";
import { unreadable } from "../io/bytes.js";
import { untilAborted } from "../io/iterate.js";
import { yielder } from "../io/yielding.js";
import { refuseOptions } from "../options.js";
import { edgeValue, nodeValue } from "./json-values.js";
import { type Parts, partsOf } from "./objects.js";
import type { ReaderOptions } from "./options.js";
import { EdgePacker } from "./packed-edges.js";
import { readerArgs } from "./read-file.js";

/** So many edges go as JSON at the start, where the parser looks for a header, and after each that is not simple. */
const jsonBatchSize = 1024;
/** Batches that may be on their way while the next is made. */
const mostPending = 4;
const usualEnds = ["source", "target", "from", "to", "src", "dst"];
const encoder = new TextEncoder();

type Options = ReaderOptions & ControlOptions;

/** Writes one JSON document to a reader, an array at a time. */
class Document {
  /** The elements that are waiting for the next `flush`. */
  readonly values: unknown[] = [];
  readonly #lease: Lease;
  readonly #yieldIfDue: () => Promise<void>;
  readonly #pending: Promise<unknown>[] = [];
  #separator = "";

  constructor(lease: Lease, signal: AbortSignal | undefined) {
    this.#lease = lease;
    this.#yieldIfDue = yielder(signal);
  }

  /** Writes what lies between arrays' elements, such as `],"links":[`. */
  write(text: string): void {
    const bytes = encoder.encode(text);
    this.#follow(this.#lease.call("readText", { bytes, last: false }, { transfer: [bytes.buffer] }));
    this.#separator = "";
  }

  /** Sends the packed edges, and then the values that came after them. */
  async flush(packer?: EdgePacker): Promise<void> {
    if (packer?.size) {
      const batch = packer.take();
      const transfer = [batch.ids.buffer] as ArrayBuffer[];
      this.#follow(this.#lease.call("readEdges", batch, { transfer }));
    }
    if (this.values.length > 0) {
      this.write(this.#separator + JSON.stringify(this.values.splice(0)).slice(1, -1));
      this.#separator = ",";
    }
    await this.receiveAllBut(mostPending);
    await this.#yieldIfDue();
  }

  async receiveAllBut(left: number): Promise<void> {
    while (this.#pending.length > left) await this.#pending.shift();
  }

  /** An engine that still owed an answer would be stopped instead of being used again. */
  settled(): Promise<unknown> {
    return Promise.allSettled(this.#pending);
  }

  #follow(call: Promise<unknown>): void {
    // It is awaited later, in its turn.
    call.catch(() => {});
    this.#pending.push(call);
  }
}

async function sendEdges(lease: Lease, json: Document, parts: Parts, options: Options, isTable: boolean) {
  const { edges, size, pack, edgeOf } = parts;
  const { columns, signal } = options;
  const ends = columns?.source === undefined ? usualEnds : [columns.source, columns.target].flat();
  const packer = new EdgePacker();
  let packs = !isTable && !columns;
  let done = 0;
  // Each item is converted at once, because a generator may reuse the object that it yields.
  const fillsBatch = (item: unknown): boolean => {
    // The parser takes an array for a table by its first row.
    if (done++ === 0)
      packs &&=
        parts.nodes !== undefined ||
        (pack(new EdgePacker(), item) && !(Array.isArray(item) && typeof item[2] === "string"));
    if (packs && done > jsonBatchSize && json.values.length === 0 && pack(packer, item)) return packer.full;
    return json.values.push(edgeValue(edgeOf ? edgeOf(item) : item, ends, isTable)) === jsonBatchSize;
  };
  const flush = () => {
    lease.report("reading", size ? done / size : 0);
    return json.flush(packer);
  };
  if (Symbol.iterator in edges) {
    for (const item of edges) if (fillsBatch(item)) await flush();
  } else {
    for await (const item of untilAborted(edges, signal)) if (fillsBatch(item)) await flush();
  }
  await json.flush(packer);
}

/** Begins a graph on the lease, and sends all of `input`. @internal */
export async function sendObjects(lease: Lease, input: unknown, given: Options): Promise<void> {
  const parts = partsOf(input, given);
  const { nodes, head, isFixed } = parts;
  if (isFixed)
    refuseOptions(
      given,
      given.format === "edge-index" ? ["columns"] : ["columns", "format"],
      "does not apply to arrays of sources and targets",
    );
  const options: Options = isFixed ? { ...given, format: "node-link", columns: undefined } : given;
  // Rows with a choice of columns by position, or of a format, are a table.
  const isTable =
    !nodes &&
    (typeof options.columns?.source === "number" || (options.format ?? "node-link") !== "node-link");
  const format = isTable ? options.format : undefined;
  await lease.call("beginReading", { ...readerArgs(options), format, fromObjects: true });
  lease.report("reading", 0);

  const json = new Document(lease, options.signal);
  try {
    if (nodes) {
      json.write(`{"options":${JSON.stringify(head)},"nodes":[`);
      for (const node of nodes) if (json.values.push(nodeValue(node)) === jsonBatchSize) await json.flush();
      await json.flush();
    }
    json.write(nodes ? '],"links":[' : "[");
    await sendEdges(lease, json, parts, options, isTable);
    json.write(nodes ? "]}" : "]");
    await json.receiveAllBut(0);
  } catch (error) {
    unreadable(error, "The input", options.signal);
  } finally {
    await json.settled();
  }
  lease.report("reading", 1);
}
