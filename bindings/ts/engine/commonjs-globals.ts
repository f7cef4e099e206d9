// The globals that the CommonJS build uses in place of the host's. scripts/build.ts injects them.
import { pathToFileURL } from "node:url";

const moduleUrl = pathToFileURL(__filename).href;

export { moduleUrl as "import.meta.url" };

/** Jest's jsdom environment hides these classes of Node's, or has lesser ones, but only inside its sandbox. */
const host: typeof globalThis = globalThis.navigator?.userAgent?.includes("jsdom")
  ? require("node:vm").runInThisContext("globalThis")
  : globalThis;
export const { Blob, MessageChannel, ReadableStream, Response, TextDecoder, TextEncoder } = host;
