import { FAIR, MATRIX } from "./fixtures.js";
import {
  cell,
  editor,
  expect,
  figure,
  notice,
  openText,
  press,
  scenarioText,
  setText,
  settled,
  showFile,
  test,
} from "./helpers.js";

const error = (page) => page.locator(".status.is-error");

async function expectLastGoodResult(page, subject, value) {
  await expect(page.locator(".yarnlab")).toHaveAttribute("data-stale");
  await expect(figure(page, subject)).toHaveText(value);
}

test("each fault in the text gets its cause and place, and the text and last result stay", async ({ page }) => {
  await openText(page, MATRIX);
  for (const [text, place] of [
    [MATRIX.replace("10  10   0   0", "10  10   0"), /line 8, column \d+/],
    [MATRIX.replace("3   0   0   0", "5   0   0   0"), /line 12, column \d+/],
    [MATRIX.replace("60", "-6"), /line 7, column 12/],
    [MATRIX.replace("defaults: tests", "defaults: [tests"), /line [34], column \d+/],
    [MATRIX.replace("defaults", "defualts"), /defaults.*line 3, column 1/],
    [FAIR.replace("</queue>", "</queu>"), /fair-scheduler.xml, line 4, column \d+/],
    [`${MATRIX}until: ${"[".repeat(9000)}`, /limit of 200/],
  ]) {
    await setText(page, text);
    await expect(error(page)).toContainText(place);
    await expectLastGoodResult(page, "app.marked:appC", "10");
    expect(await scenarioText(page)).toBe(text);
    await expect(notice(page)).toHaveCount(0);
  }
  await setText(page, MATRIX);
  await expect(page.locator(".yarnlab")).not.toHaveAttribute("data-stale");
});

test("an unknown queue is named, with its place", async ({ page }) => {
  await openText(page, FAIR);
  await setText(page, `${MATRIX}conf:\n  yarn.scheduler.capacity.root.queueZ.disable_preemption: true\n`);
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(/root.queueZ.*line 14, column 3/);
});

test("a faulty cell is marked, and its error leads to it", async ({ page }) => {
  await openText(page, MATRIX);
  await cell(page, "Reserved of queueB").fill("-1");
  await expect(cell(page, "Reserved of queueB")).toHaveAttribute("aria-invalid", "true");
  await error(page).getByRole("button", { name: "Reserved of queueB" }).click();
  await expect(cell(page, "Reserved of queueB")).toBeFocused();
  await expectLastGoodResult(page, "app.marked:appC", "10");
});

test("an error in the XML is placed in the XML's own editor", async ({ page }) => {
  await openText(page, FAIR);
  await showFile(page, "fair-scheduler.xml");
  await editor(page).getByText("0.2").click();
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("ControlOrMeta+Home");
  await error(page)
    .getByRole("button", { name: /line [34],/ })
    .click();
  await expect(page.locator(".editor-xml .cm-activeLineGutter").last()).toHaveText(/[34]/);
  await expect(page.locator(".editor-xml .cm-lint-marker-error")).toHaveCount(1);
  await expectLastGoodResult(page, "app.containers:one", "3");
});

test("a panic replaces the worker, and says so", async ({ page }) => {
  await openText(page, MATRIX);
  // Saving the draft redraws the menu, and that reply must not be the one that panics.
  await expect(page.locator(".draft")).toBeAttached();
  await settled(page);
  // The worker's Go code panics when it cannot post a reply.
  await page.workers()[0].evaluate(() => {
    const post = postMessage;
    globalThis.postMessage = (message) => post(message.reply ? () => {} : message);
  });
  await setTextDirectly(page, MATRIX.replace("10  10", "16  16"));
  await expect(notice(page)).toContainText(/The engine stopped: panic.*restarted/);
  await expectLastGoodResult(page, "app.marked:appC", "10");
  await press(page, "Run again");
  await expect(figure(page, "queue.ideal:root.queueA")).toHaveText("16");
});

test("a runaway replaces the worker, and says so", async ({ page }) => {
  await page.clock.install();
  await openText(page, MATRIX);
  await page.workers()[0].evaluate(() => {
    globalThis.onmessage = () => {
      for (;;);
    };
  });
  await setTextDirectly(page, MATRIX.replace("10  10", "16  16"));
  await page.clock.fastForward(61_000);
  await expect(notice(page)).toContainText(/no sign of life.*restarted/);
  await press(page, "Run again");
  await expect(figure(page, "queue.ideal:root.queueA")).toHaveText("16");
});

test("a worker that outgrows the cap on memory is replaced", async ({ page }) => {
  await openText(page, MATRIX);
  // The next growth of its memory will seem to pass the cap.
  await page.workers()[0].evaluate(() => {
    Object.defineProperty(ArrayBuffer.prototype, "byteLength", { get: () => 2 ** 31 });
  });
  await setTextDirectly(page, `${MATRIX}# ${"x".repeat(3 << 20)}`);
  await expect(notice(page)).toContainText("MiB of memory");
  await expectLastGoodResult(page, "app.marked:appC", "10");
});

test("a long run shows its progress, and can be cancelled", async ({ page }) => {
  await openText(page, FAIR);
  const long = FAIR.replace("count: 1, memory: 8192", "count: 2000, memory: 8192")
    .replace("name: one,", "name: one, count: 2000,")
    .replace("count: 2, memory: 1024", "count: 100000, memory: 1024, duration: 1s")
    .replace("until: 5s", "until: 90000s");
  await setTextDirectly(page, long);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await press(page, "Cancel");
  await expect(notice(page)).toContainText("cancelled");
  await expectLastGoodResult(page, "app.containers:one", "3");
  expect(await scenarioText(page)).toBe(long);
});

/** One edit, as one message to the worker, with no wait for its outcome. */
const setTextDirectly = (page, text) =>
  page.locator("#scenario-text").evaluate((textarea, value) => {
    textarea.value = value;
    textarea.dispatchEvent(new Event("input", { bubbles: true }));
  }, text);
