/** What went wrong. Codes are stable; messages are for people and may change. */
export type ErrorCode =
  /** An option is unknown or out of range. */
  | "INVALID_OPTION"
  /** A file or another input is malformed, or of a kind that cannot be used. */
  | "INVALID_INPUT"
  /** A file can be read in more than one way. `error.readings` lists them. */
  | "AMBIGUOUS_INPUT"
  /** An id is not in the graph or the embedding. */
  | "UNKNOWN_NODE"
  /** An input is past a limit, or a job does not fit in memory. */
  | "TOO_LARGE"
  /** Training blew up, because `learningRate` is too high. */
  | "DIVERGED"
  /** The WebAssembly engine could not be loaded or started. */
  | "ENGINE_UNAVAILABLE"
  /** The engine stopped in the middle of a job. */
  | "ENGINE_FAILED";

/** One way to read an ambiguous file. */
export interface Reading {
  description: string;
  /** Reads the file that way, in the same call. It includes the reading options that were given. */
  options: Record<string, unknown>;
}

/** Every failure of this package, except a cancellation, which rejects with the signal's reason. */
export class Node2VecError extends Error {
  override readonly name = "Node2VecError";
  readonly code: ErrorCode;
  /** The line at fault, counted from 1, when the fault is in a file. */
  readonly line: number | undefined;
  /** For `AMBIGUOUS_INPUT`, the ways to read the file, likeliest first. Otherwise empty. */
  readonly readings: readonly Reading[];
  /** The message without its list of readings. */
  readonly question: string;

  constructor(
    code: ErrorCode,
    message: string,
    details: { line?: number; cause?: unknown; readings?: readonly Reading[]; question?: string } = {},
  ) {
    super(message, details);
    this.code = code;
    this.line = details.line;
    this.readings = details.readings ?? [];
    this.question = details.question ?? message;
  }
}

/** The message of anything that can be thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** @internal */
export const invalidInput = (message: string, line?: number): Node2VecError =>
  new Node2VecError("INVALID_INPUT", message, { line });

/** @internal */
export const invalidOption = (message: string): Node2VecError => new Node2VecError("INVALID_OPTION", message);
