// Builds the package into dist/.
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { root, runPackage } from "./process.js";
import { compile } from "./toolchain.js";

const engine = join(compile("wasm", "engine"), "bindings/engine");
const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });

/** The readers that only some files need. Each is a script of its own, which serves browsers and Node. */
const onDemand = ["xml", "workbook", "parquet"];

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

// Emscripten's script is CommonJS, which its extension has to say inside this package.
copyFileSync(`${engine}.js`, `${engine}.cjs`);
await Promise.all([
  bundle({}, { entryPoints: onDemand.map((name) => `bindings/ts/io/on-demand/${name}.ts`), minify: true }),
  bundle(
    { "#platform": ["./bindings/ts/engine/platform-web.ts"] },
    { entryPoints: ["bindings/ts/index.ts"], minify: true },
  ),
  bundle(
    { "#platform": ["./bindings/ts/engine/platform-node.ts"] },
    {
      entryPoints: { node: "bindings/ts/index.ts", cli: "bindings/ts/cli/main.ts" },
      platform: "node",
      splitting: true,
    },
  ),
  bundle(
    { "#emscripten": [`${engine}.cjs`] },
    { entryPoints: ["bindings/ts/engine/worker.ts"], platform: "node", format: "iife", minify: true },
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
