import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { chromiumPath, inRepository } from "./browsers.js";

export default defineConfig({
  globalSetup: "./setup.js",
  outputDir: inRepository("dist/test-results"),
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // Playwright's own choice, half of the cores, leaves a small machine idle while its one test waits.
  workers: Math.max(2, Math.floor(availableParallelism() / 2)),
  grepInvert: process.env.YARNLAB_ON_DEMAND ? undefined : /@on-demand/,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: process.env.YARNLAB_URL,
    viewport: { width: 1360, height: 860 },
    actionTimeout: 20_000,
    reducedMotion: "reduce",
    // Only the tests of working offline want the whole site cached behind their back.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromiumPath() },
  },
});
