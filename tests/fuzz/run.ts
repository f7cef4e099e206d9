// Builds the fuzzer, and runs it on the parsers that are named, or on all. Flags go to libFuzzer.
// Each parser has a corpus that grows in build/fuzz, where a failing input stays too.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, root, run } from "../../scripts/process.js";
import { toolchain } from "../../scripts/toolchain.js";
import { seeds } from "./seeds.js";

const folder = join(root, "build/fuzz");
const args = process.argv.slice(2);
const named = args.filter((arg) => !arg.startsWith("-"));
// Short inputs reach nearly every branch, and make a million runs cheap.
// Weighing the corpus by entropy, and looking for leaks after each run as well as at the end, would cost a third.
const flags = [
  "-runs=1000000",
  "-max_len=64",
  "-entropic=0",
  "-detect_leaks=0",
  "-print_funcs=0",
  "-timeout=10",
  `-artifact_prefix=${folder}/`,
];

run(
  "cmake",
  ["-S", root, "-B", folder, `-DSANITIZERS=${process.env.SANITIZERS ?? "address,undefined"}`],
  toolchain(),
);
run("cmake", ["--build", folder, "--target", "reader_fuzz"], toolchain());
for (const target of named.length > 0 ? named : Object.keys(seeds)) {
  const texts =
    seeds[target] ?? fail(`No parser is named ${target}. Choose from ${Object.keys(seeds).join(", ")}.`);
  const corpus = join(folder, "corpus", target);
  mkdirSync(corpus, { recursive: true });
  // Three zeros ask for the default options.
  for (const [at, text] of texts.entries()) writeFileSync(join(corpus, `seed-${at}`), `\0\0\0${text}`);
  run(join(folder, "tests/reader_fuzz"), [corpus, ...flags, ...args.filter((arg) => arg.startsWith("-"))], {
    FUZZ_TARGET: target,
  });
}
