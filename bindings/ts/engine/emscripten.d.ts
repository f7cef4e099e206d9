/** The script that Emscripten writes beside engine.wasm. */
declare module "#emscripten" {
  export interface Session {
    endLease(): void;
    delete(): void;
  }

  export interface Exports {
    Session: new () => Session;
    setMostPages(pages: number): void;
    PThread: {
      unusedWorkers: unknown[];
      allocateUnusedWorker(): void;
      terminateAllThreads(): void;
      loadWasmModuleToWorker(worker: unknown): Promise<unknown>;
    };
    /** The jobs that bindings/embind exposes. */
    [job: string]: unknown;
  }

  export default function createEngine(settings: {
    wasmMemory: WebAssembly.Memory;
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): void;
  }): Promise<Exports>;
}
