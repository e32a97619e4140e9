import { readFile } from "node:fs/promises";
import { ALLOCATIONS, FAIR, MATRIX } from "./fixtures.js";
import {
  cell,
  drop,
  expect,
  figure,
  notice,
  open,
  openText,
  paste,
  press,
  scenarioText,
  settled,
  test,
} from "./helpers.js";

const file = (name, content, encoding) => ({ name, mimeType: "text/xml", buffer: Buffer.from(content, encoding) });

async function choose(page, ...files) {
  await press(page, "Open");
  await page.getByLabel("Choose files").setInputFiles(files);
  await expect(page.getByRole("dialog")).toBeHidden();
  await settled(page);
}

async function download(page, label) {
  await press(page, "Share");
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("group", { name: "Download" }).getByRole("button", { name: label }).click(),
  ]);
  return { name: saved.suggestedFilename(), text: await readFile(await saved.path(), "utf8") };
}

const javaTest = (name, times) => `
  @Test
  public void ${name}() {
    int[][] qData = new int[][] {
      { 100, 10, 40, 20, 30 }, { 100, 100, 100, 100, 100 }, { 100, 30, 60, 10, 0 }, { 45, 20, 5, 20, 0 },
      { 0, 0, 0, 0, 0 }, { 4, 2, 1, 1, 0 }, { -1, 1, 1, 1, 1 }, { 4, 0, 0, 0, 0 } };
    buildPolicy(qData).editSchedule();
    verify(mDisp, times(${times})).handle(argThat(new IsPreemptionRequestFor(appB)));
  }`;

test("a matrix pasted from a spreadsheet becomes a scenario", async ({ page }) => {
  const rows = MATRIX.split("|\n")[1].replace(/ *#.*/g, "").replace(/^ +/gm, "").replace(/ +/g, "\t");
  await openText(page, rows);
  await expect(cell(page, "Used of queueB")).toHaveValue("60");
  await expect(figure(page, "app.marked:appC")).toHaveText("10");
});

test("of several tests one is chosen, and the switches that an old one needs are offered", async ({ page }) => {
  await openText(page, javaTest("testToday", 10) + javaTest("testOld", 15));
  await expect(page.getByRole("button", { name: "Expected 1 of 1" })).toBeVisible();
  await page.getByLabel("It holds 2 tests").selectOption("testOld");
  await page.getByRole("button", { name: "balancing on" }).click();
  await expect(figure(page, "app.marked:appB")).toHaveText("15");
  await expect(page.getByRole("button", { name: "Expected 1 of 1" })).toBeVisible();
});

test("a file opens in its own encoding, and yarn-site.xml joins it", async ({ page }) => {
  await open(page);
  const xml = ALLOCATIONS.replace("etl", "größe");
  await choose(page, file("fair.xml", `\ufeff${xml}`, "utf16le"));
  await expect(figure(page, "queue:root.größe")).toBeVisible();
  await choose(
    page,
    file("fair.xml", `<?xml version="1.0" encoding="ISO-8859-1"?>\n${xml.replace("ß", "ss")}`, "latin1"),
  );
  await expect(figure(page, "queue:root.grösse")).toBeVisible();
  await expect(page.getByRole("list", { name: "Your files" })).toContainText("fair.xml");

  const property = "<name>yarn.scheduler.fair.preemption</name><value>true</value>";
  await choose(page, file("yarn-site.xml", `<configuration><property>${property}</property></configuration>`));
  expect(await scenarioText(page)).toContain(property);
  await expect(figure(page, "queue:root.grösse")).toBeVisible();
});

test("a dropped file opens, and its problems are listed", async ({ page }) => {
  await open(page);
  await drop(page, "fair-scheduler.xml", ALLOCATIONS.replaceAll("maxAMShare", "maxAmShare"));
  await expect(page.getByRole("list", { name: "Problems" })).toContainText(/maxAmShare.*maxAMShare/);
});

test("what does not open is kept or refused with its cause", async ({ page }) => {
  await openText(page, MATRIX);
  await paste(page, "a stray word");
  await expect(notice(page)).toContainText("did not open");
  await choose(page, file("huge.xml", " ".repeat(9 << 20)));
  await expect(notice(page)).toContainText("the limit is 8 MiB");
  expect(await scenarioText(page)).toBe(MATRIX);

  const broken = ALLOCATIONS.replace("</queue>", "");
  await paste(page, broken);
  await expect(page.locator(".status.is-error")).toContainText(/line \d/);
  expect(await scenarioText(page)).toBe(broken);
});

test("the scenario and its result go back out as files", async ({ page }) => {
  await openText(page, FAIR);
  expect(await download(page, "Scenario .yaml")).toEqual({ name: "one-queue.yaml", text: FAIR });
  expect((await download(page, "Queues")).text).toContain("<maxAMShare>0.2</maxAMShare>");
  expect((await download(page, "Every step")).text).toContain("root.etl");
  expect((await download(page, "Chart")).text).toMatch(/<svg.*etl/s);

  await paste(page, MATRIX);
  const { text } = await download(page, "JUnit method");
  await paste(page, text);
  await expect(page.locator(".imported")).toContainText("Hadoop test");
  await expect(figure(page, "app.marked:appC")).toHaveText("10");
});
