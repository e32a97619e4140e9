import { clock, expect, expectAccessible, figure, open, press, setText, settled, test } from "./helpers.js";

const chart = (page, name) => page.locator(`.yl-chart.yl-${name}`);

test("a bar's parts are as long as its figures say", async ({ page }) => {
  await open(page, "borrowing");
  const row = chart(page, "queues").locator('[data-link="queue:root.queueB"]');
  const width = (part) => row.locator(`.yl-${part}`).evaluate((rect) => rect.getBBox().width);
  const megabyte = (await width("track")) / 100;
  expect((await width("used")) / megabyte).toBeCloseTo(30, 1);
  expect((await width("preemptable")) / megabyte).toBeCloseTo(22, 1);
  expect((await width("take")) / megabyte).toBeCloseTo(11, 1);
});

test("a bar moves between steps, unless motion is reduced", async ({ page }) => {
  await open(page, "borrowing");
  await page.evaluate(() => {
    window.moved = 0;
    document.addEventListener("transitionrun", (event) => {
      if (event.target.matches(".yl-bar rect")) window.moved++;
    });
  });
  const scrub = async (step) => {
    await page.locator("[data-region=stepper] input[type=range]").fill(step);
    await settled(page);
  };
  await scrub("15");
  await expect(figure(page, "queue.used:root.queueA")).toHaveText("50");
  expect(await page.evaluate(() => window.moved)).toBe(0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await scrub("0");
  await expect.poll(() => page.evaluate(() => window.moved)).toBeGreaterThan(0);
});

test("every chart has its table, and the timeline sets the time", async ({ page }) => {
  await open(page, "lone-user");
  for (const title of ["Queues", "Apps", "AM share", "Users"]) await press(page, `Table: ${title}`);
  await expect(chart(page, "users").getByRole("row", { name: /alice/ })).toContainText("22528");
  await expectAccessible(page);

  await open(page, "borrowing");
  await press(page, "Timeline");
  await chart(page, "timeline").locator('.yl-seek [data-value="5"]').click();
  await expect(clock(page)).toHaveText("15 s");
  await press(page, "Table: Over time");
  await expect(chart(page, "timeline").getByRole("row", { name: /^15 s/ })).toContainText("10 containers killed");
});

test("a queue's details name the ancestor that a flag comes from", async ({ page }) => {
  await open(page, "intra-queue-switch-fixed");
  await figure(page, "queue:root.batch.etl").click();
  await expect(chart(page, "details")).toContainText(/Intra-queue preemption\s*disabled\s*inherited from root\.batch/);
});

test("a thousand queues fold, and are searched", async ({ page }) => {
  const range = [...Array(10).keys()];
  const queues = (depth) =>
    depth ? range.map((i) => `<queue name="q${i}">${queues(depth - 1)}</queue>`).join("") : "";
  await open(page, "borrowing");
  await setText(
    page,
    `yarnlab: 1\nallocations: '<allocations>${queues(3)}</allocations>'\nnodes: [{memory: 8192}]\nuntil: 0s\n`,
  );
  const rows = chart(page, "queues").getByRole("rowheader");
  await expect(rows).toHaveCount(11);
  await press(page, "Children of root.q4");
  await expect(rows).toHaveCount(21);
  await page.getByRole("searchbox", { name: /Find a queue/ }).pressSequentially("q7.q2.q9");
  await expect(rows).toHaveText(["root", "q7", "q2", "q9"]);
  await expectAccessible(page);
});

test("the gallery is searched, and lays an issue's after over its before", async ({ page }) => {
  await open(page);
  await press(page, "Examples");
  await page.getByRole("button", { name: /gallery/i }).click();
  await expect(page.locator(".yl-card").first()).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("searchbox", { name: "Search the examples" }).fill("clustermaxamshare");
  await expect(page.locator(".yl-card")).toHaveCount(1);
  await expect(page.locator(".yl-card")).toContainText("in no Hadoop release");
  await page.getByRole("button", { name: /^Compare:/ }).click();
  await expect(chart(page, "am")).toContainText("holds index back");
  await expect(chart(page, "apps")).toContainText("was RUNNING");
});
