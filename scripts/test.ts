// Runs the test suites named on the command line, or the usual ones. The package must be built.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fail, root, run, runPackage } from "./process.js";
import { compile } from "./toolchain.js";

function nodeTests(folder: string, ending: string, flags: string[] = []): void {
  const names = readdirSync(join(root, folder)).filter((name) => name.endsWith(ending));
  const files = names.map((name) => join(folder, name));
  run(process.execPath, [...flags, "--test", "--test-concurrency=1", "--test-reporter=spec", ...files]);
}

/** These tests have tools of their own, which the package's other users need not install. */
function consumerTests(ending: string): void {
  const folder = "tests/consumers";
  run("npm", ["install", "--prefix", folder, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  nodeTests(folder, ending, ["--import=tsx"]);
}

const suites: Record<string, () => void> = {
  core: () => run(join(compile("address", "core_tests"), "tests/core_tests"), []),
  races: () => run(join(compile("thread", "core_tests"), "tests/core_tests"), ["[threads]"]),
  kernel: () => run(process.execPath, [join(compile("wasm", "kernel_test"), "tests/kernel/kernel_test.cjs")]),
  api: () => nodeTests("tests/api", ".test.js"),
  browser: () => runPackage("playwright", ["test", "--config", "tests/browser"]),
  consumers: () => consumerTests(".test.js"),
  git: () => consumerTests("git-install.js"),
};
/** An install from git compiles the engine afresh, so it runs only when named. */
const usual = Object.keys(suites).filter((name) => name !== "git");

const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : usual) {
  const suite =
    suites[name] ?? fail(`No suite is named ${name}. Choose from ${Object.keys(suites).join(", ")}.`);
  suite();
}
