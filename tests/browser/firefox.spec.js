// Playwright drives only its own build of Firefox; Puppeteer drives the installed one, over WebDriver BiDi.
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "./browsers.js";

test("the main path runs in Firefox", { tag: "@firefox" }, async ({ baseURL }) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath(), timeout: 90_000 });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1360, height: 860 });
    const read = (selector) => page.$eval(selector, (e) => e.value || e.textContent).catch(() => null);
    const shows = (selector, text) => expect.poll(() => read(selector), { timeout: 60_000 }).toBe(text);
    const figure = (subject) => `[data-region=charts] button[data-subject="${subject}"]`;

    await page.goto(`${baseURL}#example=preempt-evenly`);
    await shows(figure("app.marked:appB"), "15");
    await page.click(".chip [role=switch]");
    await shows(figure("app.marked:appB"), "8");

    await page.click('[aria-label="Pending of queueC"]', { count: 3 });
    await page.keyboard.type("25");
    await shows('[aria-label="Pending of root"]', "50");
    await page.click("[data-action=forward]");
    await shows(".clock strong", "3 s");
    await page.click(figure("app:appB"));
    await page.waitForSelector("#tab-panel-why");

    await page.reload();
    await shows('[aria-label="Pending of root"]', "50");

    await page.click("[popovertarget=examples-menu]");
    await page.click('#examples-menu a[href="#example=cluster-am-share"]');
    await shows(figure("app.containers:clicks"), "1");
    await page.click("#source-text");
    await (await page.waitForSelector("#source-xml")).click();
    await (await page.waitForSelector(".editor-xml .code-editor >>> .cm-content")).click();
    await page.keyboard.type("<");
    await page.waitForSelector(".status.is-error");
  } finally {
    await browser.close();
  }
});
