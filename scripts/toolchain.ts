import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join } from "node:path";
import { conda, condaPrefix } from "./conda.js";
import { fail, root, run, which } from "./process.js";

const missingToolchain = `Building node2vec-wasm needs a C++ to WebAssembly toolchain. Install one of these:
  - micromamba, mamba or conda (https://mamba.readthedocs.io); everything else is then fetched for you;
  - emsdk with Emscripten 4.0.9 (https://emscripten.org), activated in this shell, and CMake 3.24 or later.`;

/** The environment in which CMake, Emscripten and the clang tools are found. */
export function toolchain(): NodeJS.ProcessEnv {
  if (!conda) return which("emcmake") && which("cmake") ? {} : fail(missingToolchain);
  const prefix = condaPrefix("toolchain", [
    "emscripten=4.0.9",
    "eigen=5.0.1",
    "catch2=3.16.0",
    "fast_float=8.1.0",
    "unordered_dense=4.8.1",
    "clang-tools=21",
    "cmake",
    "ninja",
  ]);
  return {
    PATH: join(prefix, "bin") + delimiter + process.env.PATH,
    CMAKE_PREFIX_PATH: prefix,
    CMAKE_GENERATOR: "Ninja",
    CXX: join(prefix, "bin/clang++"),
    // Emscripten's package pins a Binaryen that is too old for an -O3 link.
    EM_BINARYEN_ROOT: condaPrefix("binaryen", ["binaryen=121"]),
  };
}

/** The command that configures each kind of build. */
const configurations = {
  wasm: ["emcmake", "cmake", "-DCMAKE_BUILD_TYPE=Release"],
  timed: ["emcmake", "cmake", "-DCMAKE_BUILD_TYPE=Release", "-DTIMED_TEAM=ON"],
  native: ["cmake"],
  // For clang-tidy, which checks each file by itself, and so also finds any missing include.
  lint: ["cmake", "-DSEPARATE_FILES=ON"],
  address: ["cmake", "-DSANITIZERS=address,undefined"],
  thread: ["cmake", "-DSANITIZERS=thread"],
} as const;

export type Configuration = keyof typeof configurations;

/** Configures `build/<name>` unless that is done, and returns the folder. */
export function configure(name: Configuration): string {
  const folder = join(root, "build", name);
  const [command, ...args] = configurations[name];
  if (!existsSync(join(folder, "compile_commands.json"))) {
    run(command, [...args, "-S", root, "-B", folder], toolchain());
  }
  return folder;
}

/** Brings a CMake target up to date, and returns its build folder. */
export function compile(name: Configuration, target: string): string {
  const folder = configure(name);
  run("cmake", ["--build", folder, "--target", target, "-j", `${availableParallelism()}`], toolchain());
  return folder;
}
