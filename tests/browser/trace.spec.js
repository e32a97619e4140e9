import { gzipSync } from "node:zlib";
import { clock, expect, notice, open, press, settled, test } from "./helpers.js";
import { choose, jobsTable, openCluster, openMoment, progress } from "./trace.js";

test("a gzipped trace runs with progress, can be cancelled, and opens at any moment", async ({ page }) => {
  await open(page);
  await openCluster(page, 20);

  // The second time, the same file gives the same text as the one that was cancelled.
  const month = { "month.csv.gz": gzipSync(jobsTable({ jobs: 5000, seconds: 30 * 86_400, tasks: 80 })) };
  for (let time = 0; time < 2; time++) {
    await choose(page, month);
    await expect(progress(page)).toBeVisible();
    await press(page, "Cancel");
    await expect(notice(page)).toContainText("cancelled");
  }

  await choose(page, { "hours.csv.gz": gzipSync(jobsTable({ jobs: 1200, seconds: 7200, tasks: 2 })) });
  await expect(page.locator(".result")).toContainText("1,200 apps have finished", { timeout: 60_000 });
  await settled(page);
  await openMoment(page, 2000);
  await expect(clock(page)).toHaveText("100 min");
  await expect(page.locator(".result")).toContainText("job1000 starts");
});

test("a gzip that is cut short is refused", async ({ page }) => {
  await open(page);
  await choose(page, { "jobs.csv.gz": gzipSync(jobsTable({ jobs: 100, seconds: 100, tasks: 4 })).subarray(0, 200) });
  await expect(notice(page)).toContainText("cut short or damaged");
});
