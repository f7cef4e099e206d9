import { invalidInput } from "../../errors.js";
import type { Piece } from "../../io/bytes.js";

/** Reads a binary file from its chunks, in pieces of the size that the format asks for. */
export class ByteQueue {
  readonly #chunks: AsyncIterator<Piece>;
  /** What has arrived and has not been taken. */
  bytes: Piece = new Uint8Array();

  constructor(chunks: AsyncIterable<Piece>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** Waits until `bytes` has at least `length`. False if the file ends first. */
  async fill(length: number): Promise<boolean> {
    const parts = this.bytes.length > 0 ? [this.bytes] : [];
    let total = this.bytes.length;
    while (total < length) {
      const { done, value } = await this.#chunks.next();
      if (done) break;
      parts.push(value);
      total += value.length;
    }
    if (total > this.bytes.length) {
      this.bytes = new Uint8Array(total);
      parts.reduce((at, part) => {
        this.bytes.set(part, at);
        return at + part.length;
      }, 0);
    }
    return total >= length;
  }

  skip(length: number): void {
    this.bytes = this.bytes.subarray(length);
  }

  /** A copy of the next `length` bytes, which the file must have. */
  async take(length: number): Promise<Piece> {
    if (!(await this.fill(length))) throw cutShort();
    const taken = this.bytes.slice(0, length);
    this.skip(length);
    return taken;
  }

  /** The rest of the file. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Piece, void> {
    while (await this.fill(1)) yield this.take(this.bytes.length);
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }
}

export const cutShort = () => invalidInput("The file is cut short. Download or export it again.");
