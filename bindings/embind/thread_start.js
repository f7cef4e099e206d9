// Appended to Emscripten's script, which the engine's threads run.
if (ENVIRONMENT_IS_PTHREAD) {
  // A new thread's stack and thread-local storage may lie in memory that was added since its worker last
  // ran, so it catches up before it touches them: see src/runtime/heap.hpp.
  PThread.tlsInitFunctions.unshift(() => _catch_up_with_heap());

  // Bun calls `onmessage` itself, and Emscripten forwards to it as in Node, which would run a thread twice.
  const handle = self.onmessage;
  let lastMessage;
  self.onmessage = (event) => {
    if (event.data === lastMessage) return;
    lastMessage = event.data;
    handle(event);
  };
}
