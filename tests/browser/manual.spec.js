import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inRepository } from "./browsers.js";
import { clock, editor, expect, expectAccessible, figure, pageWidth, press, settled } from "./helpers.js";
import { test } from "./host.js";

const manual = inRepository("dist/site/docs");
const pages = () => readdirSync(manual).filter((name) => name.endsWith(".html"));
const read = (name) => readFileSync(join(manual, name), "utf8");

test("every page is in the contents, and every link leads somewhere", () => {
  const broken = [];
  for (const name of pages()) {
    if (name !== "index.html" && !read(name).includes('aria-current="page"')) broken.push(`${name} is not in index.md`);
    for (const [, file, anchor] of read(name).matchAll(
      /<(?:a href|img src)="(?!\w+:|\.\.\/[#"])([^"#]*)(?:#([^"]*))?"/g,
    )) {
      const target = file || name;
      if (!existsSync(join(manual, target)) || (anchor && !read(target).includes(` id="${anchor}"`))) {
        broken.push(`${name} links to ${file}#${anchor ?? ""}`);
      }
    }
  }
  expect(broken).toEqual([]);
});

test("every embed of the manual runs, and no page is wider than a phone", async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 360, height: 700 });
  for (const name of pages()) {
    await page.goto(`docs/${name}`);
    for (const lab of await page.locator("yarn-lab").all()) {
      const ran = (element) =>
        new Promise((resolve) => {
          element.addEventListener("yarnlab-result", ({ detail }) => resolve(detail));
          element.start();
        });
      expect(await lab.evaluate(ran), name).toMatchObject({ ok: true });
    }
    expect(await pageWidth(page), name).toBe(360);
  }
});

test("the whole site works from a plain static host, under a path", async ({ page, host }) => {
  const site = await host(inRepository("dist/site"));
  const missing = [];
  page.on("response", (response) => response.ok() || missing.push(response.url()));
  await page.goto(`${site}docs/`);
  await expect(figure(page, "app.marked:appC")).toHaveText("5");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await settled(page);
  await press(page, "Step forward");
  await expect(clock(page)).toHaveText("3 s");
  await press(page, "Text");
  await expect(editor(page)).toContainText("yarnlab: 1");
  expect(missing).toEqual([]);
});

test("every sample shows the text of its fence, whatever its language", async ({ page }) => {
  for (const name of pages()) {
    const markdown = readFileSync(inRepository(`docs/${name.replace(".html", ".md")}`), "utf8");
    const fences = Array.from(markdown.matchAll(/^( *)(```+)[^\n]*\n(.*?)^\1\2$/gms), ([, indent, , text]) =>
      text.replace(new RegExp(`^${indent}`, "gm"), "").trim(),
    );
    const samples = await page.evaluate((html) => {
      const parsed = new DOMParser().parseFromString(html, "text/html");
      return Array.from(parsed.querySelectorAll("main pre > code"), (code) => code.textContent.trim());
    }, read(name));
    expect(samples, name).toEqual(fences);
  }
});

test("a setting's effect is in view, on a laptop and on a phone", async ({ page }) => {
  await page.goto("docs/settings.html");
  for (const width of [1280, 1000, 360]) {
    await page.setViewportSize({ width, height: 720 });
    const hidden = await page.locator(".table").evaluateAll((all) => all.map((t) => t.scrollWidth - t.clientWidth));
    expect(hidden.length).toBeGreaterThan(5);
    expect(Math.max(...hidden), `${width} px`).toBe(0);
  }
});

test("a phone has the sections of the page", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto("docs/deploying.html");
  const sections = page.getByRole("navigation", { name: "On this page" });
  await sections.getByText("On this page").click();
  await sections.getByRole("link", { name: "The edge worker" }).click();
  await expect(page.getByRole("heading", { name: "The edge worker" })).toBeInViewport();
});

test("search finds sections and settings, by the keyboard alone", async ({ page }) => {
  await page.goto("docs/install.html");
  await page.keyboard.press("/");
  const box = page.getByRole("searchbox");
  const results = page.getByRole("dialog").getByRole("link");
  for (const [query, href] of [
    ["how do I embed in Sphinx?", "embedding.html#sphinx"],
    ["COMPLETIONS zsh", "install.html#shell-completion"],
    ["<maxAMShare>", /^settings.html#row-.*maxamshare/],
    ["yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill", /#row-max_wait_before_kill$/],
  ]) {
    await box.fill(query);
    await expect(results.first(), query).toHaveAttribute("href", href);
  }
  await expectAccessible(page);
  await box.fill("(((xyzzy");
  await expect(page.getByRole("dialog")).toContainText("No page has these words.");
  await box.fill("natural_termination_factor");
  await expect(results.first()).toContainText("natural_termination_factor");
  await page.keyboard.press("Enter");
  await expect(page.locator("tr:target")).toContainText("natural_termination_factor");
  await expect(page.locator("tr:target")).toBeInViewport();
});

test("search says when its index did not load, and tries again", async ({ page }) => {
  await page.route("**/search.json", (route) => route.abort());
  await page.goto("docs/install.html");
  await page.getByRole("button", { name: "Search" }).click();
  await expect(page.getByRole("dialog")).toContainText("did not load");
  await page.unroute("**/search.json");
  await page.getByRole("searchbox").fill("archives");
  await page.getByRole("dialog").getByRole("link").first().click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(page.getByRole("heading", { name: "Archives" })).toBeInViewport();
});
