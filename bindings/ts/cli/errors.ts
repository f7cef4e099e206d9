import { getSystemErrorMap } from "node:util";
import { messageOf } from "../errors.js";

/** A fault in the command's own words, as opposed to one in a file. */
export class UsageError extends Error {}

/** Turns Node's "ENOENT: no such file or directory, open 'x'" into a sentence that starts with `what`. */
export function fileError(what: string, error: unknown): Error {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return new Error(`${what}: ${reason ?? messageOf(error)}.`, { cause: error });
}
