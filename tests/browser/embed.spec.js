import { ALLOCATIONS, BORROWING, FAIR, NO_PREEMPTION } from "./fixtures.js";
import { clock, editor, expect, expectAccessible, figure, pageWidth } from "./helpers.js";
import { test as base } from "./host.js";

const test = base.extend({
  /** Opens a page of another origin, under the strictest policy that the manual names. Gives its embeds. */
  visit: async ({ page, host, baseURL }, use) => {
    await use(async (body, { files = {}, connect = "" } = {}) => {
      const { origin } = new URL(baseURL);
      const policy = `default-src 'none'; script-src ${origin} 'wasm-unsafe-eval'; connect-src ${origin} ${connect}; worker-src blob:`;
      const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
        <script src="${baseURL}yarnlab.js"></script><main><h1>Host</h1>${body}</main>`;
      await page.addInitScript(() => {
        window.results = [];
        document.addEventListener("yarnlab-result", ({ target, detail }) =>
          window.results.push({ id: target.id, ...detail }),
        );
      });
      await page.goto(await host({ "index.html": html, ...files }, { "Content-Security-Policy": policy }));
      return page.locator("yarn-lab").all();
    });
  },
});

const resultsOf = (page, id) => page.evaluate((id) => window.results.filter((result) => result.id === id), id);

test("each way to give a scenario works, and a bad one keeps its error to itself", async ({ page, visit }) => {
  const labs = await visit(
    `<yarn-lab loading="eager" id="example" example="borrowing"></yarn-lab>
     <yarn-lab loading="eager" src="mine.yaml"></yarn-lab>
     <yarn-lab loading="eager"><script type="text/yaml">\n${BORROWING.replace(/^/gm, "      ")}</script></yarn-lab>
     <yarn-lab loading="eager"><pre><code>${BORROWING}</code></pre></yarn-lab>
     <yarn-lab loading="eager" id="bad"><script type="text/yaml">
       yarnlab: 1
       qdta: 1
       allocations: <allocations/>
     </script></yarn-lab>
     <yarn-lab loading="eager" id="missing" src="missing.yaml"></yarn-lab>
     <yarn-lab loading="eager" id="unknown" example="no-such"></yarn-lab>
     <yarn-lab loading="eager" id="cut" link="v1=eJyr"></yarn-lab>
     <yarn-lab loading="eager" id="empty"></yarn-lab>`,
    { files: { "mine.yaml": BORROWING }, connect: "'self'" },
  );
  for (const lab of labs.slice(0, 4)) await expect(figure(lab, "app.marked:appC")).toHaveText("5");
  const causes = { bad: "qdta", missing: "answers 404", unknown: "no-such", cut: "cut off", empty: "needs an example" };
  for (const [id, cause] of Object.entries(causes)) {
    await expect(page.locator(`#${id}`).getByText(cause).filter({ visible: true }).first()).toBeVisible();
    await expect
      .poll(() => resultsOf(page, id))
      .toMatchObject([{ ok: false, problems: [{ message: expect.stringContaining(cause) }] }]);
  }
  expect((await resultsOf(page, "bad"))[0].problems[0]).toMatchObject({ line: 2, column: 1 });
  expect(await resultsOf(page, "example")).toMatchObject([
    { ok: true, steps: 16, finding: expect.stringMatching(/\w/) },
  ]);
});

test("src is read in the file's own encoding", async ({ visit }) => {
  const xml = `<?xml version="1.0" encoding="ISO-8859-1"?>\n${ALLOCATIONS.replace("etl", "größe")}`;
  const [lab] = await visit('<yarn-lab src="fair.xml"></yarn-lab>', {
    files: { "fair.xml": Buffer.from(xml, "latin1") },
    connect: "'self'",
  });
  await expect(figure(lab, "queue:root.größe")).toBeVisible();
});

test("twenty share one download and one worker, and each starts when scrolled to", async ({ page, visit }) => {
  const downloads = [];
  page.on("request", (request) => /\.(wasm|frames)$/.test(request.url()) && downloads.push(request.url()));
  const labs = await visit(`${"<br>".repeat(200)}${'<yarn-lab example="borrowing"></yarn-lab>'.repeat(20)}`);
  await expect(labs[0].getByText("Loading")).toBeAttached();
  expect(downloads).toEqual([]);

  for (const lab of labs) {
    await lab.scrollIntoViewIfNeeded();
    await expect(clock(lab)).toHaveText("0 s");
    if (lab === labs[0]) await expect(clock(labs[19])).toHaveCount(0);
  }
  await labs[7].getByRole("button", { name: "Step forward" }).click();
  await expect(clock(page)).toHaveText(labs.map((_, index) => (index === 7 ? "3 s" : "0 s")));
  expect(downloads).toHaveLength(1);

  for (const lab of labs.slice(6, 8)) await lab.getByRole("button", { name: "Edit" }).click();
  for (const lab of labs.slice(6, 8)) await expect(lab.locator(".source")).toBeVisible();
  expect(downloads).toHaveLength(2);
  expect(page.workers()).toHaveLength(1);
});

test("an embed edits on request, and links to the full page with the edit", async ({ page, visit, context }) => {
  const [lab, other] = await visit(
    '<yarn-lab id="a" example="borrowing"></yarn-lab><yarn-lab loading="eager" example="borrowing"></yarn-lab>',
  );
  await expect(figure(lab, "app.marked:appC")).toHaveText("5");
  await expect(editor(lab)).toHaveCount(0);
  await expectAccessible(page);

  await lab.getByRole("button", { name: "Edit" }).click();
  await lab.getByRole("button", { name: "Text", exact: true }).click();
  await editor(lab).press("ControlOrMeta+a");
  await page.keyboard.insertText(NO_PREEMPTION);
  await expect(figure(lab, "app.marked:appC")).toHaveText("0");
  await expect(figure(other, "app.marked:appC")).toHaveText("5");
  expect((await resultsOf(page, "a")).length).toBeGreaterThan(1);
  expect(await page.evaluate(() => [localStorage.length, location.hash])).toEqual([0, ""]);

  const [full] = await Promise.all([
    context.waitForEvent("page"),
    lab.getByRole("link", { name: "Open in yarnlab" }).click(),
  ]);
  await expect(full.locator("#scenario-text")).toHaveValue(/per_round: 0\n/);
});

test("attributes choose the panes, step, selection and comparison", async ({ visit }) => {
  const [lab] = await visit('<yarn-lab example="borrowing" step="15s" panes="chart"></yarn-lab>');
  await expect(figure(lab, "app.killed:appC")).toHaveText("5");
  await expect(clock(lab)).toBeHidden();

  const set = (name, value) => lab.evaluate((element, pair) => element.setAttribute(...pair), [name, value]);
  await set("panes", "chart, time");
  await set("step", "2");
  await expect(clock(lab)).toHaveText("6 s");
  await set("select", "app:appC");
  await expect(lab.locator("#tab-panel-why")).toContainText("appC");
  await lab.evaluate((element) => element.removeAttribute("select"));
  await set("compare", "yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round=0");
  await expect(figure(lab, "app.marked:appC")).toHaveText("0");
  await expect(lab.getByText("baseline").first()).toBeVisible();
});

test("an embed is light or dark as the text around it, whatever the system is", async ({ page, visit }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const [lab] = await visit('<yarn-lab example="borrowing"></yarn-lab>');
  const card = lab.locator(".yarnlab");
  const [light, dark] = ["rgb(255, 255, 255)", "rgb(23, 27, 34)"];
  await expect(card).toHaveCSS("background-color", light);
  await page.evaluate(() => document.body.style.setProperty("color", "oklch(90% 0.02 250)"));
  await expect(card).toHaveCSS("background-color", dark);
  await lab.evaluate((element) => element.setAttribute("theme", "light"));
  await expect(card).toHaveCSS("background-color", light);
});

test("an embed fits 360 px", async ({ page, visit }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  const [lab] = await visit('<yarn-lab example="borrowing" edit></yarn-lab>');
  await expect(clock(lab)).toBeVisible();
  expect(await pageWidth(page)).toBe(360);
});

test("embeds keep their size in a flex row, and under a small root font", async ({ page, visit }) => {
  const labs = await visit(`<div id="row">${'<yarn-lab example="borrowing"></yarn-lab>'.repeat(2)}</div>`);
  await page.evaluate(() => {
    document.documentElement.style.fontSize = "62.5%";
    document.getElementById("row").style.display = "flex";
  });
  for (const lab of labs) {
    await expect(lab.locator(".yarnlab")).toHaveCSS("font-size", "14px");
    expect((await lab.locator(".yarnlab").boundingBox()).width).toBeGreaterThan(600);
  }
  expect(await pageWidth(page)).toBe(1360);
});

test("Why opens in sight, in a frame and on a phone", async ({ page }) => {
  for (const width of [760, 360]) {
    await page.setViewportSize({ width, height: 680 });
    await page.goto(`embed.html?${width}#example=eight-apps`);
    await page.getByRole("button", { name: "Why?" }).click();
    await expect(page.locator("#tab-panel-why")).toBeInViewport({ ratio: 0.99 });
    await expect(clock(page)).toBeInViewport();
  }
});

test("an inline scenario needs no type on its script, and raw XML in a pre is told", async ({ page, visit }) => {
  const [script, escaped, raw] = await visit(
    `<yarn-lab hidden><script type="text/yaml">${FAIR}</script></yarn-lab>
     <yarn-lab loading="eager"><pre>${FAIR.replaceAll("<", "&lt;")}</pre></yarn-lab>
     <yarn-lab loading="eager"><pre>${FAIR}</pre></yarn-lab>`,
  );
  await page.locator("yarn-lab script").evaluate((element) => {
    element.removeAttribute("type");
    element.parentElement.hidden = false;
  });
  for (const lab of [script, escaped]) await expect(figure(lab, "queue:root.etl")).toBeVisible();
  await expect(raw.getByRole("alert")).toContainText("write each < as &lt;");
});

test("yarnlab.run gives the native report or the cause, and leaves the host's names alone", async ({
  page,
  visit,
  request,
}) => {
  await visit('<h2 id="fs">hadoop fs</h2>');
  const native = await (await request.post("api/run", { data: BORROWING })).json();
  expect(await page.evaluate((text) => yarnlab.run(text), BORROWING)).toEqual(native);
  expect(
    await page.evaluate(() =>
      yarnlab.run("yarnlab: 1\nqdta: 1\nallocations: <allocations/>").catch((error) => error.problems[0].line),
    ),
  ).toBe(2);
  expect(await page.evaluate(() => [window.fs.tagName, typeof process, typeof Go])).toEqual([
    "H2",
    "undefined",
    "undefined",
  ]);
});

test("an embed survives being moved, removed and given new text", async ({ visit }) => {
  const [lab] = await visit('<yarn-lab example="borrowing"></yarn-lab>');
  await lab.getByRole("button", { name: "Step forward" }).click();
  await expect(clock(lab)).toHaveText("3 s");
  await lab.evaluate((element) => document.body.append(element));
  await expect(clock(lab)).toHaveText("3 s");
  await lab.evaluate(async (element) => {
    element.remove();
    await new Promise(requestAnimationFrame);
    document.body.append(element);
  });
  await expect(clock(lab)).toHaveText("0 s");
  await lab.evaluate((element, text) => element.load(text), NO_PREEMPTION);
  await expect(figure(lab, "app.marked:appC")).toHaveText("0");
});

test("the iframe form and the picture work where scripts are not allowed", async ({ page, host, baseURL }) => {
  const html = `<iframe src="${baseURL}embed.html#example=borrowing&step=15s&theme=dark" width="100%" height="560"></iframe>
    <img src="${baseURL}api/chart.svg?example=borrowing">`;
  await page.goto(await host({ "index.html": html }, { "Content-Security-Policy": "script-src 'none'" }));
  const frame = page.frameLocator("iframe");
  await expect(figure(frame, "app.killed:appC")).toHaveText("5");
  await expect(frame.locator(".yarnlab")).toHaveCSS("background-color", "rgb(23, 27, 34)");
  await expect(clock(frame)).toBeInViewport();
  expect(await page.locator("img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(300);
});
