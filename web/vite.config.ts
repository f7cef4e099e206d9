import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig, type Plugin } from "vite";
import { isolationHeaders } from "../scripts/serve.js";

/** A service worker controls only its own folder, so this one stands beside index.html. */
const isolationWorker: Plugin = {
  name: "isolation-worker",
  generateBundle() {
    const path = createRequire(import.meta.url).resolve("coi-serviceworker/coi-serviceworker.min.js");
    this.emitFile({ type: "asset", fileName: "coi-serviceworker.js", source: readFileSync(path) });
  },
};

export default defineConfig({
  base: "./",
  plugins: [isolationWorker],
  // One script, because nothing may load later.
  build: {
    rolldownOptions: { output: { codeSplitting: false } },
    chunkSizeWarningLimit: 1500,
    license: { fileName: "licenses.txt" },
  },
  preview: { headers: isolationHeaders },
});
