import { readFile } from "node:fs/promises";
import { click, clock, expect, expectAccessible, open, pageWidth, press, settled, test } from "./helpers.js";

/** @param {import("@playwright/test").Page} page */
const panel = (page) => page.locator(".tab-panel");

test("a figure of a day opens its apps, and an app opens Why", async ({ page }) => {
  await open(page, "working-day");
  await click(page.locator("#tab-statistics"));
  await expect(panel(page).locator(".ex-lede")).toContainText("66 of 66 apps started");
  await expectAccessible(page);
  await click(panel(page).getByRole("button", { name: "root.reports", exact: true }));
  await expect(panel(page).getByRole("img", { name: /^Memory over time in root.reports/ })).toBeVisible();
  await click(panel(page).getByRole("button", { name: /% AM limit/ }));
  await expectAccessible(page);
  await click(panel(page).getByRole("button", { name: "daily-20" }));
  await expect(clock(page)).toHaveText("7 h");
  await expect(panel(page)).toContainText("maximum-am-resource-percent");
});

test("statistics come out as CSV and JSON, and fit a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, "working-day");
  await click(page.locator("#tab-statistics"));
  expect(await pageWidth(page)).toBe(360);
  /** @param {string} name */
  const download = async (name) => {
    const button = panel(page).locator(".ex-actions").getByRole("button", { name });
    const [saved] = await Promise.all([page.waitForEvent("download"), button.click()]);
    return readFile(await saved.path(), "utf8");
  };
  expect(await download("CSV")).toContain("\ncluster,66,66,66,0,");
  expect(JSON.parse(await download("JSON")).apps).toHaveLength(66);
});

test("a sweep of the nodes finds the smallest cluster for a goal, and fits its panel", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await open(page, "working-day");
  await click(page.locator("#tab-sweep"));
  await panel(page).getByLabel("Setting").selectOption("nodes");
  await settled(page);
  await panel(page).getByLabel("Goal").fill("reports.waitMs.p95 < 50m");
  await press(page, "wait p95");
  await click(panel(page).getByRole("button", { name: "Sweep", exact: true }));
  await expect(panel(page).locator(".ex-lede")).toContainText("The smallest cluster found to meet the goal has");
  expect(await page.locator(".ex-plot").evaluate((plot) => plot.scrollWidth - plot.clientWidth)).toBe(0);
  await expectAccessible(page);
});
