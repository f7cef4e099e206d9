// Stands in for the globals that Electron's Node integration gives a page, or a Web Worker.
globalThis.global = globalThis;
globalThis.process = { type: globalThis.document ? "renderer" : "worker", versions: { node: "22.0.0" } };
globalThis.require = (name) =>
  ({
    "fs/promises": { readFile: async (url) => (await fetch(url)).arrayBuffer() },
    os: { availableParallelism: () => navigator.hardwareConcurrency },
    timers: {
      setTimeout: (...args) => {
        const id = setTimeout(...args);
        return { unref: () => id };
      },
      clearTimeout: (id) => clearTimeout(id),
    },
    url: { pathToFileURL: (path) => new URL(path, location.href) },
    worker_threads: {
      isMainThread: true,
      parentPort: null,
      workerData: null,
      Worker: class {
        constructor() {
          throw new Error("The V8 platform used by this instance of Node does not support creating Workers");
        }
      },
    },
  })[name.replace("node:", "")];
