import { click, expect, expectAccessible, open, openText, pageWidth, press, settled, test } from "./helpers.js";

const cluster = (page) => page.locator(".yl-chart.yl-cluster");
const tiles = (page, state) => cluster(page).locator(`.yl-tile.is-${state}`);
const frame = (page, node) => cluster(page).locator(`[data-subject="node:${node}"] .yl-frame`);
const why = (page) => page.locator("#tab-panel-why");

async function goTo(page, step) {
  await page.locator("[data-region=stepper] input[type=range]").fill(String(step));
  await settled(page);
}

/** Where each shape is drawn, sorted. */
const places = (shapes) =>
  shapes.evaluateAll((all) => all.map((s) => `${s.getAttribute("x")} ${s.getAttribute("y")}`).sort());

/** The step of the first event of a kind. */
const stepOf = async (page, kind) =>
  Number(await page.locator(`.yl-marks .is-${kind}`).first().getAttribute("data-value"));

const fairCluster = (nodes, apps) => `yarnlab: 1
allocations: <allocations><queue name="etl"/></allocations>
nodes: [${nodes}]
apps: [${apps}]
until: 10s
`;

test("a container is placed, marked with a countdown and killed, and its room passes on", async ({ page }) => {
  await open(page, "fair-preemption");
  const [markStep, killStep] = [await stepOf(page, "mark"), await stepOf(page, "kill")];
  await goTo(page, 0);
  expect(await tiles(page, "live").count()).toBeLessThan(12);
  await goTo(page, markStep - 1);
  await expect(tiles(page, "live")).toHaveCount(12);
  await expect(tiles(page, "waiting")).toHaveCount(6);

  await goTo(page, markStep);
  await expect(tiles(page, "marked")).toHaveCount(3);
  await expect(cluster(page).getByText("B · 15 s left")).toHaveCount(3);
  const room = await places(tiles(page, "marked"));
  await goTo(page, markStep + 10);
  await expect(cluster(page).getByText("B · 5 s left")).toHaveCount(3);
  await expectAccessible(page);

  await goTo(page, killStep);
  expect(await places(tiles(page, "killed"))).toEqual(room);
  await goTo(page, killStep + 1);
  expect(await places(cluster(page).locator('.is-live[data-link="queue:root.adhoc"]'))).toEqual(room);
});

test("a request travels from its line to its node, unless motion is reduced", async ({ page }) => {
  await open(page, "borrowing");
  const travellers = async () => {
    await goTo(page, 5);
    await cluster(page).evaluate((chart) => {
      for (const animation of chart.getAnimations({ subtree: true })) animation.finish();
      const waited = new Set(chart.querySelectorAll(".is-waiting"));
      window.travelled = new Set();
      chart.ontransitionrun = ({ target, propertyName }) => {
        if (propertyName === "x" && waited.has(target) && target.matches(".is-live")) window.travelled.add(target);
      };
    });
    await goTo(page, 6);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    return page.evaluate(() => window.travelled.size);
  };
  expect(await travellers()).toBe(0);
  expect(await cluster(page).evaluate((chart) => chart.getAnimations({ subtree: true }).length)).toBe(0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  expect(await travellers()).toBeGreaterThanOrEqual(9);
});

test("a request that fits no node rises above the rim, and says why", async ({ page }) => {
  const apps =
    "{name: load, queue: etl, tasks: [{count: 3, memory: 6144}]}, " +
    "{name: join, queue: etl, submit: 3s, tasks: [{count: 1, memory: 3072}]}";
  await openText(page, fairCluster("{count: 3, memory: 8192, vcores: 8}", apps));
  await goTo(page, 8);
  await expect(cluster(page).getByText("3 GB fits no node")).toBeVisible();
  await expect(tiles(page, "reserved")).toHaveCount(1);
  const request = tiles(page, "misfit").last();
  expect((await request.boundingBox()).y).toBeLessThan((await frame(page, "node3").boundingBox()).y);
  await click(request);
  await expect(why(page)).toContainText("join finds no room for a container of");
});

test("containers, requests, queues and nodes each open Why", async ({ page }) => {
  await open(page, "fair-preemption");
  await goTo(page, 30);
  for (const [shape, answer] of [
    [tiles(page, "live").first(), /Container 1 of crunch holds .* on node/],
    [tiles(page, "marked").first(), /crunch gives up .* for query/],
    [tiles(page, "waiting").first(), /query .* room/],
    [cluster(page).locator('.yl-queue[data-subject="queue:root.adhoc"] text').first(), /root\.adhoc/],
  ]) {
    await click(shape);
    await expect(why(page)).toContainText(answer);
  }
  await cluster(page)
    .getByRole("link", { name: /^node2/ })
    .press("Enter");
  await expect(why(page)).toContainText(/node2 has .* in use/);
  await expect(page.locator('.yl-details [data-subject^="container:crunch/"]')).toHaveCount(4);
});

test("a thousand nodes are a heat map that opens a node", async ({ page }) => {
  const apps = "{name: load, queue: etl, tasks: [{count: 3000, memory: 2048}]}";
  await openText(page, fairCluster("{count: 1000, memory: 8192, vcores: 8}", apps));
  await goTo(page, 5);
  await expect(cluster(page).locator(".yl-heat rect")).toHaveCount(1000);
  await click(cluster(page).locator('.yl-heat [data-value="node777"]'));
  await expect(frame(page, "node777")).toBeVisible();
  await expect(tiles(page, "live")).toHaveCount(3);
  await expectAccessible(page);
  await page.getByRole("searchbox", { name: /Find a queue/ }).fill("node99");
  await expect(cluster(page).locator(".yl-frame")).toHaveCount(11);
  await press(page, "Table: Cluster");
  await expect(cluster(page).getByRole("row", { name: /node995/ })).toContainText("6144");
});

test("a matrix is one pool, which fits a phone and reads by its letters", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 720 });
  await open(page, "borrowing");
  await expect(cluster(page).locator(".yl-frame")).toHaveCount(1);
  await expect(cluster(page).locator(".yl-tile:is(.is-live, .is-marked)")).toHaveCount(50);
  await expect(cluster(page).locator(".yl-decor text:visible", { hasText: /^B$/ })).toHaveCount(21);
  expect(await pageWidth(page)).toBe(375);
  await expectAccessible(page);
});
