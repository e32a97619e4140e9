import { readFileSync } from "node:fs";
import { inRepository } from "./browsers.js";
import {
  click,
  copied,
  drop,
  editor,
  expect,
  expectAccessible,
  figure,
  open,
  pageWidth,
  press,
  scenarioText,
  setText,
  settled,
  test,
} from "./helpers.js";

const read = (name) => readFileSync(inRepository(`scenarios/lessons/${name}`), "utf8");
const course = JSON.parse(read("index.json"));
const own = read("dead-zone.yaml").replace("title: The dead zone", "title: <img src=x> & mine");
const lesson = (page) => page.getByRole("region", { name: "Lesson" });
const onward = (page) => page.locator("#lesson-next");

async function openLesson(page, name) {
  await page.goto(`./#lesson=${name}`);
  await settled(page);
}

test("the whole course is completed, lesson after lesson", async ({ page }) => {
  test.setTimeout(course.length * 60_000);
  await open(page);
  await press(page, "Learn");
  await click(page.locator(".yl-course-item").first());

  for (const { name, title } of course) {
    await test.step(title, async () => {
      await expect(lesson(page).getByRole("heading", { level: 2 })).toHaveText(title);
      while ((await onward(page).textContent()) === "Next") {
        await expect(lesson(page)).not.toContainText(/[{}`]/);
        await click(onward(page));
      }
      const answer = Number(read(`${name}.yaml`).match(/^ {2}answer: (\d+)/m)[1]);
      await click(page.locator(".yl-answer").nth(answer - 1));
      await expect(lesson(page).getByRole("heading", { level: 3 })).toHaveText("Right");
      await click(onward(page));

      await expect(onward(page)).toBeDisabled();
      await press(page, "Hint");
      await press(page, "Show a solution");
      await expect(lesson(page)).toContainText("Challenge met");
      await click(onward(page));
    });
  }
  await expect(page.getByRole("img", { name: "Done:" })).toHaveCount(course.length);
  await expectAccessible(page);
});

test("a wrong prediction is corrected, on the chart too", async ({ page }) => {
  await openLesson(page, "even-preemption");
  await press(page, "Question");
  await expect(figure(page, "app.marked:appC")).toHaveText("12");
  await expectAccessible(page);
  await press(page, "Still 12");
  await expect(lesson(page)).toContainText(/Not quite.*✗ Still 12.*✓ 4/);
  await expect(figure(page, "app.marked:appC")).toHaveText("4");
  await expect(page.getByText("was 12", { exact: true })).toBeVisible();
  await expect(page.locator(".yl-answer.is-wrong")).toBeFocused();
  await expectAccessible(page);
});

test("a challenge refuses the forbidden way, survives a reload, and takes any lawful one", async ({ page }) => {
  await openLesson(page, "cluster-am-share");
  await press(page, "Challenge");
  const start = await scenarioText(page);
  await setText(page, start.replace("<clusterMaxAMShare>0.5", "<clusterMaxAMShare>0.9"));
  await expect(lesson(page)).toContainText("You changed clusterMaxAMShare");
  await expect(onward(page)).toBeDisabled();
  await expectAccessible(page);

  await page.reload();
  await settled(page);
  await expect(lesson(page)).toContainText("You changed");
  await expect(editor(page)).toBeVisible();
  await setText(page, start.replace('"etl">', '"etl"><maxRunningApps>1</maxRunningApps>'));
  await expect(lesson(page)).toContainText("Challenge met");
  await expect(onward(page)).toBeEnabled();
});

test("a trainer's lesson is checked before it opens, and its text stays text", async ({ page }) => {
  await open(page);
  await press(page, "Learn");
  await page.getByText("Open a lesson of your own").click();
  const box = page.locator("#own-lesson-text");
  const faulty = own.replace("a tenth.", "or 77 MB.");
  await box.fill(faulty);
  await press(page, "Check and open");
  await expect(page.locator(".yl-faults")).toContainText("step 2: the number 77");
  await expect(box).toHaveValue(faulty);

  await box.fill(own);
  await press(page, "Check and open");
  await expect(lesson(page).getByRole("heading", { level: 2 })).toHaveText("<img src=x> & mine");
  await expect(lesson(page)).toContainText("queueA has 46 MB");
  await press(page, "Leave the lesson");
  await expect(lesson(page)).toHaveCount(0);
});

test("a trainer's lesson is dropped as a file, and a faulty one shows its faults", async ({ page }) => {
  await open(page);
  await drop(page, "mine.yaml", own.replace("a tenth.", "or 77 MB."));
  await expect(page.locator(".yl-faults")).toContainText("step 2: the number 77");
  await expect(lesson(page)).toHaveCount(0);

  await drop(page, "mine.yaml", own.replaceAll("\n", "\r\n"));
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(lesson(page)).toContainText("queueA has 46 MB");
});

test("a link carries a trainer's whole lesson to a learner, who can finish it", async ({ page, browser }) => {
  await open(page);
  await drop(page, "mine.yaml", own);
  await click(onward(page));
  const link = await copied(page, "Copy link");

  const learner = await browser.newPage();
  await learner.goto(link);
  await expect(lesson(learner).getByRole("heading", { level: 2 })).toHaveText("<img src=x> & mine");
  await expect(lesson(learner)).toContainText("queueB's 33 MB lies inside it");
  await press(learner, "Challenge");
  await press(learner, "Hint");
  await press(learner, "Show a solution");
  await learner.reload();
  await expect(lesson(learner)).toContainText("Challenge met");
  await learner.close();
});

test("a lesson fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await openLesson(page, "extras");
  for (const name of ["Step 3", "Question", "Challenge"]) {
    await press(page, name);
    expect(await pageWidth(page)).toBe(360);
  }
});
