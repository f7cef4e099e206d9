// Turns a workbook or a Parquet file into CSV, in a worker of its own.
import { later, startDecoder } from "#platform";
import { abortable } from "../control.js";
import { Node2VecError } from "../errors.js";
import type { Piece } from "../io/bytes.js";
import type { Decoded } from "../io/on-demand/serve.js";
import { configuredReaderUrl, type DecoderName, missingReader } from "./assets.js";
import type { Reply, WorkerHandle } from "./protocol.js";

/** How long a worker waits for another file, or the same one with an answer, before it frees its memory. */
const idleMilliseconds = 3000;

interface Decoder {
  worker: WorkerHandle;
  nextReply(): Promise<Reply>;
}

const idle = new Map<DecoderName, Decoder & { stopWaiting(): void }>();

async function start(name: DecoderName, signal: AbortSignal | undefined): Promise<Decoder> {
  let receive: (reply: Reply) => void;
  const nextReply = () => new Promise<Reply>((resolve) => (receive = resolve));
  const greeting = nextReply();
  let worker: WorkerHandle | undefined;
  try {
    worker = await startDecoder(name, configuredReaderUrl(name), (reply) => receive(reply));
    const reply = await abortable(greeting, signal);
    if (reply.kind === "broken") throw new Error(reply.message);
    return { worker, nextReply };
  } catch (error) {
    worker?.terminate();
    signal?.throwIfAborted();
    throw missingReader(name, error);
  }
}

async function borrow(name: DecoderName, signal: AbortSignal | undefined): Promise<Decoder> {
  const waiting = idle.get(name);
  if (!waiting) return start(name, signal);
  idle.delete(name);
  waiting.stopWaiting();
  waiting.worker.keepAlive(true);
  return waiting;
}

function giveBack(name: DecoderName, decoder: Decoder): void {
  const end = () => {
    idle.delete(name);
    decoder.worker.terminate();
  };
  decoder.worker.keepAlive(false);
  idle.set(name, { ...decoder, stopWaiting: later(end, idleMilliseconds) });
}

/** The pieces of CSV. It takes `file` over, and throws the decoder's errors as they come. @internal */
export async function* decode(name: DecoderName, file: Piece[], signal: AbortSignal | undefined) {
  const decoder = await borrow(name, signal);
  const request = (file?: Piece[]) => {
    const reply = decoder.nextReply();
    decoder.worker.post(
      { kind: "decode", file },
      file?.map(({ buffer }) => buffer),
    );
    return reply;
  };
  let isAtRest = false;
  try {
    for (let reply = request(file); ; ) {
      const answer = await abortable(reply, signal);
      if (answer.kind === "broken")
        throw new Node2VecError("ENGINE_FAILED", `${name}.js stopped: ${answer.message}.`);
      const piece = (answer as { event: Decoded }).event;
      isAtRest = !piece || "error" in piece;
      if (!piece) return;
      if ("error" in piece) throw Object.assign(new Error(), piece.error);
      // The next piece is made while this one is parsed.
      reply = request();
      yield piece;
    }
  } finally {
    if (isAtRest && !idle.has(name)) giveBack(name, decoder);
    else decoder.worker.terminate();
  }
}
