// Builds the package into dist/.
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { root, runPackage } from "./process.js";
import { compile } from "./toolchain.js";

const engine = join(compile("wasm", "engine"), "bindings/engine");
const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });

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
  bundle(
    { "#platform": ["./bindings/ts/engine/platform-web.ts"] },
    { entryPoints: ["bindings/ts/index.ts"], minifyWhitespace: true, minifySyntax: true },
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
// Node needs the .cjs extension, and web servers give a script's media type to .js only.
copyFileSync(join(dist, "worker.js"), join(dist, "worker.cjs"));
copyFileSync(`${engine}.wasm`, join(dist, "engine.wasm"));
runPackage("tsc", ["-p", "bindings"]);
