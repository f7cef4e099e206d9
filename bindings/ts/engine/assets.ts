import { defaultAssets, importXmlReader, loadBytes, resolveUrl } from "#platform";
import { messageOf, Node2VecError } from "../errors.js";
import { parseOptions, type RulesFor, rule } from "../options.js";
import { isBuiltIn } from "../values.js";

/** Where the package's assets are served. They default to the files beside its script. */
export interface AssetOptions {
  /** A copy of `node2vec-wasm/worker.js`. In Node, a path or `file:` URL whose name ends in `.cjs`. */
  workerUrl?: string | URL;
  /** A copy of `node2vec-wasm/engine.wasm`. */
  wasmUrl?: string | URL;
  /** In browsers, a copy of `node2vec-wasm/xml.js`. Default: beside the worker's script. */
  xmlUrl?: string | URL;
  /** Likewise, of `node2vec-wasm/workbook.js`. */
  workbookUrl?: string | URL;
  /** Likewise, of `node2vec-wasm/parquet.js`. */
  parquetUrl?: string | URL;
}

const location = rule<string | URL>({
  help: "where an asset is served",
  expected: "a URL or a string",
  accepts: (value) => typeof value === "string" || isBuiltIn(value, "URL"),
});
const assetRules = {
  workerUrl: location,
  wasmUrl: location,
  xmlUrl: location,
  workbookUrl: location,
  parquetUrl: location,
} satisfies RulesFor<AssetOptions>;

let configured: AssetOptions = {};
let compiled: Promise<WebAssembly.Module> | undefined;

/** Needed only when the assets are not beside the package's script. Call it before anything else. */
export function configure(options: AssetOptions): void {
  configured = parseOptions(options, assetRules);
  compiled = undefined;
}

/** @internal */
export function assetUrl(name: "workerUrl" | "wasmUrl"): URL {
  try {
    return resolveUrl(configured[name] ?? defaultAssets()[name]);
  } catch (error) {
    // A bundle that is not an ES module has no import.meta.url to find the assets by.
    const advice =
      "Call configure({ workerUrl, wasmUrl }) with the locations of the package's two assets, or on a server leave the package out of the bundle";
    throw unavailable(`${name} is unknown or invalid (${messageOf(error)}). ${advice}`, error);
  }
}

/** The readers that run as workers of their own. @internal */
export type DecoderName = "workbook" | "parquet";
type ReaderName = DecoderName | "xml";

/** Where the user serves a reader that only some files need, if not beside the package's script. @internal */
export function configuredReaderUrl(name: ReaderName): URL | undefined {
  const url = configured[`${name}Url`];
  if (url) return resolveUrl(url);
  return configured.workerUrl ? new URL(`${name}.js`, assetUrl("workerUrl")) : undefined;
}

/** @internal */
export function missingReader(name: ReaderName, cause: unknown): Node2VecError {
  const message = `${name}.js did not load (${messageOf(cause)}). Serve that file of the package's dist folder beside worker.js.`;
  return new Node2VecError("ENGINE_UNAVAILABLE", message, { cause });
}

/** @internal */
export async function loadXmlReader(): Promise<typeof import("../io/on-demand/xml.js")> {
  try {
    return await importXmlReader(configuredReaderUrl("xml"));
  } catch (error) {
    throw missingReader("xml", error);
  }
}

/** The engine's code, compiled once for all workers. A failure is not remembered. @internal */
export function compiledModule(): Promise<WebAssembly.Module> {
  compiled ??= compile(assetUrl("wasmUrl")).catch((error) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

/** @internal */
export function unavailable(reason: string, cause?: unknown): Node2VecError {
  return new Node2VecError("ENGINE_UNAVAILABLE", `The engine could not start: ${reason}.`, { cause });
}

/** A module whose only content is the type of a function that returns a SIMD vector. */
const simdProbe = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

async function compile(url: URL): Promise<WebAssembly.Module> {
  if (!globalThis.WebAssembly?.validate(Uint8Array.from(simdProbe))) {
    throw unavailable("this JavaScript engine lacks WebAssembly SIMD, or has it turned off");
  }
  try {
    return await WebAssembly.compile(await loadBytes(url));
  } catch (error) {
    const advice =
      "Serve engine.wasm there or call configure({ wasmUrl }), and allow 'wasm-unsafe-eval' in any CSP";
    throw unavailable(`${url} did not load (${messageOf(error)}). ${advice}`, error);
  }
}
