import { gzipSync } from "node:zlib";
import { clock, expect, notice, open, press, settled, test } from "./helpers.js";
import { choose, cluster, jobsTable, openMoment } from "./trace.js";

test("a gzipped trace runs with progress, can be cancelled, and opens at any moment", async ({ page }) => {
  await open(page);
  await choose(page, cluster(100));
  await expect(page.getByRole("list", { name: "Your files" })).toContainText("capacity-scheduler.xml");
  await settled(page);
  const progress = page.getByRole("progressbar", { name: "Progress of the run" });

  await choose(page, { "month.csv.gz": gzipSync(jobsTable({ jobs: 20_000, seconds: 30 * 86_400, tasks: 80 })) });
  await expect(progress).toBeVisible();
  await press(page, "Cancel");
  await expect(notice(page)).toContainText("cancelled");

  await choose(page, { "hours.csv.gz": gzipSync(jobsTable({ jobs: 1200, seconds: 7200, tasks: 4 })) });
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
