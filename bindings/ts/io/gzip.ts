// Unpacks gzip with pako, because DecompressionStream refuses a file of several members, as bgzip and
// `cat a.gz b.gz` write.
import {
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from "pako";
import { invalidInput, Node2VecError } from "../errors.js";

const mostInflatedBytes = 4e9;
/** zlib's code for a 32 KiB window inside a gzip wrapper. */
const gzipWindowBits = 31;

const damaged = () => invalidInput("The gzip file is damaged or cut short. Download it again, or unpack it.");

/** The content of every member, in new buffers of `chunkSize` bytes. Only the last is shorter. @internal */
export async function* gunzip(
  packed: AsyncIterable<Uint8Array>,
  chunkSize: number,
): AsyncGenerator<Uint8Array<ArrayBuffer>, void> {
  const stream = new ZStream();
  zlibInflateInit2(stream, gzipWindowBits);
  const startChunk = () => {
    const output = new Uint8Array(chunkSize);
    Object.assign(stream, { output, next_out: 0, avail_out: chunkSize });
    return output;
  };
  let chunk = startChunk();
  let total = 0;
  let status: number = Z_OK;
  for await (const input of packed) {
    Object.assign(stream, { input, next_in: 0, avail_in: input.length });
    while (stream.avail_in > 0) {
      if (status === Z_STREAM_END && input[stream.next_in] === 0) {
        // Zeros may pad a member to a whole block.
        stream.next_in++;
        stream.avail_in--;
        continue;
      }
      if (status === Z_STREAM_END) zlibInflateReset(stream);
      status = zlibInflate(stream, Z_NO_FLUSH);
      if (status !== Z_OK && status !== Z_STREAM_END) throw damaged();
      if (stream.avail_out > 0) continue;
      total += chunkSize;
      if (total > mostInflatedBytes) {
        throw new Node2VecError("TOO_LARGE", "The gzip file holds more than the limit of 4 GB.");
      }
      yield chunk;
      chunk = startChunk();
    }
  }
  if (status !== Z_STREAM_END) throw damaged();
  if (stream.next_out > 0) yield chunk.slice(0, stream.next_out);
}
