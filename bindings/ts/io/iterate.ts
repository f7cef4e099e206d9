// Iteration that an abort can end, even while the source has stalled.
import { abortable } from "../control.js";

/** Safari cannot iterate a stream, and no browser's iterator can be closed in the middle of a read. @internal */
export async function* drain(
  stream: ReadableStream,
  signal: AbortSignal | undefined,
): AsyncGenerator<unknown> {
  const reader = stream.getReader();
  try {
    for (;;) {
      const { done, value } = await abortable(reader.read(), signal);
      if (done) return;
      yield value;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** The items of `source`, until the signal aborts. @internal */
export async function* untilAborted<Item>(
  source: AsyncIterable<Item> | Iterable<Item>,
  signal: AbortSignal | undefined,
): AsyncGenerator<Item, void> {
  const iterator =
    Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  try {
    for (;;) {
      const step = await abortable(Promise.resolve(iterator.next()), signal);
      if (step.done) return;
      yield step.value;
    }
  } finally {
    // A stalled iterator answers `return` only after its pending `next`, so a Node stream is destroyed.
    Promise.resolve(iterator.return?.()).catch(() => {});
    if (signal?.aborted) (source as { destroy?(): void }).destroy?.();
  }
}

/** `first`, and then the rest of the iterator that it was taken from. @internal */
export async function* resume<Item>(
  first: IteratorResult<Item, void>,
  rest: AsyncGenerator<Item, void>,
): AsyncGenerator<Item, void> {
  try {
    if (!first.done) yield first.value;
    yield* rest;
  } finally {
    await rest.return();
  }
}
