// Plays a day of 20,000 apps in the page, from a gzipped table: first cancelled, then to its end, then opened at noon.
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { chromiumPath, serve } from "./browsers.js";
import { clock, notice, press, settled } from "./helpers.js";
import { choose, cluster, jobsTable, openMoment } from "./trace.js";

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
  const progress = page.getByRole("progressbar", { name: "Progress of the run" });
  await page.goto(server.url);
  await settled(page);
  await choose(page, cluster(1000));
  await page.getByRole("list", { name: "Your files" }).waitFor();
  console.log(`A day in Chromium ${browser.version()}, on the clock`);
  await choose(page, day);
  await time("to the first progress", () => progress.waitFor());
  await time("Cancel", () => press(page, "Cancel"));
  await notice(page).getByText("cancelled").waitFor();
  await choose(page, day);
  await time("the whole day", async () => {
    await progress.waitFor();
    await page.locator(".yarnlab:not([data-busy])").waitFor();
  });
  await time("opening noon", () => openMoment(page, NOON));
  console.log(`  the page shows ${await clock(page).textContent()}`);
} finally {
  await browser.close();
  await server.stop();
}
