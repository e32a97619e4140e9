import { cell, click, clock, expect, figure, notice, open, press, settled, test } from "./helpers.js";

const lesson = (page) => page.locator("#lesson");

async function visit(page, fragment) {
  await page.goto(`./${fragment}`);
  await settled(page);
}

test("a lesson keeps its page through Back, a reload and a new visit, until it is left", async ({ page }) => {
  await visit(page, "#lesson=dead-zone");
  await press(page, "Next");
  await expect(page).toHaveURL(/#lesson=dead-zone&page=2$/);
  await visit(page, "");
  await expect(lesson(page)).toContainText("Killing work");

  await page.locator("#lesson-next").dblclick({ delay: 150 });
  await settled(page);
  await expect(lesson(page).getByRole("heading", { level: 3 })).toHaveText("Predict");
  await page.goBack();
  await expect(lesson(page)).toContainText("Killing work");

  await press(page, "Leave the lesson");
  await page.reload();
  await settled(page);
  await expect(lesson(page)).toHaveCount(0);
  await page.goBack();
  await expect(lesson(page)).toContainText("Killing work");
});

test("two tabs share their ticks, and a challenge keeps its edit out of the drafts", async ({ page, context }) => {
  await visit(page, "#lesson=dead-zone&page=4");
  const other = await context.newPage();
  await visit(other, "#lesson=extras&page=5");
  for (const tab of [page, other]) {
    await press(tab, "Hint");
    await press(tab, "Show a solution");
  }
  await press(page, "Back");
  await press(page, "Skip");
  await expect(lesson(page)).toContainText("Challenge met");
  await expect(page.locator(".draft")).toHaveCount(0);
  await press(page, "Learn");
  await expect(page.getByRole("img", { name: "Done:" })).toHaveCount(2);
});

test("a symptom finds an example, whose comparison and step are in the address", async ({ page }) => {
  await open(page);
  await press(page, "Examples");
  await page.getByRole("button", { name: /gallery/i }).click();
  await page.getByRole("searchbox", { name: "Search the examples" }).fill("my app is stuck in ACCEPTED");
  await settled(page);
  await click(page.locator(".yl-card").first().getByRole("button", { name: "Compare" }));
  await press(page, "Step back");
  await expect(page).toHaveURL(/#example=eight-apps-fixed&before=eight-apps&step=2$/);
  await page.reload();
  await expect(clock(page)).toHaveText("6 s");
  await expect(page.locator("#tab-panel-compare")).toBeVisible();
});

test("an edit just before a reload is kept, and a double click deletes one draft, which comes back", async ({
  page,
}) => {
  await open(page, "borrowing");
  await cell(page, "Pending of queueA").fill("14");
  await page.reload();
  await expect(cell(page, "Pending of root")).toHaveValue("14");
  for (const pending of ["16", "18"]) {
    await open(page, "borrowing");
    await expect(cell(page, "Pending of queueA")).toHaveValue("40");
    await cell(page, "Pending of queueA").fill(pending);
    await expect(page).toHaveURL(/#draft=/);
  }
  await press(page, "Examples");
  await expect(page.locator(".draft")).toHaveCount(3);
  await page.locator("[data-action='draft.delete']").first().dblclick({ delay: 150 });
  await settled(page);
  await expect(page.locator(".draft")).toHaveCount(2);
  await page.keyboard.press("Escape");
  await click(notice(page).getByRole("button", { name: "Bring it back" }));
  await expect(page.locator(".draft")).toHaveCount(3);
});

test("an address that ends a sentence opens, and scrolls to its selection", async ({ page }) => {
  await visit(page, "#example=eight-apps&select=app:etl-8&tab=why).");
  await expect(figure(page, "app:etl-8")).toBeInViewport({ ratio: 1 });
});
