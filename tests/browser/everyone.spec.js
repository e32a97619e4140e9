import { FAIR, MATRIX } from "./fixtures.js";
import {
  cell,
  editor,
  expect,
  expectAccessible,
  figure,
  open,
  openText,
  pageWidth,
  paste,
  press,
  settled,
  test,
} from "./helpers.js";

/** Opens each tab of a row in turn, and looks at it. */
async function eachTab(page, region, look) {
  const tabs = page.locator(`[data-region=${region}] button.tab`);
  for (const id of await tabs.evaluateAll((all) => all.map((tab) => tab.id))) {
    const tab = page.locator(`#${id}`);
    if ((await tab.getAttribute("aria-expanded")) !== "true") await tab.click();
    await settled(page);
    if (/source-(text|xml)/.test(id)) await editor(page).waitFor();
    await test.step(id, look);
  }
}

// These look at many views each, and axe reads every element.
test.describe.configure({ timeout: 600_000 });

test.describe("axe finds nothing in", () => {
  test("the first visit, its menus and its dialogs", async ({ page }) => {
    await open(page);
    await expectAccessible(page);
    for (const name of ["Examples", "Share", "Learn", "Open", "Help"]) {
      await press(page, name);
      await test.step(name, () => expectAccessible(page));
      await page.keyboard.press("Escape");
    }
    await press(page, "Examples");
    await page.getByRole("button", { name: "issue gallery" }).click();
    await expect(page.getByRole("dialog")).toBeVisible();
    await expectAccessible(page);
  });

  test("each form of the scenario", async ({ page }) => {
    await open(page, "cluster-am-share");
    await eachTab(page, "source-tabs", () => expectAccessible(page));
  });

  test("each panel under the charts", async ({ page }) => {
    await open(page, "preempt-evenly");
    await figure(page, "app:appB").click();
    await press(page, "Next event");
    await eachTab(page, "tabs", () => expectAccessible(page));
  });

  test("an error, an import and a notice", async ({ page }) => {
    await openText(page, MATRIX.split("|\n")[1]);
    await cell(page, "Used of queueB").fill("-6");
    await paste(page, "a stray word");
    await expectAccessible(page);
  });
});

test("at 360 px no view is wider than the screen", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const fits = async () => expect(await pageWidth(page)).toBe(360);
  for (const example of ["borrowing", "cluster-am-share"]) {
    await open(page, example);
    await eachTab(page, "source-tabs", fits);
    await eachTab(page, "tabs", fits);
  }
  await expectAccessible(page);
});

test("markup in a title, a queue, an app or a user stays text in every view", async ({ page }) => {
  const markup = `"'></textarea><x-injected>`;
  const named = (prefix) => JSON.stringify(prefix + markup);
  const queue = `q${markup}`;
  const escaped = queue.replace(/["'<>]/g, (c) => `&#${c.charCodeAt(0)};`);
  const text = FAIR.replace("One queue", `${named("T")}\nabout: ${named("A")}`)
    .replace('name="etl"', `name="${escaped}"`)
    .replaceAll("queue: etl", `queue: ${named("q")}, user: ${named("u")}`)
    .replace("name: two", `name: ${named("a")}`);
  const staysText = async () => expect(await page.locator("x-injected").count()).toBe(0);

  await openText(page, text);
  await expect(page.locator(".yarnlab")).not.toHaveAttribute("data-stale");
  await expect(page).toHaveTitle(`T${markup} · yarnlab for Hadoop YARN`);
  for (const name of [queue, `a${markup}`]) {
    await page.locator("[data-region=charts]").getByRole("button", { name, exact: true }).first().click();
    await eachTab(page, "tabs", staysText);
  }
  await eachTab(page, "source-tabs", staysText);
  for (const table of await page.getByRole("button", { name: /^Table/ }).all()) await table.click();
  await expect(page.locator("#examples-menu")).toContainText(`T${markup}`);
  await paste(page, `${text}${named("key")}: 1\n`);
  await expect(page.locator(".status.is-error")).toContainText("<x-injected>");
  await staysText();
});

test("a tree of 1,000 queues is reached through search", async ({ page }) => {
  const row = (root, leaf) => `${root}${` ${leaf}`.repeat(999)}`;
  const rows = [
    row(9990, 10),
    row(9990, 9990),
    row(9990, 10),
    row(0, 0),
    row(0, 0),
    row(999, 1),
    row(-1, 1),
    row(999, 0),
  ];
  await openText(page, rows.join("\n"));
  await page.locator("#form-search").fill("queueALK");
  await cell(page, "Pending of queueALK").fill("7");
  await page.locator("[data-action='view.search']").first().fill("queueALK");
  await expect(figure(page, "queue.pending:root.queueALK")).toHaveAttribute("title", "7 MB");
});
