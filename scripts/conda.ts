import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fail, run, which } from "./process.js";

/** Holds the tools that the scripts install. It is outside the checkout, so that clones share it. */
export const cache =
  process.env.NODE2VEC_CACHE ??
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "node2vec-wasm");

export const conda = which("micromamba", "mamba", "conda") ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;

/** The folder of an environment with these conda-forge packages, which is installed on first use. */
export function condaPrefix(name: string, packages: string[]): string {
  const digest = createHash("sha256").update(packages.join(" ")).digest("hex").slice(0, 8);
  const prefix = join(cache, `${name}-${digest}`);
  const finished = join(prefix, ".installed");
  if (existsSync(finished)) return prefix;
  if (!conda) fail(`Install micromamba, mamba or conda, which is needed to fetch ${packages.join(", ")}.`);
  console.error(`Installing ${packages.join(", ")} in ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  run(conda, ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
  writeFileSync(finished, "");
  return prefix;
}
