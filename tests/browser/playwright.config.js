import { defineConfig } from "@playwright/test";
import { chromiumPath, inRepository } from "./browsers.js";

export default defineConfig({
  globalSetup: "./setup.js",
  outputDir: inRepository("dist/test-results"),
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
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
