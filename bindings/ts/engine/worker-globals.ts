// The `process` that the worker's script sees. scripts/build.ts injects it.

// Electron can give a Web Worker Node's globals, which would make the script start its threads as in Node.
const isElectronWebWorker = globalThis.process && Reflect.get(globalThis.process, "type") === "worker";
const nodeProcess = isElectronWebWorker ? undefined : globalThis.process;

export { nodeProcess as process, nodeProcess as "globalThis.process" };
