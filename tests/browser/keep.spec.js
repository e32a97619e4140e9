import { cp, readFile, writeFile } from "node:fs/promises";
import { inRepository, serve } from "./browsers.js";
import { MATRIX } from "./fixtures.js";
import { cell, clock, copied, expect, figure, notice, open, openText, press, scenarioText, test } from "./helpers.js";

// Links are kept in tickets and wikis. This one, with a baseline, a step and a selection, must open for ever.
const PINNED =
  "#v1=eJzNkMsOgjAQRX_lpm41ASUuuvUXXLIZcAzEUpAOPqL-uy0PQ-LaxMVJmjNnFtOHEr6J0lB3aq2hTCNOrZRiWGNftMw4d9yxS-2Bj9QZcRrCTrw4H0hI45laII4iIBlZexagzE2TGZ8Ynu244GPkdVWxFUiNE3MTOh8OoKdXiOYMahPSiV6t4i_VV7NFtYTKyLEpLf_r_UhGfnS_E2787Ul4suFcytqGv6Cm0Z5daC7UOu8eSigLs2txV6_XG4mvjUs";

test.describe("sharing", () => {
  test("a link holds the scenario, the step and the selection, and nothing is sent", async ({ page, context }) => {
    await openText(page, MATRIX);
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await press(page, "Step forward");
    await figure(page, "app:appC").click();
    const link = await copied(page, "Copy link");
    expect(requests).toEqual([]);

    const other = await context.newPage();
    await other.goto(link);
    await expect(clock(other)).toHaveText("3 s");
    await expect(figure(other, "app:appC")).toHaveAttribute("aria-pressed", "true");
    expect(await scenarioText(other)).toBe(MATRIX);
  });

  test("each snippet is copied", async ({ page }) => {
    await openText(page, MATRIX);
    expect(await copied(page, /^Markdown$/)).toContain(`\`\`\`yaml\n${MATRIX}`);
    expect(await copied(page, "Iframe")).toMatch(/^<iframe src="http:.*#v1=/);
    expect(await copied(page, "Script tag")).toContain("<yarn-lab");
    expect(await copied(page, "Chart as SVG")).toContain("<svg");
    expect(await copied(page, "JIRA table")).toContain("||");
  });
});

test("without a clipboard the link is shown", async ({ page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
  await open(page);
  await press(page, "Share");
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByLabel("Text to copy")).toHaveValue(/#v1=/);
});

test("a link of version 1 opens, and a cut-off one says so", async ({ page }) => {
  await page.goto(`./${PINNED}`);
  await expect(clock(page)).toHaveText("12 s");
  await expect(figure(page, "app.killed:appC")).toHaveText("10");
  await expect(figure(page, "app:appC")).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator("[data-region=charts]")).toContainText("was ");
  await page.goto(`./${PINNED.slice(0, -9)}`);
  await expect(notice(page)).toContainText("cut off");
});

test("an unknown example says so", async ({ page }) => {
  await open(page, "no-such-thing");
  await expect(notice(page)).toContainText("no-such-thing");
  await expect(page.locator("[data-region=finding]")).not.toBeEmpty();
});

test("a draft survives a reload, an example and a link", async ({ page }) => {
  await open(page, "borrowing");
  await cell(page, "Pending of queueA").fill("14");
  await expect(cell(page, "Pending of root")).toHaveValue("14");
  await page.reload();
  await expect(cell(page, "Pending of root")).toHaveValue("14");

  await page.goto(`./${PINNED}`);
  await expect(clock(page)).toHaveText("12 s");
  await page.goBack();
  await expect(cell(page, "Pending of root")).toHaveValue("14");

  await press(page, "Examples");
  await page.locator('#examples-menu a[href="#example=borrowing"]').click();
  await expect(cell(page, "Pending of root")).not.toHaveValue("14");
  await cell(page, "Pending of queueA").fill("16");
  await press(page, "Examples");
  await expect(page.locator(".draft")).toHaveCount(2);
  await page.locator(".draft [data-action='draft.open']").last().click();
  await expect(cell(page, "Pending of root")).toHaveValue("14");
});

for (const [state, words, arrange] of [
  [
    "blocked",
    "blocks storage",
    () =>
      Object.defineProperty(window, "localStorage", {
        get() {
          throw new DOMException("Access is denied for this document.", "SecurityError");
        },
      }),
  ],
  [
    "full",
    "storage is full",
    () => {
      for (let size = 1 << 22; size > 0; size >>= 1) {
        try {
          localStorage.setItem(`filler ${size}`, "x".repeat(size));
        } catch {
          // A smaller piece may still fit.
        }
      }
    },
  ],
]) {
  test(`${state} storage is reported, and the page goes on`, async ({ page }) => {
    await page.addInitScript(arrange);
    await openText(page, MATRIX);
    await expect(notice(page)).toContainText(words);
    await cell(page, "Pending of queueA").fill("16");
    await expect(figure(page, "queue.ideal:root.queueA")).toHaveText("16");
  });
}

test.describe("the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("brings a new release whole, and then works with no server", async ({ page }, { outputDir }) => {
    await cp(inRepository("dist/site"), outputDir, { recursive: true, filter: (path) => !path.endsWith(".br") });
    let server = await serve(outputDir);
    const cached = () => page.evaluate(() => caches.keys());
    try {
      await page.goto(server.url);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      const [old] = await cached();

      await server.stop();
      const rewrite = async (name, from, to) =>
        writeFile(`${outputDir}/${name}`, (await readFile(`${outputDir}/${name}`, "utf8")).replace(from, to));
      await rewrite("sw.js", old.split(" ").at(-1), "next");
      await rewrite("scenarios/preempt-evenly.yaml", /^title: .*/m, "title: From the next release");
      server = await serve(outputDir, new URL(server.url).port);

      await page.reload();
      await page.getByRole("button", { name: "Reload" }).click();
      await expect.poll(() => cached().catch(() => [])).toEqual([old.replace(/\S+$/, "next")]);
      await expect(page.locator("#new-release")).toBeHidden();
    } finally {
      await server.stop();
    }

    await page.goto("about:blank");
    await page.goto(`${server.url}#example=preempt-evenly`);
    await expect(page.getByRole("heading", { name: "From the next release" })).toBeVisible();
    await expect(figure(page, "app.marked:appB")).toHaveText("15");
  });
});
