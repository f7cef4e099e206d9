// Electron's renderer, imitated: these run in Chromium, with stand-ins for the globals of Node integration.
// Electron itself is not run, since neither Debian nor conda-forge has a current build of it.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, skipWithout, visitOnce } from "./support/browsers.js";
import { files, toured, trained } from "./support/project.js";
import { closeSites, host, plain, webpackBuild } from "./support/sites.js";

const skip = skipWithout(chromium);
/** Electron lets a page that comes from a file read other files. */
const renderer = {
  ...chromium,
  command: (...args) => [...chromium.command(...args), "--allow-file-access-from-files"],
};
const pageIn = (folder) => pathToFileURL(join(folder, "index.html")).href;

/** Makes a script begin with Node's globals, as it would in Electron. */
function integrateNode(folder, script) {
  const parts = [new URL("electron/globals.js", import.meta.url), join(folder, script)];
  writeFileSync(join(folder, script), parts.map((part) => readFileSync(part, "utf8")).join(""));
}

const required = plain({ files: ["node.cjs", "worker.cjs", "engine.wasm"] });
cpSync(new URL("electron/required.js", import.meta.url), join(required, "main.js"));
for (const script of ["main.js", "worker.cjs"]) integrateNode(required, script);

after(closeSites);

test("require() in a renderer uses a Web Worker", { skip }, async () => {
  assert.deepEqual(await visitOnce(renderer, pageIn(required), { files }), { ...toured, threads: 1 });
});

test("an isolated renderer has threads, though its workers have Node's globals too", { skip }, async () => {
  assert.deepEqual(await visitOnce(renderer, await host(required), { files }), toured);
});

test("webpack's build for a renderer trains, and loads the readers", { skip }, async () => {
  const folder = await webpackBuild("main.js", "electron-renderer");
  integrateNode(folder, "main.js");
  assert.deepEqual(await visitOnce(renderer, pageIn(folder)), { ...trained, threads: 1 });
  assert.deepEqual(await visitOnce(renderer, pageIn(folder), { files }), toured.edgeCounts);
});
