// Replaces Emscripten's count of the cores, os.cpus(), which ignores the share that a process is given and
// needs a permission in Deno.
addToLibrary({
  emscripten_num_logical_cores: () =>
    ENVIRONMENT_IS_NODE ? require("node:os").availableParallelism() : navigator.hardwareConcurrency,
});
