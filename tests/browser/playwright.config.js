import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "../../scripts/chromium.js";

export default defineConfig({
  outputDir: "../../test-results",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  use: { launchOptions: chromiumOptions },
});
