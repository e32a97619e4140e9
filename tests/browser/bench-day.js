// Plays a day of 20,000 apps in the page, from a gzipped table: first cancelled, then to its end, then opened at noon.
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { chromiumPath, serve } from "./browsers.js";
import { clock, notice, press, settled } from "./helpers.js";
import { choose, jobsTable, openCluster, openMoment, progress } from "./trace.js";

const NOON = 14_400;
const PATIENCE_MS = 900_000;

/**
 * @param {string} what
 * @param {() => Promise<unknown>} work
 */
async function time(what, work) {
  const start = performance.now();
  await work();
  console.log(`  ${what.padEnd(24)}${((performance.now() - start) / 1000).toFixed(1)} s`);
}

const day = { "day.csv.gz": gzipSync(jobsTable({ jobs: 20_000, seconds: 86_400, tasks: 80 })) };
const server = await serve();
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, serviceWorkers: "block" });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(server.url);
  await settled(page);
  await openCluster(page, 1000);
  console.log(`A day in Chromium ${browser.version()}, on the clock`);
  await choose(page, day);
  await time("reading the file", () => progress(page).waitFor());
  await time("Cancel", () => press(page, "Cancel"));
  await notice(page).getByText("cancelled").waitFor();
  await choose(page, day);
  await time("the whole day", async () => {
    await progress(page).waitFor();
    await page.locator(".yarnlab:not([data-busy])").waitFor();
  });
  await time("opening noon", () => openMoment(page, NOON));
  console.log(`  at ${await clock(page).textContent()}: ${await page.locator("[data-region=finding]").innerText()}`);
} finally {
  await browser.close();
  await server.stop();
}
