// Builds the fuzzer and runs it on a corpus that grows in build/fuzz. Arguments go to libFuzzer.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../../scripts/process.js";
import { toolchain } from "../../scripts/toolchain.js";

const folder = join(root, "build/fuzz");
const corpus = join(folder, "corpus");
const fixtures = join(root, "tests/fixtures/edge-lists");

run("cmake", ["-S", root, "-B", folder, "-DSANITIZERS=address,undefined"], toolchain());
run("cmake", ["--build", folder, "--target", "reader_fuzz"], toolchain());
mkdirSync(corpus, { recursive: true });
for (const name of readdirSync(fixtures)) {
  // Three zeros ask for the default options.
  writeFileSync(join(corpus, name), Buffer.concat([Buffer.alloc(3), readFileSync(join(fixtures, name))]));
}
const flags = ["-max_total_time=600", "-max_len=400", "-timeout=10", `-artifact_prefix=${folder}/`];
run(join(folder, "tests/reader_fuzz"), [corpus, ...flags, ...process.argv.slice(2)]);
