// Recorded frames: what works before the engine has come, and how it takes over.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { inRepository } from "./browsers.js";
import { FAIR } from "./fixtures.js";
import { cell, clock, expect, expectAccessible, figure, settled } from "./helpers.js";
import { test as base } from "./host.js";

const test = base.extend({
  /** Holds back every request for WebAssembly, until it is told to let them through or to fail them. */
  engine: async ({ context }, use) => {
    const held = [];
    let isOpen = false;
    const engine = {
      requests: 0,
      release() {
        isOpen = true;
        for (const route of held.splice(0)) route.continue();
      },
      async fail() {
        await expect.poll(() => held.length).toBe(1);
        await held.pop().abort();
      },
    };
    await context.route("**/*.wasm", (route) => {
      engine.requests++;
      if (isOpen) route.continue();
      else held.push(route);
    });
    await use(engine);
  },
  /** Opens a page of another origin, and gives its embeds. */
  visit: ({ page, host, baseURL }, use) =>
    use(async (body, files = {}) => {
      const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
        <script src="${baseURL}yarnlab.js"></script><main><h1>Host</h1>${body}</main>`;
      await page.goto(await host({ "index.html": html, ...files }));
      return page.locator("yarn-lab").all();
    }),
});

const push = (within, name) => within.getByRole("button", { name, exact: true }).click();

/** Lists every change to what a reader sees of the result. */
const watchChanges = (within) =>
  within.locator(".result").evaluate((result) => {
    window.changes = [];
    for (const region of result.querySelectorAll("[data-region]")) {
      const observer = new MutationObserver((records) => {
        window.changes.push(
          ...records.map(({ target }) => `${region.dataset.region}: ${target.textContent.slice(0, 200)}`),
        );
      });
      observer.observe(region, { subtree: true, childList: true, characterData: true });
    }
  });

test("the first example steps, plays, explains and compares without the engine", async ({ page, engine }) => {
  await page.goto("./#example=borrowing&step=1", { waitUntil: "domcontentloaded" });
  await expect(clock(page)).toHaveText("3 s");
  await page.keyboard.press("ArrowRight");
  await expect(clock(page)).toHaveText("6 s");
  await push(page, "Play");
  await expect(clock(page)).toHaveText("9 s");
  await push(page, "Pause");
  await page.getByRole("slider", { name: "Step" }).fill("5");
  await expect(figure(page, "app.killed:appC")).toHaveText("5");
  await push(page, "Why?");
  await expect(page.locator("#tab-panel-why")).toContainText("appC");
  await push(page, "Compare");
  await page.locator('[data-action="compare.release"]').first().click();
  await expect(page.getByRole("button", { name: "Unpin" })).toBeVisible();
  await expect(page.locator(".sample-note")).toHaveCount(0);

  const time = await clock(page).textContent();
  await watchChanges(page);
  engine.release();
  await settled(page);
  await expect(clock(page)).toHaveText(time);
  expect(await page.evaluate(() => window.changes)).toEqual([]);
  await push(page, "Undo");
  await expect(page.locator("#scenario-text")).not.toHaveValue(/^hadoop:/m);
});

test("the page offers to fetch the engine again, and keeps what was typed", async ({ page, engine }) => {
  await page.goto("./", { waitUntil: "domcontentloaded" });
  await cell(page, "Pending of queueA").fill("12");
  await engine.fail();
  await expect(page.getByRole("alert")).toContainText("The engine did not load");
  await push(page, "Step forward");
  await expect(clock(page)).toHaveText("3 s");
  await expectAccessible(page);
  engine.release();
  await push(page, "Try again");
  await expect(cell(page, "Pending of root")).toHaveValue("12");
  await expect(clock(page)).toHaveText("3 s");
});

test("every example of the gallery steps and answers Why without the engine", async ({ visit, engine }) => {
  test.slow();
  const entries = JSON.parse(readFileSync(inRepository("scenarios/index.json"), "utf8"));
  const [lab] = await visit('<yarn-lab example="borrowing"></yarn-lab>');
  for (const name of entries.flatMap(({ name, after }) => (after ? [name, after] : [name]))) {
    const outcome = await lab.evaluate(async (element, name) => {
      element.setAttribute("example", name);
      await element.start();
      const find = (selector) => element.shadowRoot.querySelector(selector);
      const before = find(".clock strong").textContent;
      find('[data-action="forward"]').click();
      const steps = find(".clock strong").textContent !== before;
      find('[data-action="why.finding"]').click();
      find('[data-action="play"]').click();
      return { steps, explains: find("#tab-panel-why") !== null, plays: find(".play").textContent === "Pause" };
    }, name);
    expect(outcome, name).toEqual({ steps: true, explains: true, plays: true });
  }
  expect(engine.requests).toBe(0);
});

test("the gallery's comparisons, times and fewer panes need no engine", async ({ page, visit, engine, baseURL }) => {
  const [patched, paired, quiet] = await visit(
    `<yarn-lab loading="eager" example="preempt-evenly" compare="preempt_evenly=true"></yarn-lab>
     <yarn-lab loading="eager" link="#example=eight-apps-fixed&before=eight-apps"></yarn-lab>
     <yarn-lab loading="eager" example="borrowing" step="15s" panes="chart"></yarn-lab>
     <iframe title="Frame" src="${baseURL}embed.html#example=borrowing&step=15s&theme=dark"></iframe>`,
  );
  await expect(figure(patched, "app.marked:appB")).toHaveText("8");
  await expect(paired.locator("#tab-panel-compare")).toContainText("maximum-am-resource-percent");
  await expect(figure(quiet, "app.killed:appC")).toHaveText("5");
  await expect(clock(quiet)).toHaveCount(0);
  await expect(clock(page.frameLocator("iframe"))).toHaveText("15 s");
  await expect(quiet.getByRole("link", { name: "Open in yarnlab" })).toHaveAttribute("href", /^http.*#v1=.*&step=5$/);
  expect(engine.requests).toBe(0);
});

test("an embed fetches the engine at the first edit, again on request, and keeps its place", async ({
  page,
  visit,
  engine,
}) => {
  const [lab] = await visit('<yarn-lab example="borrowing" step="12s"></yarn-lab>');
  await push(lab, "Edit");
  await expect(lab.getByRole("progressbar", { name: "Loading" })).toBeInViewport();
  await engine.fail();
  await expect(lab.getByRole("alert")).toContainText("The engine did not load");
  await push(lab, "Step forward");
  await expect(clock(lab)).toHaveText("15 s");
  const chart = await figure(lab, "app.killed:appC").elementHandle();
  engine.release();
  await push(lab, "Try again");
  await expect(cell(lab, "Pending of queueA")).toBeVisible();
  await expect(clock(lab)).toHaveText("15 s");
  await expect(lab.getByRole("progressbar", { name: "Loading" })).toBeHidden();
  expect(await chart.evaluate((element) => element.isConnected)).toBe(true);
  await push(lab, "Step back");
  await expect(clock(page)).toHaveText("12 s");
});

test("a question that the frames do not hold is answered by the engine", async ({ visit }) => {
  const [lab] = await visit('<yarn-lab example="working-day"></yarn-lab>');
  await expect(lab.locator(".sample-note")).toContainText("1,441 steps");
  await figure(lab, "queue:root.etl").click();
  await expect(lab.locator("#tab-panel-why")).toContainText("etl", { timeout: 90_000 });
  await expect(lab.locator(".sample-note")).toHaveCount(0);
  await expect(clock(lab)).toHaveText("7 h 10 min");
});

test("a writer's own frames play, unless the scenario beside them has changed", async ({ visit, engine }) => {
  const file = test.info().outputPath("mine.frames");
  execFileSync(inRepository("dist/yarnlab"), ["frames", "-", "-o", file, "--at", "2s"], { input: FAIR, stdio: "pipe" });
  const [alone, paired] = await visit(
    '<yarn-lab frames="mine.frames"></yarn-lab><yarn-lab loading="eager" src="mine.yaml" frames="mine.frames"></yarn-lab>',
    { "mine.frames": readFileSync(file), "mine.yaml": FAIR, "new.yaml": FAIR.replace("One queue", "Newer") },
  );
  await push(alone, "Step forward");
  await expect(clock(alone)).toHaveText("3 s");
  await expect(clock(paired)).toHaveText("2 s");
  expect(engine.requests).toBe(0);

  engine.release();
  await paired.evaluate((element) => element.setAttribute("src", "new.yaml"));
  await expect(paired.locator(".embed-head")).toContainText("Newer");
  await expect(clock(paired)).toHaveText("2 s");
});

test("an embed with no frames offers to fetch the engine again", async ({ visit, engine }) => {
  const [lab] = await visit('<yarn-lab src="mine.yaml"></yarn-lab>', { "mine.yaml": FAIR });
  await expect(lab.getByRole("progressbar")).toBeVisible();
  await engine.fail();
  engine.release();
  await push(lab, "Try again");
  await expect(clock(lab)).toHaveText("0 s");
});

test("the page and each embed cost at most 200 kB with Brotli before the engine", async ({ page, engine }) => {
  const inSite = (name) => inRepository(`dist/site/${name || "index.html"}`);
  const cost = async (address) => {
    const names = new Set();
    const note = (request) => /^http/.test(request.url()) && names.add(new URL(request.url()).pathname.slice(1));
    page.on("request", note);
    await page.goto(address, { waitUntil: "domcontentloaded" });
    await push(page, "Step forward");
    await expect(clock(page)).toHaveText("3 s");
    page.off("request", note);
    const files = [...names].filter((name) => !name.endsWith(".wasm"));
    return files.reduce((sum, name) => sum + brotliCompressSync(readFileSync(inSite(name))).length, 0);
  };
  const embed = await cost("embed.html#example=borrowing");
  expect(engine.requests).toBe(0);
  const sizeOf = (name) => statSync(inSite(`frames/${name}`)).size;
  const largest = embed - sizeOf("borrowing.frames") + Math.max(...readdirSync(inSite("frames")).map(sizeOf));
  const first = await cost("./");
  console.log(`First page ${first} bytes, first embed ${embed}, largest embed ${largest}`);
  expect(Math.max(first, largest)).toBeLessThanOrEqual(200_000);
});
