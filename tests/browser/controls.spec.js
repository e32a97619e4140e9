import {
  cell,
  click,
  editor,
  expect,
  expectAccessible,
  figure,
  open,
  press,
  scenarioText,
  setText,
  settled,
  test,
} from "./helpers.js";

const settingsOf = (page, queue) => page.getByRole("group", { name: `Settings of ${queue}`, exact: true });
const share = (page, queue) => cell(page, `capacity of ${queue}`);

async function fill(input, value) {
  await input.fill(value);
  await settled(input.page());
}

async function key(page, name) {
  await page.keyboard.press(name);
  await settled(page);
}

async function startBlank(page, kind) {
  await open(page);
  await press(page, "Examples");
  await click(page.getByRole("group", { name: "Start blank" }).getByRole("button", { name: kind }));
}

test("a Capacity tree is built, dragged, reshaped and undone by keyboard", async ({ page }) => {
  await startBlank(page, "Capacity cluster");
  const blank = await scenarioText(page);
  await page.getByRole("button", { name: "Add a queue under root", exact: true }).focus();
  await key(page, "Enter");
  await page.keyboard.type("etl");
  await key(page, "Enter");
  await expect(page.getByRole("button", { name: "root.etl", exact: true, expanded: true })).toBeFocused();
  await expect(figure(page, "queue:root.etl")).toBeVisible();

  await page.keyboard.press("Tab");
  await key(page, "ArrowRight");
  await expect(share(page, "root.etl")).toHaveValue("51");
  await expect(share(page, "root.default")).toHaveValue("49");
  await expectAccessible(page);

  await settingsOf(page, "root.etl").getByRole("combobox", { name: "Parent" }).selectOption("root.default");
  await press(page, "Apply");
  await expect(share(page, "root.default.etl")).toHaveValue("100");
  await press(page, "Remove root.default.etl");
  expect(await scenarioText(page)).toBe(blank);
  await key(page, "ControlOrMeta+z");
  await expect(share(page, "root.default.etl")).toHaveValue("100");
});

test("a box shows what is inherited, and clearing it gives back the text", async ({ page }) => {
  await open(page, "cluster-am-share");
  const text = await scenarioText(page);
  await click(page.locator(".tree").getByRole("button", { name: "root.ads", exact: true }));
  const box = cell(page, "AM share");
  await expect(box).toHaveAttribute("placeholder", "1.0");
  await expect(box).toHaveAccessibleDescription("from queueMaxAMShareDefault");
  await fill(box, "0,9");
  expect(await scenarioText(page)).toContain("<maxAMShare>0.9</maxAMShare>");
  await press(page, "Clear AM share");
  await expect(box).toBeFocused();
  await expect(box).toHaveValue("");
  expect(await scenarioText(page)).toBe(text);

  await fill(box, "half");
  await expect(box).toHaveAttribute("aria-invalid", "true");
  await click(page.locator(".tree").getByRole("button", { name: "root.etl", exact: true }));
  await click(page.locator(".status").getByRole("button", { name: "AM share of root.ads" }));
  await expect(settingsOf(page, "root.ads").getByRole("textbox", { name: "AM share" })).toBeFocused();
});

test("a switch shows what is inherited, and two clicks write nothing", async ({ page }) => {
  await open(page, "intra-queue-switch-fixed");
  const text = await scenarioText(page);
  await click(page.locator(".tree").getByRole("button", { name: "root.batch.etl", exact: true }));
  const disable = page.getByRole("switch", { name: "Disable intra-queue preemption" });
  await expect(disable).toBeChecked();
  await click(disable);
  await click(disable);
  expect(await scenarioText(page)).toBe(text);
});

test("a new app arrives open and in sight, and keeps its name as typed", async ({ page }) => {
  await startBlank(page, "Fair cluster");
  await setText(page, `${await scenarioText(page)}${"  - {queue: default}\n".repeat(29)}`);
  await press(page, "Nodes and apps");
  await press(page, "Add an app");
  await expect(page.locator("input:focus")).toBeInViewport();
  await page.keyboard.type("007");
  await settled(page);
  expect(await scenarioText(page)).toContain("{name: 007,");
});

test("an edited example gives up its story", async ({ page }) => {
  await open(page, "borrowing");
  await fill(cell(page, "Guaranteed of queueA"), "150");
  await expect(cell(page, "Maximum of queueB")).toHaveValue("200");
  await press(page, "Make it your own");
  expect(await scenarioText(page)).not.toMatch(/^(title|about|expect):/m);
});

test("XML that is typed in full has each closing tag once", async ({ page }) => {
  await open(page, "borrowing");
  await setText(page, "allocations: |\n  ");
  const xml = '<allocations><queue name="a"><queue name="b"><weight>2</weight></queue></queue></allocations>';
  await page.keyboard.type(xml);
  await expect(editor(page)).toContainText(xml);
  expect(await scenarioText(page)).toBe(`allocations: |\n  ${xml}`);
});
