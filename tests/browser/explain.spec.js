import { MATRIX } from "./fixtures.js";
import {
  cell,
  click,
  clock,
  expect,
  expectAccessible,
  figure,
  open,
  openText,
  press,
  scenarioText,
  setText,
  test,
} from "./helpers.js";

const stuck = `yarnlab: 1
allocations: |
  <allocations>
    <queue name="etl">
      <maxAMShare>0.2</maxAMShare> <!-- a fifth -->
    </queue>
    <queue name="adhoc"/>
  </allocations>
nodes:
  - {count: 5, memory: 4096, vcores: 20}
apps:
  - {name: etl, count: 3, queue: etl, am: {memory: 1024, vcores: 1}}
  - {name: adhoc, queue: adhoc, tasks: [{count: 20, memory: 1024, vcores: 1}]}
until: 5s
`;

const matrix = `${MATRIX}until: 30s\n`;

const panel = (page) => page.locator(".tab-panel");

test("a run opens on its finding, which leads to the reason and its line", async ({ page }) => {
  await openText(page, stuck);
  await expect(page.locator("[data-finding=stuck]")).toHaveText(
    "Stuck: etl-3 never starts, held by the AM limit of root.etl.",
  );
  await press(page, "Text");
  await press(page, "Why?");
  await expect(panel(page).locator(".ex-lede")).toContainText("3072 MB, over the limit of 2049");
  await expect(panel(page).locator(".ex-sums").first()).toContainText("10240 × 0.2 = 2049");
  await expect(panel(page).locator("samp").first()).toContainText("exceeds maximum AM resource allowed");
  await expectAccessible(page);
  await click(panel(page).getByRole("button", { name: "edit", exact: true }).first());
  await expect(page.locator(".editor:visible .cm-activeLineGutter").last()).toHaveText("5");
});

test("a figure opens to its arithmetic, round by round", async ({ page }) => {
  await openText(page, matrix);
  await click(figure(page, "queue.ideal:root.queueA"));
  await expect(panel(page).locator(".ex-lede")).toContainText("root.queueA's ideal share is 10 MB");
  await expect(panel(page)).toContainText("In round 1 of the sharing");
});

test("on a laptop an open tab leaves the cluster, the queues and the scenario in sight", async ({ page }) => {
  await page.setViewportSize({ width: 1360, height: 768 });
  await open(page, "borrowing");
  await click(figure(page, "queue.toBePreempted:root.queueB"));
  for (const part of [
    panel(page).locator(".ex-lede"),
    figure(page, "queue:root"),
    page.getByRole("group", { name: "Containers on nodes, and requests by queue" }),
    cell(page, "Pending of queueA"),
  ]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  const [tab, source] = [await panel(page).boundingBox(), await page.locator(".source").boundingBox()];
  expect([tab.x, tab.width, tab.y > source.y + source.height]).toEqual([source.x, source.width, true]);
});

test("the phases walk a round, light the chart and go on to the next step", async ({ page }) => {
  await openText(page, matrix);
  await press(page, "Phases");
  await press(page, "Ideal shares");
  await expect(page.locator('[data-region=charts] .is-lit [data-subject^="queue.ideal"]').first()).toBeVisible();
  await press(page, "Next phase");
  await press(page, "Next phase");
  await expect(panel(page)).toContainText("The policy chooses 10 containers of appC");
  await expectAccessible(page);
  await press(page, "Kill");
  await click(page.locator("#next-phase"));
  await expect(clock(page)).toHaveText("3 s");
});

test("a pinned baseline lists what an edit changes", async ({ page }) => {
  await openText(page, stuck);
  await click(page.locator("#tab-compare"));
  await press(page, "Pin as baseline");
  await setText(page, stuck.replace("0.2", "0.5"));
  await expect(panel(page).locator(".ex-lede")).toContainText("etl-3 now starts at 0 s");
  await expect(panel(page).getByRole("row", { name: "etl-3 state" })).toContainText(/ACCEPTED\s*RUNNING/);
  await expectAccessible(page);
  await press(page, "Unpin");
  await expect(panel(page).getByRole("table")).toHaveCount(0);
});

test("one click compares with a patch switched, and Swap brings the text back", async ({ page }) => {
  const launchers = stuck.replace("0.2", "0");
  await openText(page, launchers);
  await click(page.locator("#tab-compare"));
  await press(page, "Compare with cluster-am-share on");
  await expect(panel(page).locator(".ex-lede")).toContainText("etl-1 now starts at 0 s");
  await press(page, "Swap");
  await expect(panel(page).locator(".ex-lede")).toContainText("etl-1 no longer starts");
  expect(await scenarioText(page)).toBe(launchers);
});

test("a sweep plots an outcome, and a column sets its value", async ({ page }) => {
  await openText(page, stuck);
  await click(page.locator("#tab-sweep"));
  await panel(page).getByLabel("Setting").selectOption("root.etl.maxAMShare");
  await press(page, "apps at once");
  const columns = panel(page).locator(".ex-column");
  await expect(columns.locator("text")).toHaveText(["1", "2", "3", ...Array(8).fill("4")]);
  await expectAccessible(page);
  await click(columns.nth(5));
  expect(await scenarioText(page)).toBe(stuck.replace("0.2", "0.5"));
  await expect(columns.nth(5)).toHaveAttribute("aria-pressed", "true");
});

test("a fix is found, applied in place and undone", async ({ page }) => {
  await openText(page, stuck);
  await press(page, "Find the fix");
  const first = panel(page).locator(".ex-fixes > li").first();
  await expect(first).toContainText("Raise root.etl.maxAMShare from 0.2 to 0.3");
  await expect(first).toContainText("etl-3 starts at 0 s; adhoc loses 1 container.");
  await expectAccessible(page);
  await click(first.getByRole("button", { name: /^Apply/ }));
  expect(await scenarioText(page)).toBe(stuck.replace("0.2", "0.3"));
  await expect(page.locator("[data-finding=settled]")).toBeVisible();
  await click(panel(page).getByRole("button", { name: "Undo" }));
  expect(await scenarioText(page)).toBe(stuck);
});

test("a long search shows its progress and can be cancelled", async ({ page }) => {
  await openText(
    page,
    `yarnlab: 1
allocations: <allocations><queue name="a"/><queue name="b"/></allocations>
nodes: [{count: 200, memory: 8192, vcores: 8}]
apps:
  - {name: giant, queue: a, am: {memory: 1024, vcores: 1}, tasks: [{count: 1000000, memory: 1024, vcores: 1, duration: 2s}]}
  - {name: other, count: 20, queue: b, tasks: [{count: 100000, memory: 1024, vcores: 1, duration: 3s}]}
until: 200s
`,
  );
  await click(page.locator("#tab-fix"));
  await panel(page)
    .getByRole("button", { name: /^giant/ })
    .click();
  await expect(panel(page).getByRole("progressbar")).toBeVisible();
  await click(panel(page).getByRole("button", { name: "Cancel" }));
  await expect(panel(page).getByRole("progressbar")).toHaveCount(0);
  await expect(panel(page)).toContainText("Choose an app");
});

test("comparing two releases names the change between them", async ({ page }) => {
  await openText(page, stuck);
  await click(page.locator("#tab-compare"));
  await press(page, "Compare with Hadoop 3.3.6");
  await expect(panel(page).getByRole("link", { name: "YARN-7769" })).toBeVisible();
  await expect(page.locator("#release")).toHaveValue("3.3.6");
  await expectAccessible(page);
});
