import { readFile } from "node:fs/promises";
import { click, editor, expect, expectAccessible, open, press, settled, showFile, test } from "./helpers.js";

const property = (name, value) =>
  `  <property>\n    <name>${name}</name>\n    <value>${value}</value>\n  </property>\n`;

const QUEUES = [
  '\ufeff<?xml version="1.0"?>\n<!-- Queues\u00a0of the platform team -->\n<configuration>\n',
  property("yarn.scheduler.capacity.root.queues", "etl"),
  "  \n",
  property("yarn.scheduler.capacity.root.etl.capacity", 100),
  "</configuration>",
]
  .join("")
  .replaceAll("\n", "\r\n");

const SITE = [
  '<?xml version="1.0" encoding="ISO-8859-1"?>\n<!-- Größe -->\n<configuration>\n',
  property("yarn.resourcemanager.hostname", "rm1.example.org"),
  property("yarn.nodemanager.resource.memory-mb", 65536),
  property("yarn.scheduler.maximum-allocation-mb", 16384),
  "</configuration>\n",
].join("");

const files = (page) => page.getByRole("list", { name: "Your files" });

async function choose(page, name, buffer) {
  await press(page, "Open");
  await page.getByLabel("Choose files").setInputFiles({ name, mimeType: "text/xml", buffer });
  await expect(files(page)).toContainText(name);
  await settled(page);
}

async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent("download"), files(page).getByRole("button", { name }).click()]);
  expect(saved.suggestedFilename()).toBe(name);
  return readFile(await saved.path());
}

test("an operator's files come back with nothing changed but the fix", async ({ page }) => {
  await open(page);
  await choose(page, "capacity-scheduler.xml", Buffer.from(QUEUES));
  await press(page, "Nodes and apps");
  await page.locator('[data-arg="apps.0.am.memory"]').fill("20g");
  await settled(page);
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain("20g");
  await page.reload();
  await settled(page);

  await choose(page, "yarn-site.xml", Buffer.from(SITE, "latin1"));
  await expect(page.locator(".files")).toContainText("The nodes are made up");
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
  expect(await download(page, "yarn-site.xml")).toEqual(Buffer.from(SITE, "latin1"));

  await press(page, "Fix");
  await click(page.getByRole("group", { name: "App to fix" }).getByRole("button", { name: /^etl-job / }));
  const fix = page.locator(".ex-fixes > li").first();
  await expect(fix).toContainText("In yarn-site.xml");
  await click(fix.getByRole("button", { name: /^Apply/ }));
  await expect(files(page)).toContainText("yarn-site.xml edited");

  expect(await download(page, "capacity-scheduler.xml")).toEqual(Buffer.from(QUEUES));
  expect(await download(page, "yarn-site.xml")).toEqual(Buffer.from(SITE.replace("16384", "20480"), "latin1"));
  await showFile(page, "yarn-site.xml");
  await expect(editor(page)).toContainText("rm1.example.org");
  await expectAccessible(page);
});

test("a file comes back in UTF-16 or GBK", async ({ page }) => {
  await open(page);
  const xml = '<allocations><!-- NAME --><queue name="etl"/></allocations>\n';
  const [before, after] = `<?xml version="1.0" encoding="GBK"?>${xml}`.split("NAME");
  for (const [name, buffer] of Object.entries({
    "wide.xml": Buffer.from(`\ufeff${xml.replace("NAME", "队列")}`, "utf16le"),
    "gbk.xml": Buffer.concat([Buffer.from(before), Buffer.from("b6d3c1d0", "hex"), Buffer.from(after)]),
  })) {
    await choose(page, name, buffer);
    expect(await download(page, name)).toEqual(buffer);
  }
});
