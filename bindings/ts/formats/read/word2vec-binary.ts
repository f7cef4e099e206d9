import { invalidInput } from "../../errors.js";
import { type ByteQueue, cutShort } from "./byte-queue.js";
import { type Collector, checkSize } from "./collector.js";

const space = 0x20;
const lineFeed = 0x0a;
const longestId = 2 ** 24;

interface Header {
  rows: number;
  dimensions: number;
  length: number;
}

/** The header of a binary word2vec file. A text one starts the same way, so the rows must tell. */
export function binaryHeader(head: Uint8Array): Header | undefined {
  const text = new TextDecoder("latin1").decode(head.subarray(0, 2 ** 20));
  const match = /^(\d+) (\d+)\r?\n(?=[^ \n]* ([^\n]*))/.exec(text);
  if (!match) return undefined;
  const header = { rows: Number(match[1]), dimensions: Number(match[2]), length: match[0].length };
  const fields = (match[3] as string).trim().split(/[ \t\r]+/);
  const numbers = fields.filter((field) => /^[-+.,\d][-+.,\deE]*$/.test(field));
  if (header.dimensions === 0 || numbers.length >= header.dimensions) return undefined;
  // Text with a faulty first row is still text, and floats all but never are.
  const start = new TextDecoder().decode(head.subarray(0, 2 ** 16), { stream: true });
  return /(?![\t\r\n])[\p{Control}\ufffd]/u.test(start) ? header : undefined;
}

function idDecoder(encoding: string): (bytes: Uint8Array) => string {
  const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  return (bytes) => {
    try {
      return decoder.decode(bytes);
    } catch {
      throw invalidInput(
        `An id is not ${encoding} text. Unless the file is damaged, set \`encoding\` to its own.`,
      );
    }
  };
}

export async function readWord2vecBinary(
  queue: ByteQueue,
  { rows, dimensions, length }: Header,
  into: Collector,
  encoding: string,
): Promise<void> {
  checkSize(rows, dimensions);
  queue.skip(length);
  const decodeId = idDecoder(encoding);
  const rowBytes = 4 * dimensions;
  for (let left = rows; left > 0; ) {
    const { bytes } = queue;
    const floats = new Uint8Array(bytes.length);
    let filled = 0;
    let at = 0;
    for (; left > 0; left--) {
      // The original word2vec ends each row with a line feed, and gensim does not.
      const start = bytes[at] === lineFeed ? at + 1 : at;
      const end = bytes.indexOf(space, start);
      if (end < 0 || end + 1 + rowBytes > bytes.length) break;
      into.addId(decodeId(bytes.subarray(start, end)));
      at = end + 1 + rowBytes;
      floats.set(bytes.subarray(end + 1, at), filled);
      filled += rowBytes;
    }
    into.addRows(new Float32Array(floats.buffer.slice(0, filled)), dimensions);
    queue.skip(at);
    if (left === 0) break;
    if (queue.bytes.length > longestId)
      throw invalidInput("The file is damaged: an id is longer than 16 MB.");
    if (!(await queue.fill(queue.bytes.length + 1))) throw cutShort();
  }
  await queue.fill(4);
  if (queue.bytes.some((byte) => byte !== lineFeed)) {
    throw invalidInput(`The file goes on after the ${rows} vectors that its header counts.`);
  }
}
