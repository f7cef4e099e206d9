// Builds the package into dist/. package.json runs this as `prepack` for a tarball, and as `preprepare` for an
// install from git. `prepare` would do both, but npm warns of it to everyone who installs the tarball.
// With the argument "timed", the engine is that of bench/threads.ts.
import { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build, type OnResolveResult, type Plugin } from "esbuild";
import { root, runPackage } from "./process.js";
import { compile } from "./toolchain.js";

const engine = join(compile(process.argv[2] === "timed" ? "timed" : "wasm", "engine"), "bindings/engine");
const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });

/** Readers that only some files need, and that run as workers. The reader of XML is a module. */
const decoders = ["workbook", "parquet"];
const api = "bindings/ts/index.ts";
const inBrowsers = { "#platform": ["./bindings/ts/engine/platform-web.ts"] };
const inNode = { "#platform": ["./bindings/ts/engine/platform-node.ts"] };

function bundle(paths: Record<string, string[]>, options: BuildOptions): Promise<unknown> {
  return build({
    absWorkingDir: root,
    outdir: dist,
    bundle: true,
    format: "esm",
    target: "es2022",
    tsconfigRaw: { compilerOptions: { baseUrl: root, paths } },
    ...options,
  });
}

/** Resolves the import of the XML reader as `xml` says, and that of "#scripts/NAME" to the text of dist/NAME. */
function builtReaders(xml: OnResolveResult): Plugin {
  return {
    name: "readers",
    setup(build) {
      build.onResolve({ filter: /\/on-demand\/xml/ }, () => xml);
      build.onResolve({ filter: /^#scripts\// }, ({ path }) => ({
        path: basename(path),
        namespace: "script",
      }));
      build.onLoad({ filter: /./, namespace: "script" }, ({ path }) => ({
        contents: readFileSync(join(dist, path)),
        loader: "text",
      }));
    },
  };
}

// Emscripten's script is CommonJS, which its extension has to say inside this package.
copyFileSync(`${engine}.js`, `${engine}.cjs`);
await bundle({}, { entryPoints: ["bindings/ts/io/on-demand/xml.ts"], minify: true });
await bundle(
  {},
  {
    entryPoints: decoders.map((name) => `bindings/ts/io/on-demand/${name}.ts`),
    format: "iife",
    minify: true,
    // zip.js has an import() that is never called, for which Vite would add a line that breaks a classic script.
    supported: { "dynamic-import": false },
    external: ["node:worker_threads"],
    inject: ["bindings/ts/engine/worker-globals.ts"],
  },
);
await Promise.all([
  bundle(inBrowsers, { entryPoints: [api], minify: true }),
  bundle(inNode, {
    entryPoints: { node: api, cli: "bindings/ts/cli/main.ts" },
    platform: "node",
    splitting: true,
    plugins: [builtReaders({ path: "./xml.js", external: true })],
  }),
  // For hosts that cannot require() an ES module, such as Jest. Jest has no import() either, so the readers are inside.
  bundle(inNode, {
    entryPoints: { node: api },
    platform: "node",
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    inject: ["bindings/ts/engine/commonjs-globals.ts"],
    plugins: [builtReaders({ path: join(dist, "xml.js") })],
  }),
  bundle(
    { "#emscripten": [`${engine}.cjs`] },
    {
      entryPoints: ["bindings/ts/engine/worker.ts"],
      platform: "node",
      format: "iife",
      minify: true,
      inject: ["bindings/ts/engine/worker-globals.ts"],
    },
  ),
]);
// The one import() that is left loads an asset by its URL. Minifying drops the comments that say so to bundlers.
const script = join(dist, "index.js");
writeFileSync(
  script,
  readFileSync(script, "utf8").replace("import(", "import(/* @vite-ignore */ /* webpackIgnore: true */ "),
);
// Node needs the .cjs extension, and web servers give a script's media type to .js only.
copyFileSync(join(dist, "worker.js"), join(dist, "worker.cjs"));
copyFileSync(`${engine}.wasm`, join(dist, "engine.wasm"));
runPackage("tsc", ["-p", "bindings"]);
// TypeScript takes declarations for CommonJS or for ES modules by the nearest package.json.
cpSync(join(dist, "types"), join(dist, "commonjs-types"), { recursive: true });
writeFileSync(join(dist, "commonjs-types/package.json"), JSON.stringify({ type: "commonjs" }));
