import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build as esbuild } from "esbuild";
import { build as viteBuild } from "vite";
import { root } from "../../scripts/process.ts";
import { files, install, outcomeOf, pack, run, temporaryFolder, toured, trained } from "./support/project.js";
import { recipe } from "./support/recipes.js";
import { bun, deno, nodes } from "./support/runtimes.js";

const tarball = await pack();
const project = await install(tarball);
const tool = (name) => fileURLToPath(new URL(`node_modules/.bin/${name}`, import.meta.url));

const required = `import("./train.js").then(({ tour }) => tour(require("node2vec-wasm"), process.argv[1]))
  .then((outcome) => console.log(JSON.stringify(outcome)))`;

async function assertUnavailable(outcome, cause) {
  const { code, message } = await outcome;
  assert.match(message ?? "no error", cause);
  assert.equal(code, "ENGINE_UNAVAILABLE");
}

test("publint finds no fault", () => run(project, tool("publint"), ["run", tarball, "--strict"]));

test("Are the Types Wrong finds no fault", () =>
  run(project, tool("attw"), [tarball, "--entrypoints", ".", "--no-definitely-typed"]));

test("the types check in a strict project", async () => {
  const source = `import { node2vec } from "node2vec-wasm";
    export const vector: Float32Array = (await node2vec([["a", "b"]], { p: 2 })).vector("a");
    // @ts-expect-error
    await node2vec("a b", { walk_length: 3 });`;
  writeFileSync(join(project, "typed.ts"), source);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.ts"];
  await run(project, join(root, "node_modules/.bin/tsc"), flags);
});

test("the package has no script that npm would run, or warn of, as it installs", async () => {
  const { scripts } = JSON.parse(readFileSync(join(project, "node_modules/node2vec-wasm/package.json")));
  assert.deepEqual(
    ["preinstall", "install", "postinstall", "prepare"].filter((name) => name in scripts),
    [],
  );
  const { stderr } = await run(temporaryFolder(), "npm", ["install", "--prefix=.", "--no-audit", tarball]);
  assert.doesNotMatch(stderr, /script/);
});

for (const { name, skip, find } of [...nodes, bun]) {
  test(`${name} trains, reads every format, and then exits by itself`, { skip }, async () => {
    assert.deepEqual(await outcomeOf(project, ["tour.js", files], find()), toured);
  });
}

test("Deno does the same, with the permission in the docs", { skip: deno.skip }, async () => {
  const [, ...args] = recipe("Deno").trim().replace("main.js", "tour.js").split(" ");
  assert.deepEqual(await outcomeOf(project, [...args, files], deno.find()), toured);
});

test("Deno without that permission is told of it", { skip: deno.skip }, () =>
  assertUnavailable(outcomeOf(project, ["run", "--no-prompt", "node.js"], deno.find()), /--allow-read/),
);

for (const { name, skip, find } of nodes) {
  test(`${name} loads the package with require()`, { skip }, async () => {
    assert.deepEqual(await outcomeOf(project, ["-e", required, files], find()), toured);
  });

  test(`${name} trains inside a worker_threads worker`, { skip }, async () => {
    const script = 'new (require("node:worker_threads").Worker)("./node.js")';
    assert.deepEqual(await outcomeOf(project, ["-e", script], find()), trained);
  });

  test(`${name} reads a gzip file of several members`, { skip }, async () => {
    const script = `const members = ["a b\\n", "b c\\n"].map((line) => require("node:zlib").gzipSync(line));
      import("node2vec-wasm").then(({ readGraph }) => readGraph(Buffer.concat(members)))
        .then(({ ids }) => console.log(JSON.stringify(ids)))`;
    assert.deepEqual(await outcomeOf(project, ["-e", script], find()), ["a", "b", "c"]);
  });
}

// This release of Bun has the JavaScriptCore of Safari 26.2's time, in which other threads miss a growth of
// the memory: see src/runtime/heap.hpp. Do not upgrade it.
const oldBun = fileURLToPath(new URL("node_modules/@oven/bun-linux-x64/bin/bun", import.meta.url));

test("memory grows under threads in a JavaScriptCore with Safari 26.2's fault", {
  skip: !existsSync(oldBun),
}, async () => {
  const inNode = await outcomeOf(project, ["growth.js"]);
  // Without fast memory, JavaScriptCore checks bounds in code, as it does when it is short of addresses.
  for (const fast of [1, 0]) {
    const args = [`BUN_JSC_useWasmFastMemory=${fast}`, oldBun, "growth.js"];
    assert.equal(await outcomeOf(project, args, "env"), inNode);
  }
});

const requiresModules = { skip: !process.features.require_module };

test(
  "require() and import share one copy of the package, so that each takes the other's objects",
  requiresModules,
  async () => {
    const script = `import("node2vec-wasm").then(({ Graph }) => console.log(Graph.prototype === require("node2vec-wasm").Graph.prototype))`;
    assert.equal(await outcomeOf(project, ["-e", script]), true);
  },
);

test("a Node that cannot require() an ES module gets the CommonJS build", requiresModules, async () => {
  assert.deepEqual(
    await outcomeOf(project, ["--no-experimental-require-module", "-e", required, files]),
    toured,
  );
});

test("npx runs the command line", async () => {
  writeFileSync(join(project, "edges.csv"), "source,target\na,b\nb,c\nc,a\n");
  const args = ["embed", "edges.csv", "--output", "vectors.txt", "--dimensions", "4"];
  await run(project, "npx", ["--offline", "node2vec-wasm", ...args]);
  assert.match(readFileSync(join(project, "vectors.txt"), "utf8"), /^3 4\n([abc]( \S+){4}\n){3}$/);
});

test("importing either build during server-side rendering starts and defines nothing", async () => {
  const script = `let workers = 0;
    process.on("worker", () => workers++);
    const before = new Set(Reflect.ownKeys(globalThis));
    await import("node2vec-wasm");
    await import("./node_modules/node2vec-wasm/dist/index.js");
    const globals = Object.getOwnPropertyNames(globalThis).filter((name) => !before.has(name));
    process.on("exit", () => console.log(JSON.stringify({ workers, globals })));`;
  const effects = await outcomeOf(project, ["--input-type=module", "-e", script]);
  assert.deepEqual(effects, { workers: 0, globals: [] });
});

test("Vite's server-side build trains", async () => {
  await viteBuild({ root: project, logLevel: "error", build: { ssr: "node.js", outDir: "server" } });
  assert.deepEqual(await outcomeOf(project, ["server/node.js"]), trained);
});

test("a server bundle holds the readers, and works once it is told the assets' paths", async () => {
  const folder = join(temporaryFolder(), "100% #1");
  const contents = `import * as api from "node2vec-wasm";
    import { tour } from "./train.js";
    if (process.argv[3]) api.configure({ workerUrl: "lib/worker.cjs", wasmUrl: "lib/engine.wasm" });
    tour(api, process.argv[2]).then((outcome) => console.log(JSON.stringify(outcome)));`;
  const settings = { bundle: true, platform: "node", outfile: join(folder, "main.cjs"), logLevel: "error" };
  await esbuild({ ...settings, stdin: { contents, resolveDir: project } });
  for (const name of ["worker.cjs", "engine.wasm"]) {
    cpSync(join(project, "node_modules/node2vec-wasm/dist", name), join(folder, "lib", name));
  }
  await assertUnavailable(outcomeOf(folder, ["main.cjs", files]), /configure\(/);
  assert.deepEqual(await outcomeOf(folder, ["main.cjs", files, "configured"]), toured);
});

for (const name of ["engine.wasm", "worker.cjs"]) {
  for (const [fault, spoil] of Object.entries({
    missing: rmSync,
    empty: (path) => writeFileSync(path, ""),
  })) {
    test(`${name} is named as the cause when it is ${fault}`, async () => {
      const spoiled = temporaryFolder();
      cpSync(project, spoiled, { recursive: true });
      spoil(join(spoiled, "node_modules/node2vec-wasm/dist", name));
      await assertUnavailable(outcomeOf(spoiled, ["node.js"]), new RegExp(name));
    });
  }
}

test("a process that may not start workers is told so", () => {
  const known = process.allowedNodeEnvironmentFlags.has("--permission");
  const flags = [known ? "--permission" : "--experimental-permission", "--allow-fs-read=*"];
  return assertUnavailable(outcomeOf(project, [...flags, "node.js"]), /no worker.*restricted/);
});

test("an engine without WebAssembly is named as the cause", () =>
  assertUnavailable(outcomeOf(project, ["--jitless", "node.js"]), /lacks WebAssembly/));

// On x86, V8 offers SIMD only with SSE4.1.
test("an engine without SIMD is named as the cause", { skip: process.arch !== "x64" }, () =>
  assertUnavailable(outcomeOf(project, ["--no-enable-sse4-1", "node.js"]), /lacks WebAssembly SIMD/),
);
