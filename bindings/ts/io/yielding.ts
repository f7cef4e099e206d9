/**
 * Keeps long work on the caller's thread from freezing it. Await the returned function often: now and
 * then it lets other tasks run, and it throws once the signal has aborted.
 * @internal
 */
export function yielder(signal: AbortSignal | undefined): () => Promise<void> {
  let due = performance.now() + 30;
  return async () => {
    if (performance.now() > due) {
      // A timer would be held back for a second in a hidden tab.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(0);
      });
      port1.close();
      due = performance.now() + 30;
    }
    signal?.throwIfAborted();
  };
}
