// Workbooks and Parquet files are decoded in long steps that cannot be interrupted, so each of their scripts runs as
// a worker. It takes a file, and hands it back as CSV, a piece for each request.
import { asCsv } from "../csv-rows.js";
import type { Fault } from "./fault.js";

/** Some of a table's rows, and the share of the file that is done after them. Only a workbook has sheets. */
export interface Rows {
  rows: unknown[][];
  fraction: number;
  sheet?: string;
}

/** The answer to a request. */
export type Decoded =
  | (Omit<Rows, "rows"> & { csv: Uint8Array<ArrayBuffer> })
  | { error: Pick<Fault, "message"> & Partial<Pick<Fault, "code" | "isFault">> }
  | undefined;

interface Port {
  postMessage(
    message: { kind: "loaded" } | { kind: "event"; event: Decoded },
    transfer?: ArrayBuffer[],
  ): void;
  addEventListener(type: "message", listener: (event: { data: { file?: BlobPart[] } }) => void): void;
}

const pieceLength = 1 << 20;

async function* asPieces(tables: AsyncIterable<Rows>): AsyncGenerator<Decoded, undefined> {
  const encoder = new TextEncoder();
  for await (const { rows, ...place } of tables) {
    for await (const text of asCsv(rows, pieceLength)) yield { ...place, csv: encoder.encode(text) };
  }
}

export function serve(decode: (file: ArrayBuffer) => AsyncIterable<Rows>): void {
  const port: Port = globalThis.process?.versions?.node
    ? require("node:worker_threads").parentPort
    : globalThis;
  let pieces: AsyncGenerator<Decoded, undefined>;
  port.addEventListener("message", async ({ data: { file } }) => {
    try {
      if (file) pieces = asPieces(decode(await new Blob(file).arrayBuffer()));
      const { value } = await pieces.next();
      port.postMessage({ kind: "event", event: value }, value && "csv" in value ? [value.csv.buffer] : []);
    } catch (error) {
      const { message = String(error), code, isFault } = Object(error) as Partial<Fault>;
      port.postMessage({ kind: "event", event: { error: { message, code, isFault } } });
    }
  });
  port.postMessage({ kind: "loaded" });
}
