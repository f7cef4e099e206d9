// npm run bench -- [section …] [--graphs FOLDER] [--runs N] [--slow-runs N]
import { mkdirSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { condaPrefix } from "../scripts/conda.js";
import { fail, root } from "../scripts/process.js";
import { benchAnalysis } from "./analysis.js";
import { benchFeatures, benchUpdate } from "./changes.js";
import { benchClusters } from "./clusters.js";
import type { Context } from "./context.js";
import { benchDemo } from "./demo.js";
import { benchLinks, benchLinkTimes } from "./links.js";
import { benchExtend, benchLiterature } from "./literature.js";
import { benchLargeMethods, benchMethods, benchWeights } from "./methods.js";
import { benchMillionNeighbors, benchNeighbors } from "./neighbors.js";
import { benchReader } from "./reader.js";
import { benchRoles } from "./roles.js";
import { benchCalls, benchCommands, benchMillion, benchStart } from "./scale.js";
import { benchSeeds } from "./seeds.js";
import { benchSteering } from "./steering.js";
import { benchThreads } from "./threads.js";
import { benchModes, benchPlanted, benchSettings, benchTraining } from "./training.js";
import { benchSteeredWalks, benchWalks } from "./walks.js";

const sections: Record<string, (context: Context) => Promise<void>> = {
  methods: benchMethods,
  "large-methods": benchLargeMethods,
  weights: benchWeights,
  training: benchTraining,
  planted: benchPlanted,
  settings: benchSettings,
  modes: benchModes,
  literature: benchLiterature,
  roles: benchRoles,
  extend: benchExtend,
  update: benchUpdate,
  features: benchFeatures,
  walks: benchWalks,
  "steered-walks": benchSteeredWalks,
  steering: benchSteering,
  start: benchStart,
  million: benchMillion,
  threads: benchThreads,
  reader: benchReader,
  analysis: benchAnalysis,
  seeds: benchSeeds,
  neighbors: benchNeighbors,
  "million-neighbors": benchMillionNeighbors,
  links: benchLinks,
  "link-times": benchLinkTimes,
  clusters: benchClusters,
  demo: benchDemo,
  calls: benchCalls,
  commands: benchCommands,
};

const { values, positionals } = parseArgs({
  options: {
    graphs: { type: "string" },
    runs: { type: "string", default: "5" },
    "slow-runs": { type: "string" },
  },
  allowPositionals: true,
});
const names = positionals.includes("all") ? Object.keys(sections) : positionals;
const chosen = (names.length > 0 ? names : ["methods"]).map(
  (name) => [name, sections[name] ?? fail(`Choose from: all, ${Object.keys(sections).join(", ")}.`)] as const,
);

const peers = ["python=3.11", "gensim=4.4.0", "scikit-learn", "numba", "pandas", "scipy", "ensmallen_graph"];
const context: Context = {
  python: join(condaPrefix("peers", peers), "bin/python"),
  folder: join(root, "build/bench"),
  runs: Number(values.runs) >= 1 ? Number(values.runs) : fail("--runs takes a number from 1."),
  slowRuns: Math.max(1, Number(values["slow-runs"] ?? values.runs)),
  graphs: values.graphs && resolve(process.env.INIT_CWD ?? "", values.graphs),
};
mkdirSync(context.folder, { recursive: true });
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}, ${context.runs} runs\n`);
for (const [name, section] of chosen) {
  console.log(`## ${name}\n`);
  await section(context);
}
