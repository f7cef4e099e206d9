// Where results go. A destination is checked before the work starts, and a file is replaced only once
// the new one is whole.
import fs, { type BigIntStats } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { isatty } from "node:tty";
import { createGzip } from "node:zlib";
import { fileError, UsageError } from "./errors.js";
import type { InputFile } from "./input.js";
import { clearProgress, printable } from "./terminal.js";

export type Content = AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

const unfinished = new Set<string>();

/** For a process that is about to end early. */
export function removeUnfinishedFiles(): void {
  for (const path of unfinished) fs.rmSync(path, { force: true });
}

const statOf = (path: string) => fs.statSync(path, { bigint: true, throwIfNoEntry: false });
const isSame = (a: BigIntStats, b: BigIntStats) => a.ino !== 0n && a.ino === b.ino && a.dev === b.dev;

/** The file that a write to `path` would reach, even through a link to one that does not exist yet. */
function followLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

function createBeside(path: string, mode?: number): { temporary: string; fd: number } {
  const temporary = join(dirname(path), `.node2vec-${Math.random().toString(36).slice(2)}.tmp`);
  const fd = fs.openSync(temporary, "wx", mode);
  unfinished.add(temporary);
  return { temporary, fd };
}

async function* forTerminal(content: Content): AsyncIterable<string> {
  const decoder = new TextDecoder();
  for await (const piece of content) {
    clearProgress();
    yield printable(typeof piece === "string" ? piece : decoder.decode(piece, { stream: true }), "\n\t");
  }
}

export class Output {
  /** For messages. */
  readonly name: string;
  /** The name in lower case and without ".gz", for its extension to pick a format. "" without a name. */
  readonly plainName: string;
  readonly isTerminal: boolean = false;
  /** Whether it is a regular file that is written under a temporary name, as opposed to a stream. */
  readonly isFile: boolean = false;
  /** Whether it is a pipe, a device or the middle of a file, where a byte-order mark would be taken for text. */
  readonly feedsProgram: boolean = false;
  readonly #path: string;
  readonly #isStandardOutput: boolean = false;

  /** Throws unless `path` can be written and is none of `inputs`. "-" is standard output. */
  constructor(path: string, inputs: readonly InputFile[]) {
    this.#path = path;
    this.name = path === "-" ? "standard output" : path;
    this.plainName = path === "-" ? "" : path.toLowerCase().replace(/\.gz$/, "");
    try {
      const standard = fs.fstatSync(1, { bigint: true });
      const stats = path === "-" ? standard : statOf(path);
      if (stats?.isFile() && inputs.some((input) => isSame(input.stats, stats))) {
        throw new UsageError(`Cannot write ${this.name}: it is an input. Choose another name.`);
      }
      if (stats?.isDirectory() || /[/\\]$/.test(path)) throw new Error("it is a folder");
      this.#isStandardOutput = stats === standard || (stats !== undefined && isSame(stats, standard));
      this.isTerminal = this.#isStandardOutput ? isatty(1) : isTerminal(path, stats);
      this.feedsProgram =
        stats !== undefined && (!stats.isFile() || (this.#isStandardOutput && stats.size > 0n));
      if (this.#isStandardOutput) return;
      if (stats) fs.accessSync(path, fs.constants.W_OK);
      // A descriptor that the shell has opened is written in place, whatever lies behind it.
      this.isFile = (stats?.isFile() ?? true) && !/^\/(dev|proc\/\w+)\/(fd\/\d+|stderr)$/.test(path);
      if (!this.isFile) return;
      const { temporary, fd } = createBeside(followLinks(path));
      fs.closeSync(fd);
      fs.rmSync(temporary);
      unfinished.delete(temporary);
    } catch (error) {
      throw error instanceof UsageError ? error : fileError(`Cannot write ${this.name}`, error);
    }
  }

  async write(content: Content): Promise<void> {
    try {
      if (this.isFile) await this.#replace(content);
      else if (this.#isStandardOutput) await this.#pour(content, process.stdout);
      else await this.#pour(content, fs.createWriteStream(this.#path, { flags: "a" }));
    } catch (error) {
      throw error instanceof Error && "syscall" in error
        ? fileError(`Cannot write ${this.name}`, error)
        : error;
    }
  }

  #pour(content: Content, stream: NodeJS.WritableStream): Promise<void> {
    if (this.isTerminal) return pipeline(forTerminal(content), stream, { end: stream !== process.stdout });
    if (/\.gz$/i.test(this.#path)) return pipeline(content, createGzip(), stream);
    return pipeline(content, stream);
  }

  async #replace(content: Content): Promise<void> {
    const path = followLinks(this.#path);
    const old = fs.statSync(path, { throwIfNoEntry: false });
    const { temporary, fd } = createBeside(path, old?.mode);
    // Where an old file is at stake, the new one must be on the disk before it takes the name.
    await this.#pour(content, fs.createWriteStream(temporary, { fd, flush: old !== undefined }));
    unfinished.delete(temporary);
    try {
      if (old) fs.chmodSync(temporary, old.mode);
      fs.renameSync(temporary, path);
    } catch (error) {
      throw fileError(`The result is in ${temporary}, because ${this.name} could not be replaced`, error);
    }
  }
}

function isTerminal(path: string, stats: BigIntStats | undefined): boolean {
  if (!stats?.isCharacterDevice()) return false;
  const fd = fs.openSync(path, fs.constants.O_WRONLY);
  const answer = isatty(fd);
  fs.closeSync(fd);
  return answer;
}
