// Follows each recipe of docs/embedding.md to the letter, and opens the site that it gives.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { inRepository } from "./browsers.js";
import { BORROWING } from "./fixtures.js";
import { clock, expect } from "./helpers.js";
import { test } from "./host.js";

const run = (command, args, cwd) => execFileSync(command, args, { cwd, stdio: "pipe" });

/** Makes a Python environment on first use, and gives the folder of its programs. */
function pip(requirement) {
  const environment = inRepository(`.tools/${requirement.replace("==", "-")}`);
  if (!existsSync(join(environment, "bin/python"))) run("python3", ["-m", "venv", environment]);
  run(join(environment, "bin/python"), ["-m", "pip", "install", "--quiet", requirement]);
  return join(environment, "bin");
}

/** Gives a folder the packages of a new Docusaurus site. */
function docusaurus(folder) {
  const tools = inRepository(".tools/docusaurus-3.9.2");
  const packages = ["@docusaurus/core@3.9.2", "@docusaurus/preset-classic@3.9.2", "react@19", "react-dom@19"];
  // The newest webpack refuses the options of this Docusaurus's progress bar.
  packages.push("webpack@5.101.3");
  if (!existsSync(join(tools, "package-lock.json"))) {
    run("npm", ["install", "--ignore-scripts", "--no-audit", "--prefix", tools, ...packages]);
  }
  symlinkSync(join(tools, "node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "package.json"), "{}");
}

/** Gives a folder a project with the site plugin of Hadoop 3.4.2. */
function maven(folder) {
  writeFileSync(
    join(folder, "pom.xml"),
    `<project>
      <modelVersion>4.0.0</modelVersion>
      <groupId>org.example</groupId><artifactId>runbook</artifactId><version>1</version><packaging>pom</packaging>
      <build><plugins><plugin><artifactId>maven-site-plugin</artifactId><version>3.9.1</version></plugin></plugins></build>
      <reporting><excludeDefaults>true</excludeDefaults></reporting>
    </project>`,
  );
}

/** For each recipe: its tags, what its reader has already, the folder that it builds, and the link to its page. */
const RECIPES = {
  "Plain HTML": { site: "." },
  MkDocs: { tag: ["@python"], prepare: () => pip("mkdocs==1.6.1"), site: "site" },
  Sphinx: { tag: ["@python"], prepare: () => pip("sphinx==8.1.3"), site: "_build" },
  "Material for MkDocs": {
    tag: ["@python", "@on-demand"],
    prepare: () => pip("mkdocs-material==9.6.20"),
    site: "site",
    link: "Queues",
  },
  Docusaurus: { tag: ["@on-demand"], prepare: docusaurus, site: "build" },
  "Maven site": { tag: ["@maven", "@on-demand"], prepare: maven, site: "target/site", framed: true },
};

const [, ...sections] = readFileSync(inRepository("docs/embedding.md"), "utf8")
  .split("\n## Recipes")[1]
  .split("\n### ");

for (const section of sections) {
  const name = section.slice(0, section.indexOf("\n"));
  const { tag = [], prepare, site, link, framed } = RECIPES[name];

  test(`the manual's recipe for ${name} gives a live embed`, { tag }, async ({ page, host, baseURL }) => {
    test.setTimeout(1_200_000);
    const folder = test.info().outputPath();
    const address = await host(join(folder, site));
    const recipe = section
      .replaceAll("https://example.org/yarnlab/", baseURL)
      .replaceAll("https://example.org/runbook/", address)
      .replaceAll("/runbook/", new URL(address).pathname);
    writeFileSync(join(folder, "scenario.yaml"), BORROWING);
    for (const [, file, content] of recipe.matchAll(/In `(.+?)`[^`]*:\n\n```\w+\n(.*?)```/gs)) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), content);
    }
    const PATH = [prepare?.(folder), inRepository("dist"), process.env.PATH].filter(Boolean).join(delimiter);
    const env = { ...process.env, PATH, NO_UPDATE_NOTIFIER: "1" };
    const commands = /```sh\n(.*?)```/s.exec(recipe)?.[1] ?? "";
    execFileSync("bash", ["-ec", commands], { cwd: folder, env, encoding: "utf8", stdio: "pipe" });

    // Themes ask other hosts for fonts and pictures, and MkDocs's own for a highlighter, which it calls.
    await page.route(
      ({ hostname }) => hostname !== "127.0.0.1",
      (route) => route.fulfill({ body: "var hljs = { highlightAll() {} };" }),
    );
    await page.goto(address);
    if (link) await page.locator("article").getByRole("link", { name: link }).click();
    const places = framed ? (await page.locator("iframe").all()).map((frame) => frame.contentFrame()) : [page];
    expect(places.length).toBeGreaterThan(0);
    for (const place of places) {
      await place.locator("yarn-lab").scrollIntoViewIfNeeded();
      await place.getByRole("button", { name: "Step forward", exact: true }).click();
      await expect(clock(place)).toHaveText("3 s");
    }
  });
}
