// Runs the test suites named on the command line, or all of them. The package must be built.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fail, root, run, runPackage } from "./process.js";
import { compile } from "./toolchain.js";

function nodeTests(folder: string): void {
  const files = readdirSync(join(root, folder)).filter((name) => name.endsWith(".test.js"));
  run(process.execPath, ["--test", "--test-concurrency=1", ...files.map((name) => join(folder, name))]);
}

const suites: Record<string, () => void> = {
  core: () => run(join(compile("address", "core_tests"), "tests/core_tests"), []),
  races: () => run(join(compile("thread", "core_tests"), "tests/core_tests"), ["[threads]"]),
  kernel: () => run(process.execPath, [join(compile("wasm", "kernel_test"), "tests/kernel/kernel_test.cjs")]),
  api: () => nodeTests("tests/api"),
  browser: () => runPackage("playwright", ["test", "--config", "tests/browser"]),
};

const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : Object.keys(suites)) {
  const suite =
    suites[name] ?? fail(`No suite is named ${name}. Choose from ${Object.keys(suites).join(", ")}.`);
  suite();
}
