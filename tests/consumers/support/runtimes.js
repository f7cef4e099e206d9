// The programs that run the package outside browsers. `find` gives a path, and installs the program if need be.
import { join } from "node:path";
import { conda, condaPrefix } from "../../../scripts/conda.ts";

const fromCondaForge = (name, program, version) => ({
  name,
  skip: !conda && !process.env.CI && "micromamba is not installed",
  find: () => join(condaPrefix(program, [version]), "bin", program),
});

export const nodes = [
  { name: `Node ${process.versions.node}`, find: () => process.execPath },
  fromCondaForge("Node 26", "node", "nodejs=26"),
];
export const bun = fromCondaForge("Bun", "bun", "bun=1");
export const deno = fromCondaForge("Deno", "deno", "deno=2");
