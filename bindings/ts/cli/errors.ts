import { getSystemErrorMap } from "node:util";
import { messageOf } from "../errors.js";

/** A fault in the command's own words, as opposed to one in a file. */
export class UsageError extends Error {}

/** A fault in a file that is being read. `lines` follow the message. */
export class ReadError extends Error {
  readonly lines: string[];

  constructor(message: string, lines: string[], cause: unknown) {
    super(message, { cause });
    this.lines = lines;
  }
}

/** Turns Node's "ENOENT: no such file or directory, open 'x'" into a sentence that starts with `what`. */
export function fileError(what: string, error: unknown): Error {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return new Error(`${what}: ${reason ?? messageOf(error)}.`, { cause: error });
}
