// The modules of this folder are built into files of their own, which load only when a file needs them.
// They share no code with the rest of the package at run time, and so cannot throw its errors.

/** A fault in a file, in the words that the user will see. */
export interface Fault extends Error {
  code: "INVALID_INPUT" | "TOO_LARGE";
  isFault: true;
  line?: number;
}

export function fault(message: string, details: { line?: number; code?: "TOO_LARGE" } = {}): Fault {
  return Object.assign(new Error(message), { code: "INVALID_INPUT", isFault: true, ...details } as const);
}
