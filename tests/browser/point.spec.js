import { readFileSync } from "node:fs";
import { inRepository } from "./browsers.js";
import { click, expect, expectAccessible, figure, open, pageWidth, press, settled, test } from "./helpers.js";

const read = (name) => readFileSync(inRepository(`scenarios/${name}`), "utf8");
const examples = JSON.parse(read("index.json")).flatMap(({ name, after }) => (after ? [name, after] : [name]));
const lessons = JSON.parse(read("lessons/index.json"));

const LAPTOP = { width: 1280, height: 720 };
const PHONE = { width: 375, height: 720 };

/** Goes to an address without loading the page again. */
async function visit(page, fragment) {
  await page.evaluate(async (hash) => {
    const arrived = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    location.hash = hash;
    await arrived;
  }, fragment);
  await settled(page);
}

/**
 * Names the parts that are scrolled away, cut off or covered.
 * @param {Record<string, number>} parts how many pixels of each must show, from its top
 */
const outOfSight = (page, parts) =>
  page.evaluate((wanted) => {
    const inSight = ([selector, height]) => {
      const part = document.querySelector(selector);
      const box = part?.getBoundingClientRect();
      if (!box?.height) return false;
      const edges = [box.top + 2, box.top + Math.min(box.height, height) - 2];
      return edges.every((y) => part.contains(document.elementFromPoint(box.left + box.width / 2, y)));
    };
    return Object.entries(wanted)
      .filter((part) => !inSight(part))
      .map(([selector]) => selector);
  }, parts);

const WHOLE = 10_000;
const FIRST_CHART = "[data-region=charts] > .yl-chart";

/** Looks at what is open on a laptop and on a phone. */
async function expectInSight(page, name, onLaptop, onPhone) {
  for (const [screen, parts] of [
    [LAPTOP, onLaptop],
    [PHONE, onPhone],
  ]) {
    await page.setViewportSize(screen);
    expect.soft(await outOfSight(page, parts), `${name} at ${screen.width} px`).toEqual([]);
    expect.soft(await pageWidth(page), `the width of ${name}`).toBe(screen.width);
    if (process.env.YARNLAB_SHEET)
      await page.screenshot({ path: `${process.env.YARNLAB_SHEET}/${screen.width}-${name}.png` });
  }
}

test("every example shows its finding, the chart that proves it and the stepper", async ({ page }) => {
  test.setTimeout(examples.length * 20_000);
  await open(page, examples.at(-1));
  for (const name of examples) {
    await visit(page, `example=${name}`);
    // A chart can be missing once its trouble is mended, and the next then leads.
    const named = read(`${name}.yaml`)
      .match(/^charts: \[(.*)\]/m)[1]
      .split(", ");
    expect(named.map((chart) => `yl-${chart}`)).toContain(await page.locator(FIRST_CHART).first().getAttribute("id"));
    const point = { ".ex-finding": WHOLE, ".stepper": WHOLE };
    await expectInSight(page, name, { ...point, [FIRST_CHART]: WHOLE }, { ...point, [FIRST_CHART]: 260 });
  }
});

test("every page of every lesson shows its text, its chart and its control", async ({ page }) => {
  test.setTimeout(lessons.length * 90_000);
  await open(page);
  const look = async (name) => {
    const edits = (await page.locator(".yl-lesson[data-edits]").count()) > 0;
    const explains = (await page.locator(".tab-panel").count()) > 0;
    const point = { "#lesson": WHOLE, [edits ? ".source" : ".stepper"]: WHOLE };
    const onLaptop = { ...point, ".ex-finding": WHOLE, ".stepper": WHOLE, [FIRST_CHART]: WHOLE };
    if (!edits) onLaptop["#lesson-body > :last-child"] = WHOLE;
    await expectInSight(page, name, onLaptop, { ...point, [FIRST_CHART]: explains ? 130 : 170 });
  };
  for (const { name } of lessons) {
    await visit(page, `lesson=${name}`);
    for (let number = 1; number <= (await page.locator(".yl-dot").count()); number++) {
      await look(`lesson-${name}-${number}`);
      if (await page.locator(".yl-answer").count()) {
        await click(page.locator(".yl-answer").first());
        await look(`lesson-${name}-${number}a`);
      }
      if (await page.locator("#lesson-help").count()) await press(page, "Hint");
      else await click(page.locator("#lesson-next"));
    }
    await look(`lesson-${name}-hint`);
    expect.soft(await outOfSight(page, { "#lesson-help": WHOLE }), `the solution of ${name}`).toEqual([]);
  }
  await expectAccessible(page);
});

test("the first screen says YARN, and offers the first lesson", async ({ page }) => {
  await open(page);
  await expect(page).toHaveTitle(/YARN/);
  await expect(page.locator(".tagline")).toContainText("Hadoop YARN");
  const parts = { ".tagline": WHOLE, ".welcome": WHOLE };
  await expectInSight(page, "first-screen", parts, parts);
  await expectAccessible(page);
  await click(page.getByRole("link", { name: "Start the first lesson" }));
  await expect(page.locator("#lesson")).toContainText("Lesson 1 of");
});

test("an open panel leaves the form its room, and a phone shows every tab", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await open(page, "borrowing");
  await click(figure(page, "queue:root.queueB"));
  expect((await page.locator("[data-region=form]").boundingBox()).height).toBeGreaterThan(280);
  await page.setViewportSize(PHONE);
  await expect(page.locator("#tab-expect")).toBeInViewport({ ratio: 1 });
});

test("a sign shows while the engine loads, and the drawn chart stays", async ({ page }) => {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/yarnlab.wasm", async (route) => {
    await released;
    await route.continue();
  });
  await page.goto("./#example=borrowing", { waitUntil: "domcontentloaded" });
  await expect(page.getByText("Loading the engine")).toBeVisible();
  await expect(page.locator(".result-body")).toHaveCSS("opacity", "1");
  const chart = await page.locator(FIRST_CHART).first().elementHandle();
  release();
  await settled(page);
  await expect(page.getByText("Loading the engine")).toBeHidden();
  expect(await chart.evaluate((element) => element.isConnected)).toBe(true);
});
