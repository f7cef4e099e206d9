import { accessSync, type BigIntStats, constants, fstatSync, statSync } from "node:fs";
import { isatty } from "node:tty";
import { pathToFileURL } from "node:url";
import type { ByteInput } from "../io/bytes.js";
import { fileError, UsageError } from "./errors.js";

export interface InputFile {
  /** For messages. */
  name: string;
  stats: BigIntStats;
  isStandardInput: boolean;
  content(): ByteInput;
}

/** Checks that `path` can be read, without reading it. */
export function findInput(path: string): InputFile {
  if (path === "-" || path === "/dev/stdin") {
    const stats = fstatSync(0, { bigint: true });
    return { name: "standard input", stats, isStandardInput: true, content: () => process.stdin };
  }
  if (/^https?:\/\//.test(path))
    throw new UsageError(`${path} is not a file. Download it first, or pipe it in.`);
  try {
    accessSync(path, constants.R_OK);
    const stats = statSync(path, { bigint: true });
    if (stats.isDirectory()) throw new Error("it is a folder");
    return { name: path, stats, isStandardInput: false, content: () => pathToFileURL(path) };
  } catch (error) {
    throw fileError(`Cannot read ${path}`, error);
  }
}

/** Whether something other than a keyboard feeds standard input. */
export const isPiped = (): boolean => !isatty(0);
