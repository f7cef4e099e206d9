// A user's project: a temporary folder with the files of ../app and the package installed.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import * as checkout from "../../../dist/node.js";
import { root } from "../../../scripts/process.ts";
import { tour } from "../app/train.js";

const fixture = (name) => readFileSync(join(root, "tests/fixtures", name));

/** Files whose readers load on demand, in base64 with commas between. */
export const files = [
  fixture("field-files/repeated-edge-ids.graphml"),
  fixture("tables/titled.xlsx"),
  fixture("tables/zstd.parquet"),
  gzipSync("a b\n"),
]
  .map((file) => file.toString("base64"))
  .join();

/** What every consumer's tour must give. The vectors are those of the checkout in Node, bit for bit. */
export const toured = { ...(await tour(checkout, files)), threads: 2, edgeCounts: [2, 2, 3, 1] };
assert.ok(toured.digest, toured.message);
export const trained = { digest: toured.digest, threads: toured.threads };

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "node2vec-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** A folder that is removed when the process ends. Its name has a space, as users' folders do. */
export const temporaryFolder = () => mkdtempSync(join(scratch, "my app "));

/** For the programs that tests start: without the test runner's settings, telemetry or update checks. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(NODE_TEST_|npm_(package|lifecycle)_)/.test(name)),
  ),
  DO_NOT_TRACK: "1",
  DENO_NO_UPDATE_CHECK: "1",
  DENO_DIR: join(scratch, "deno"),
  NEXT_TELEMETRY_DISABLED: "1",
  npm_config_update_notifier: "false",
};

/** Runs a command to its end and resolves to its `stdout` and `stderr`. */
export async function run(cwd, command, args, timeout = 300_000) {
  try {
    return await promisify(execFile)(command, args, { cwd, env, timeout });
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

/**
 * Makes a project that depends on `source`, a tarball or a git URL, and returns its folder. `template` is a
 * folder of more files, whose package.json has the project's other dependencies.
 */
export async function install(source, { template, flags = [], timeout } = {}) {
  const project = temporaryFolder();
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  cpSync(new URL("../app", import.meta.url), project, { recursive: true });
  if (template) cpSync(template, project, { recursive: true });
  await run(project, "npm", ["install", "--no-audit", "--no-fund", ...flags, source], timeout);
  return project;
}

/** The outcome that a script prints. The process has to end by itself. */
export async function outcomeOf(project, args, runtime = process.execPath) {
  return JSON.parse((await run(project, runtime, args)).stdout);
}
