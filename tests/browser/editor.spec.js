import {
  clock,
  editor,
  expect,
  expectAccessible,
  open,
  press,
  scenarioText,
  setText,
  settled,
  test,
} from "./helpers.js";

const matrix = "yarnlab: 1\nqdata: |\n  9 9\n  9 9\n  5 5\n  0 0\n  0 0\n  1 1\n  -1 1\n  1 0\n";
const fair = 'yarnlab: 1\nallocations: |\n  <allocations>\n    <queue name="etl">\n      <weight>2</weight>\n';
const preemption = "yarn.resourcemanager.monitor.capacity.preemption.";

const help = (page) => page.locator(".cm-help");

/** Types at the end of the text, and takes the completion that comes first. */
async function complete(page, typed, label) {
  await page.keyboard.type(typed);
  await expect(
    page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]"),
  ).toHaveText(label);
  await page.locator(".cm-tooltip-autocomplete [aria-selected]").click();
}

test.beforeEach(({ page }) => open(page, "borrowing"));

test("it completes keys, properties and values, and says each default", async ({ page }) => {
  await setText(page, matrix);
  await complete(page, "con", "conf");
  await page.keyboard.insertText("\n  ");
  await page.keyboard.type("natural_term");
  await expect(help(page)).toContainText("Default: 0.2");
  await complete(page, "", `${preemption}natural_termination_factor`);
  await page.keyboard.insertText("1\n  ");
  await complete(
    page,
    "yarn.scheduler.capacity.root.queueA.disable_p",
    "yarn.scheduler.capacity.root.queueA.disable_preemption",
  );
  await complete(page, "t", "true");
  expect(await scenarioText(page)).toBe(
    `${matrix}conf: \n  ${preemption}natural_termination_factor: 1\n  yarn.scheduler.capacity.root.queueA.disable_preemption: true`,
  );
});

test("it knows where it is in lists and braces", async ({ page }) => {
  const apps = "apps:\n  - name: a\n    tasks:\n      - {count: 1, ";
  await setText(page, apps);
  await complete(page, "dur", "duration");
  await page.keyboard.insertText("3s}\n    ");
  await complete(page, "wai", "waitsFor");
  expect(await scenarioText(page)).toBe(`${apps}duration: 3s}\n    waitsFor: `);
});

test("XML inside the YAML is highlighted, explained and completed", async ({ page }) => {
  await setText(page, `${fair}      `);
  const colour = (word) =>
    editor(page)
      .getByText(word, { exact: true })
      .first()
      .evaluate((span) => getComputedStyle(span).color);
  expect(new Set([await colour("weight"), await colour("name"), await colour('"etl"')]).size).toBe(3);
  await complete(page, "<maxAM", "maxAMShare");
  await page.keyboard.type("0.4</maxAMShare>");
  expect(await scenarioText(page)).toMatch(/ <maxAMShare>0.4<\/maxAMShare>$/);
  await page.keyboard.press("End");
  await complete(page, "<schedulingPolicy>dr", "drf");
  await editor(page).getByText("weight", { exact: true }).first().hover();
  await expect(help(page)).toContainText("Default: 1");
});

test("a property under the pointer is explained", async ({ page }) => {
  await press(page, "Text");
  await editor(page)
    .getByText("total_preemption_per_round")
    .hover({ position: { x: 40, y: 6 } });
  await expect(help(page)).toContainText("Default: 0.1");
});

test("an error is marked in the gutter, and goes when it is undone", async ({ page }) => {
  await setText(page, matrix);
  await page.waitForTimeout(1500); // Edits closer together than this are undone as one.
  await page.keyboard.insertText("untill: 3s");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("untill");
  await page.locator(".cm-lint-marker-error").hover();
  await expect(page.locator(".cm-diagnostic")).toContainText("did you mean until");
  await page.mouse.move(0, 0);
  await expectAccessible(page);

  await editor(page).press("ControlOrMeta+z");
  await settled(page);
  await expect(page.locator(".cm-lint-marker-error")).toHaveCount(0);
  await expect(editor(page)).not.toContainText("untill");
  expect(await scenarioText(page)).toBe(matrix);
});

test("typing sets off no shortcut, and Tab leaves the editor", async ({ page }) => {
  await setText(page, matrix);
  await page.keyboard.type("# a b?");
  await page.keyboard.press("ArrowRight");
  await settled(page);
  expect(await scenarioText(page)).toBe(`${matrix}# a b?`);
  await expect(clock(page)).toHaveText("0 s");
  await page.keyboard.press("Tab");
  await expect(editor(page)).not.toBeFocused();
});
