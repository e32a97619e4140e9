import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export { expect };

/** Playwright's test, which also fails if the page throws or breaks its Content-Security-Policy. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Waits until the page shows the outcome of everything that was asked of it. */
export const settled = (page) => page.locator(".yarnlab:not([data-busy])").waitFor({ timeout: 60_000 });

/** Loads the page: on an example, or as a first visit finds it. */
export async function open(page, example) {
  await page.goto(example ? `./#example=${example}` : "./");
  await settled(page);
}

/** Clicks, and waits for the outcome. */
export async function click(locator) {
  await locator.click();
  await settled(locator.page());
}

/** Presses a button by its exact name. */
export const press = (page, name) => click(page.getByRole("button", { name, exact: true }));

/** Replaces the scenario's text, as an edit by hand does. */
export async function setText(page, text) {
  await press(page, "Text");
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText(text);
  await settled(page);
}

/** Shows one of the scenario's XML files in the editor. */
export async function showFile(page, name) {
  await press(page, "Text");
  await press(page, name);
}

export const scenarioText = (page) => page.locator("#scenario-text").inputValue();

/** The code editor that is showing, to type into. */
export const editor = (page) => page.locator(".editor:visible .cm-content");

/** A number on the charts, by its subject: figure(page, "app.marked:appA"). */
export const figure = (page, subject) => page.locator(`[data-region=charts] button[data-subject="${subject}"]`).first();

export const notice = (page) => page.locator(".notice");

export const clock = (page) => page.locator(".clock strong");

/** Pastes text where no input has the focus. */
export async function paste(page, text) {
  await page.evaluate((content) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", content);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
  await settled(page);
}

/** Drops a file on the page. */
export async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.locator(".result").dispatchEvent("drop", { dataTransfer });
}

/** What an entry of the Share menu puts on the clipboard. */
export async function copied(page, label) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Share");
  await click(page.locator("#share-menu").getByRole("button", { name: label }));
  return page.evaluate(() => navigator.clipboard.readText());
}

export const pageWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth);

/** Asks axe about the page as it stands, in the light and in the dark theme. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    // Only colours differ between the themes, so the other rules run once.
    const axe = new AxeBuilder({ page });
    if (colorScheme === "dark") axe.withRules(["color-contrast", "link-in-text-block"]);
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.target} ${n.failureSummary}`));
    expect.soft(found, `axe, ${colorScheme} theme`).toEqual([]);
  }
}

/** Loads the page and opens text in it, as a paste does. */
export async function openText(page, text) {
  await open(page);
  await paste(page, text);
}

/** An input of the matrix: cell(page, "Used of queueB"). */
export const cell = (page, name) => page.getByRole("textbox", { name, exact: true });
