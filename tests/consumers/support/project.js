// A user's project: a temporary folder with the files of ../app and the package installed.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import * as checkout from "../../../dist/node.js";
import { root } from "../../../scripts/process.ts";
import { train } from "../app/train.js";

/** What every consumer must compute, bit for bit. */
export const expected = await train(checkout);

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "node2vec-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** A folder that is removed when the process ends. Its name has a space, as users' folders do. */
export const temporaryFolder = () => mkdtempSync(join(scratch, "my app "));

/** Runs a command to its end and resolves to its output. The test runner's own settings stay behind. */
export async function run(cwd, command, args, timeout = 180_000) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(NODE_TEST_|npm_(package|lifecycle)_)/.test(name)),
  );
  try {
    return (await promisify(execFile)(command, args, { cwd, env, timeout })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Packs the checkout as `npm publish` would, and returns the tarball's path. */
export async function pack() {
  const folder = temporaryFolder();
  await run(root, "npm", ["pack", "--ignore-scripts", "--pack-destination", folder]);
  return join(folder, readdirSync(folder)[0]);
}

/** Makes a project that depends on `source`, a tarball or a git URL, and returns its folder. */
export async function install(source, timeout) {
  const project = temporaryFolder();
  cpSync(new URL("../app", import.meta.url), project, { recursive: true });
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  await run(project, "npm", ["install", "--no-audit", "--no-fund", source], timeout);
  return project;
}

/** The outcome that a script prints. The process has to end by itself. */
export async function outcomeOf(project, args, node = process.execPath) {
  return JSON.parse(await run(project, node, args));
}
