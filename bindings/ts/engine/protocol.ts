// The messages between an Engine and its worker.
import type { ErrorCode, Reading } from "../errors.js";
import type { Job } from "./jobs/index.js";

/** The session that outlives leases. Any other is made for one lease, and ends with it. */
export const lastingSession = 0;

export type Request =
  /** `cancelled` is shared, where memory can be: the worker stops a job once it is not zero. */
  | { kind: "start"; module: WebAssembly.Module; cancelled: Int32Array | undefined }
  /** Progress is sent only if it is `watched`, since a message costs as much as a small job. */
  | { kind: "call"; session: number; job: Job; args: unknown; threads: number; watched: boolean }
  /** Starts the threads that a later call will need, while other calls go on. */
  | { kind: "expect"; threads: number }
  | { kind: "endLease"; session: number }
  | { kind: "close" };

/** Asks the worker of bindings/ts/io/on-demand/serve.ts for its next piece. The first request has the file. */
export interface DecoderRequest {
  kind: "decode";
  file?: Uint8Array[];
}

export interface Outcome {
  value?: unknown;
  error?: { code: ErrorCode; message: string; line?: number; readings?: Reading[] };
}

export type Reply =
  /** The first message, which shows that the script runs. */
  | { kind: "loaded" }
  | { kind: "progress"; phase: string; fraction: number; loss: number | undefined }
  | { kind: "event"; event: unknown }
  | ({ kind: "done"; heapBytes: number } & Outcome)
  /** The worker can take no more calls. `loading` blames the setup, even after a job has run. */
  | { kind: "broken"; message: string; loading?: boolean };

/** A worker, as each platform's `startWorker` presents it. */
export interface WorkerHandle {
  post(request: Request | DecoderRequest, transfer?: ArrayBuffer[]): void;
  /** Whether the worker keeps a Node process running. */
  keepAlive(wanted: boolean): void;
  terminate(): void;
}
