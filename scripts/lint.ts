// Checks formatting and runs the linters. With --write, formats the code instead.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root, run, runPackage } from "./process.js";
import { configure, toolchain } from "./toolchain.js";

const cpp = ["src", "bindings", "tests", "bench"].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.[ch]pp$/.test(name))
    .map((name) => join(folder, name)),
);

if (process.argv.includes("--write")) {
  run("clang-format", ["-i", ...cpp], toolchain());
  runPackage("biome", ["check", "--write"]);
} else {
  runPackage("biome", ["ci", "--error-on-warnings"]);
  run("clang-format", ["--dry-run", "--Werror", ...cpp], toolchain());
  run("run-clang-tidy", ["-quiet", "-p", configure("lint")], toolchain());
}
