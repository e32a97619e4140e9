import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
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

/** Runs a Python module, from an environment of our own that is made on first use. */
function python(requirement, args, cwd) {
  const environment = inRepository(`.tools/${requirement.replace("==", "-")}`);
  const interpreter = join(environment, "bin/python");
  if (!existsSync(interpreter)) execFileSync("python3", ["-m", "venv", environment]);
  execFileSync(interpreter, ["-m", "pip", "install", "--quiet", requirement], { stdio: "pipe" });
  execFileSync(interpreter, ["-m", ...args], { cwd, stdio: "pipe" });
}

/** Each builds the files in a folder, and gives the folder of the result. */
const generators = {
  "Plain HTML": () => ".",
  MkDocs: (folder) => python("mkdocs==1.6.1", ["mkdocs", "build"], folder) ?? "site",
  Sphinx: (folder) => python("sphinx==8.1.3", ["sphinx", "build", ".", "_build"], folder) ?? "_build",
};

for (const [name, build] of Object.entries(generators)) {
  test(`the manual's recipe for ${name} gives a live embed`, async ({ page, host, baseURL }) => {
    test.slow();
    const sections = readFileSync(inRepository("docs/embedding.md"), "utf8").split("\n### ");
    const recipe = sections.find((section) => section.startsWith(name));
    const folder = test.info().outputPath();
    for (const [, file, content] of recipe.matchAll(/In `(.+?)`:\n\n```\w+\n(.*?)```/gs)) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), content.replaceAll("https://example.org/yarnlab/", baseURL));
    }
    // MkDocs's own theme asks a CDN for a highlighter, which it calls as the page loads.
    await page.route(
      ({ hostname }) => hostname !== "127.0.0.1",
      (route) => route.fulfill({ body: "var hljs = { highlightAll() {} };" }),
    );
    await page.goto(await host(join(folder, build(folder))));
    await press(page, "Step forward");
    await expect(clock(page)).toHaveText("3 s");
  });
}
