// Builds the fuzzer, and runs it on the parsers that are named, or on all. Flags go to libFuzzer.
// Each parser has a corpus that grows in build/fuzz, where a failing input stays too.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, root, run } from "../../scripts/process.js";
import { toolchain } from "../../scripts/toolchain.js";
import { seeds } from "./seeds.js";

const folder = join(root, "build/fuzz");
const args = process.argv.slice(2);
const named = args.filter((arg) => !arg.startsWith("-"));
// A plan shows its branches only to inputs of many rows.
// Weighing the corpus by entropy, and looking for leaks after each run as well as at the end, would cost a third.
const flags = [
  "-runs=200000",
  "-max_len=4096",
  "-entropic=0",
  "-detect_leaks=0",
  "-print_funcs=0",
  "-timeout=10",
  `-artifact_prefix=${folder}/`,
];

/** The text files of the fixtures, and of any folder of real files that FUZZ_FILES names. */
const files = ["edge-lists", "field-files", "open-cases"]
  .map((name) => join(root, "tests/fixtures", name))
  .concat(process.env.FUZZ_FILES?.split(":") ?? [])
  .flatMap((path) => readdirSync(path).map((name) => readFileSync(join(path, name)).subarray(0, 4000)))
  .filter((bytes) => !bytes.includes(0));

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
  for (const [at, bytes] of files.entries())
    writeFileSync(join(corpus, `file-${at}`), Buffer.concat([Buffer.alloc(3), bytes]));
  run(join(folder, "tests/reader_fuzz"), [corpus, ...flags, ...args.filter((arg) => arg.startsWith("-"))], {
    FUZZ_TARGET: target,
  });
}
