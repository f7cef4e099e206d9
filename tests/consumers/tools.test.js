// Next.js, Jest and Vitest, in a copy of the project in ./tools.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { build as esbuild } from "esbuild";
import { chromium, skipWithout, visitOnce } from "./support/browsers.js";
import { env, files, install, pack, run, toured } from "./support/project.js";
import { recipe, saveRecipe } from "./support/recipes.js";
import { nodes } from "./support/runtimes.js";

const project = await install(await pack(), {
  template: new URL("tools", import.meta.url),
  flags: ["--include=dev", "--ignore-scripts", "--prefer-offline"],
});
writeFileSync(join(project, "expected.json"), JSON.stringify({ files, toured }));
await esbuild({
  absWorkingDir: project,
  entryPoints: ["train.js"],
  outfile: "train.cjs",
  format: "cjs",
  platform: "node",
});

/** Gives the project one recipe's configuration, for the length of a test. */
function configureWith(t, heading) {
  const path = saveRecipe(heading, project);
  t.after(() => rmSync(path));
}

const jest = "node_modules/jest/bin/jest.js";
const vitest = "node_modules/vitest/vitest.mjs";

for (const environment of ["node", "jsdom"]) {
  for (const { name, skip, find } of nodes) {
    test(`Jest's ${environment} environment needs no configuration, in ${name}`, { skip }, () =>
      run(project, find(), [jest, "--no-cache", `--env=${environment}`, "required"]),
    );
  }

  test(`Vitest's ${environment} environment needs no configuration`, () =>
    run(project, process.execPath, [vitest, "run", "--globals", `--environment=${environment}`, "imported"]));
}

const jestWithModules = ["--experimental-vm-modules", jest, "--no-cache", "imported"];

test("Jest with ES modules needs no configuration", () => run(project, process.execPath, jestWithModules));

test("Jest with ES modules and jsdom works with the recipe", (t) => {
  assert.match(recipe("Jest and Vitest"), /testEnvironment: "jsdom"/);
  configureWith(t, "Jest and Vitest");
  return run(project, process.execPath, jestWithModules);
});

const next = ["--require=./offline.cjs", "node_modules/next/dist/bin/next"];

/** Runs `next start` or `next dev` for the length of a test, and resolves to its URL. */
async function nextServer(t, command) {
  const args = [...next, command, "--hostname=127.0.0.1", "--port=0"];
  // A process group of its own lets the end of the test reach the server's children too.
  const server = spawn(process.execPath, args, {
    cwd: project,
    env,
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(server, "close");
  t.after(() => {
    if (server.exitCode === null) process.kill(-server.pid, "SIGKILL");
    return closed;
  });
  return new Promise((resolve, reject) => {
    createInterface(server.stdout).on("line", (line) => {
      const url = line.match(/http:\/\/127\.0\.0\.1:\d+/);
      if (url) resolve(`${url}/`);
    });
    closed.then(() => reject(new Error(`next ${command} ended before it served`)));
  });
}

/** Fails on a warning too, since users would see it on every build. */
async function nextBuild(...flags) {
  const { stdout, stderr } = await run(project, process.execPath, [...next, "build", ...flags]);
  assert.doesNotMatch(stdout + stderr, /warning/i);
}

async function assertNextWorks(t, url, pageThreads) {
  await t.test("in a route handler", async () => {
    const response = await fetch(`${url}tour`, { method: "POST", body: files });
    assert.deepEqual(await response.json(), toured);
  });
  await t.test(
    `in a client component, with threads: ${pageThreads}`,
    { skip: skipWithout(chromium) },
    async () => {
      assert.deepEqual(await visitOnce(chromium, url, { files }), { ...toured, threads: pageThreads });
    },
  );
}

test("a Next.js build needs no configuration", async (t) => {
  await nextBuild();
  await assertNextWorks(t, await nextServer(t, "start"), 1);
});

test("Next.js's development server works, and the recipe gives its pages threads", async (t) => {
  configureWith(t, "Next.js");
  await assertNextWorks(t, await nextServer(t, "dev"), 2);
});

test("a Next.js build by webpack works with the recipe", async (t) => {
  configureWith(t, "Next.js with webpack");
  await nextBuild("--webpack");
  await assertNextWorks(t, await nextServer(t, "start"), 1);
});
