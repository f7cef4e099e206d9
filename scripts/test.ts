// Runs the test suites named on the command line, or the quick ones. The package must be built.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fail, root, run, runPackage } from "./process.js";
import { type Configuration, compile } from "./toolchain.js";

/** For tests that measure no memory and start no browser of their own. */
const sideBySide = Math.min(availableParallelism(), 4);

function coreTests(configuration: Configuration, filters: string[] = []): void {
  run(join(compile(configuration, "core_tests"), "tests/core_tests"), filters);
}

function nodeTests(folder: string, ending: string, concurrency: number, flags: string[] = []): void {
  const names = readdirSync(join(root, folder)).filter((name) => name.endsWith(ending));
  const files = names.map((name) => join(folder, name));
  const runner = ["--test", `--test-concurrency=${concurrency}`, "--test-reporter=spec"];
  run(process.execPath, [...flags, ...runner, ...files]);
}

/** `files` is a regular expression. */
function browserTests(files: string, workers: number): void {
  runPackage("playwright", ["test", "--config", "tests/browser", `--workers=${workers}`, files]);
}

/** These tests have tools of their own, which the package's other users need not install. */
function consumerTests(ending: string): void {
  const folder = "tests/consumers";
  run("npm", ["install", "--prefix", folder, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  nodeTests(folder, ending, 1, ["--import=tsx"]);
}

const suites: Record<string, () => void> = {
  core: () => coreTests("native", ["~[slow]"]),
  api: () => nodeTests("tests/api", ".test.js", sideBySide),
  demo: () => browserTests("/demo-[^/]*$", sideBySide),
  sanitizers: () => coreTests("address"),
  races: () => coreTests("thread", ["[threads]"]),
  kernel: () => run(process.execPath, [join(compile("wasm", "kernel_test"), "tests/kernel/kernel_test.cjs")]),
  slow: () => nodeTests("tests/slow", ".test.js", 1),
  browser: () => browserTests("/(?!demo-)[^/]*$", 1),
  consumers: () => consumerTests(".test.js"),
  git: () => consumerTests("git-install.js"),
};
/** A newcomer's first test run. `.ci/run` names the others. */
const quick = ["core", "api", "demo"];

const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : quick) {
  const suite =
    suites[name] ?? fail(`No suite is named ${name}. Choose from ${Object.keys(suites).join(", ")}.`);
  suite();
}
