import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inRepository } from "./browsers.js";
import {
  click,
  clock,
  copied,
  drop,
  expect,
  expectAccessible,
  open,
  pageWidth,
  press,
  scenarioText,
  settled,
  test,
} from "./helpers.js";

const MARKUP = "</script></title><img src=x>";
const read = (name) => readFileSync(inRepository(`scenarios/lessons/${name}.yaml`), "utf8");
const first = read("dead-zone").replace("The dead zone", MARKUP).replace("a tenth.", "as with Spark 3.3.");
const COURSE = `course: 1\ntitle: Day one ${MARKUP}\n---\n${first}---\n${read("am-limits")}`;

const lesson = (page) => page.getByRole("region", { name: "Lesson" });
const note = (page) => page.getByRole("note");

async function key(page, name) {
  await page.keyboard.press(name);
  await settled(page);
}

async function share(page, label) {
  await press(page, "Share");
  await click(page.locator("#share-menu").getByRole("button", { name: label }));
}

async function openCourse(page) {
  await open(page);
  await drop(page, "course.yaml", COURSE);
  await expect(lesson(page)).toContainText("Lesson 1 of 2");
  await settled(page);
}

test.use({ viewport: { width: 1280, height: 720 } });
// Each of these starts the engine more than once, and asks axe more than once.
test.slow();

test("a presenter goes through a lesson with a clicker, in large type", async ({ page }) => {
  await page.goto("./#lesson=dead-zone");
  await settled(page);
  const size = () => page.locator("#lesson-body").evaluate((e) => Number.parseFloat(getComputedStyle(e).fontSize));
  const usual = await size();
  await key(page, "PageDown");
  await expect(lesson(page)).toContainText("Yet no container");

  await share(page, "Present");
  expect(await size()).toBeGreaterThan(usual * 1.3);
  await expect(page.getByRole("button", { name: "Share" })).toBeHidden();
  await expect(page.locator(".stepper")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);

  await key(page, "PageDown");
  await key(page, "ArrowRight");
  await page.reload();
  await settled(page);
  await expect(lesson(page)).toContainText("Predict");
  await key(page, "b");
  await expect(page.locator(".blank-screen")).toBeVisible();
  await key(page, "PageDown");
  await expect(lesson(page)).toContainText("Predict");
  for (const text of ["a trigger", "Find a dead zone", "Pick a fraction", "Challenge met", "Natural termination"]) {
    await key(page, "PageDown");
    await expect(lesson(page)).toContainText(text);
  }
  await key(page, "PageUp");
  await expect(lesson(page)).toContainText("Find a dead zone");
  await expectAccessible(page);

  await key(page, "Escape");
  expect([await size(), new URL(page.url()).search]).toEqual([usual, ""]);
});

test("a note is pinned to a step, travels in the link, and is where a clicker stops", async ({ page }) => {
  await open(page, "borrowing");
  const before = await scenarioText(page);
  await page.getByRole("slider", { name: "Step" }).fill("4");
  await share(page, "Pin a note");
  await page.locator("#note-text").fill(MARKUP);
  await expectAccessible(page);
  await press(page, "Pin the note");
  await expect(note(page)).toContainText(MARKUP);
  await expectAccessible(page);
  await press(page, "Reset");
  await expect(note(page)).toHaveCount(0);

  const link = await copied(page, "Copy link");
  await page.goto("about:blank");
  await page.goto(link);
  await settled(page);
  await key(page, "f");
  await key(page, "PageDown");
  await expect(clock(page)).toHaveText("12 s");
  await expect(note(page)).toContainText(MARKUP);

  await press(page, "Stop presenting");
  await press(page, "Edit this note");
  await press(page, "Remove it");
  expect(await scenarioText(page)).toBe(before);
});

test("a trainer's course opens from a file, and from the link to it", async ({ page, browser }) => {
  await openCourse(page);
  const learner = await browser.newPage();
  await learner.goto(await copied(page, "Copy link"));
  await expect(lesson(learner).getByRole("heading", { level: 2 })).toHaveText(MARKUP);
  for (const name of ["Challenge", "Hint", "Show a solution", "Next lesson"]) await press(learner, name);
  await learner.reload();
  await expect(lesson(learner)).toContainText("Lesson 2 of 2");
  await learner.close();

  await press(page, "Learn");
  await expect(page.getByRole("heading", { name: `Day one ${MARKUP}` })).toBeVisible();
  await expectAccessible(page);
  await click(page.locator(".yl-course-item").nth(1));
  await expect(lesson(page)).toContainText("Lesson 2 of 2");
});

test("an exported course is taken from disk, with no network", async ({ page, context }) => {
  const file = test.info().outputPath("course.html");
  execFileSync(inRepository("dist/yarnlab"), ["export", "-o", file, "-"], { input: COURSE });
  const address = pathToFileURL(file).href;
  const requests = new Set();
  context.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || requests.add(request.url().split(/[?#]/)[0]),
  );
  await context.setOffline(true);
  await page.goto(address);
  await settled(page);
  await expect(lesson(page).getByRole("heading", { level: 2 })).toHaveText(MARKUP);
  await expectAccessible(page);

  for (const name of ["Challenge", "Hint", "Show a solution", "Text", "Next lesson"]) await press(page, name);
  await key(page, "f");
  await page.reload();
  await settled(page);
  await expect(lesson(page)).toContainText("Lesson 2 of 2");
  await press(page, "Stop presenting");
  await press(page, "Learn");
  await expect(page.locator(".yl-course-item")).toHaveCount(2);
  await expect(page.getByRole("img", { name: "Done:" })).toHaveCount(1);
  expect([...requests]).toEqual([address]);
});

test("a course's handout has its figures and charts, and the answers last", async ({ page }) => {
  await openCourse(page);
  const download = page.waitForEvent("download");
  await share(page, "Handout");
  const file = test.info().outputPath("handout.html");
  await (await download).saveAs(file);

  await page.goto(pathToFileURL(file).href);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Day one ${MARKUP}`);
  await expect(page.locator("section").first()).toContainText("queueA has 46 MB");
  await expect(page.locator("section").last()).toContainText("a trigger, not a target");
  expect((await page.getByRole("img").first().boundingBox()).height).toBeGreaterThan(200);
  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 740 });
  expect(await pageWidth(page)).toBe(360);
});
