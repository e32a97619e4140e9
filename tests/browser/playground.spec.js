import { FAIR, MATRIX } from "./fixtures.js";
import {
  cell,
  clock,
  editor,
  expect,
  figure,
  open,
  openText,
  paste,
  press,
  scenarioText,
  settled,
  showFile,
  test,
} from "./helpers.js";

test("the first example is drawn without any script", async ({ browser, baseURL }) => {
  const page = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  await page.goto(baseURL);
  await expect(page.locator("[data-region=finding]")).not.toBeEmpty();
  await expect(figure(page, "queue.ideal:root.queueA")).toHaveText(/\d/);
  await expect(cell(page, "Guaranteed of root")).toHaveValue("100");
});

test("what is clicked and typed before the engine arrives still counts", async ({ page }) => {
  let arrive;
  const held = new Promise((resolve) => {
    arrive = resolve;
  });
  await page.route("**/yarnlab.wasm", (route) => held.then(() => route.continue()));
  await page.goto("./", { waitUntil: "domcontentloaded" });
  await cell(page, "Pending of queueA").fill("12");
  await page.getByRole("button", { name: "Step forward" }).click();
  arrive();
  await expect(clock(page)).toHaveText("3 s");
  await expect(cell(page, "Pending of root")).toHaveValue("12");
});

test("a cell changes the result, its parent's sum and the text, and is undone", async ({ page }) => {
  await openText(page, MATRIX);
  await expect(figure(page, "app.marked:appC")).toHaveText("10");
  await cell(page, "Pending of queueA").selectText();
  await page.keyboard.type("16");
  await expect(figure(page, "queue.ideal:root.queueA")).toHaveText("16");
  await expect(cell(page, "Pending of root")).toHaveValue("16");
  await expect(cell(page, "Pending of queueA")).toBeFocused();
  expect(await scenarioText(page)).toMatch(/# a comment to keep\n +16 +16 /);

  while ((await scenarioText(page)) !== MATRIX) {
    await page.keyboard.press("ControlOrMeta+z");
    await settled(page);
  }
  await expect(cell(page, "Pending of queueA")).toHaveValue("10");
  await expect(figure(page, "app.marked:appC")).toHaveText("10");
  await page.keyboard.press("ArrowDown");
  await expect(cell(page, "Reserved of queueA")).toBeFocused();
});

test("queues are added and removed", async ({ page }) => {
  await openText(page, MATRIX);
  await press(page, "Add a queue under root");
  await expect(cell(page, "Children of root")).toHaveValue("4");
  await expect(figure(page, "queue:root.queueD")).toBeVisible();
  await press(page, "Remove queueB");
  await expect(cell(page, "Used of root")).toHaveValue("40");
});

test("preempt_evenly turns 1 and 15 into 8 and 8", async ({ page }) => {
  await open(page);
  await press(page, "Examples");
  await page.locator('#examples-menu a[href="#example=preempt-evenly"]').click();
  await expect(page).toHaveURL(/#example=preempt-evenly$/);
  await expect(figure(page, "app.marked:appA")).toHaveText("1");
  await expect(figure(page, "app.marked:appB")).toHaveText("15");
  const chip = page.locator(".chip", { hasText: /evenly/i });
  await expect(chip).toContainText("in no Hadoop release");
  await chip.getByRole("switch").check();
  await expect(figure(page, "app.marked:appA")).toHaveText("8");
  await expect(figure(page, "app.marked:appB")).toHaveText("8");
  expect(await scenarioText(page)).toContain("preempt_evenly: true\n");
});

test("the XML, the forms and the settings edit one text", async ({ page }) => {
  await openText(page, FAIR);
  await expect(figure(page, "app.containers:two")).toHaveText("0");
  await showFile(page, "fair-scheduler.xml");
  await editor(page).getByText("0.2").click();
  await page.keyboard.press("End");
  for (const _ of "</maxAMShare>") await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("5");
  await expect(figure(page, "app.containers:two")).toHaveText("3");
  expect(await scenarioText(page)).toBe(FAIR.replace("0.2", "0.25"));

  await press(page, "Nodes and apps");
  await page.getByRole("group", { name: "App one" }).getByLabel("Tasks", { exact: true }).fill("3");
  await expect(figure(page, "app.containers:one")).toHaveText("4");
  await press(page, "Add an app");
  await expect(figure(page, "app:app3")).toBeVisible();

  await press(page, "Queues");
  await page.locator(".tree").getByRole("button", { name: "root.etl", exact: true }).click();
  const share = cell(page, "AM share");
  await expect(share).toHaveValue("0.25");
  await share.fill("0.1");
  await showFile(page, "fair-scheduler.xml");
  await expect(editor(page)).toContainText("<maxAMShare>0.1</maxAMShare>");
});

test("steps go past until, back, and to the start", async ({ page }) => {
  await openText(page, MATRIX);
  await press(page, "Step forward");
  await press(page, "Step forward");
  await expect(clock(page)).toHaveText("6 s");
  await press(page, "Step back");
  await expect(clock(page)).toHaveText("3 s");
  await page.keyboard.press("n");
  await expect(figure(page, "app.killed:appC")).toHaveText("10");
  await page.getByRole("slider", { name: "Step" }).fill("1");
  await expect(figure(page, "app.killed:appC")).toHaveText("0");
  await press(page, "Reset");
  await expect(page.locator(".clock")).toHaveText("0 s");
});

test("play runs until the cluster has settled", async ({ page }) => {
  await openText(page, MATRIX);
  await page.getByLabel("Speed of play").selectOption("20");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect(figure(page, "app.containers:appA")).toHaveText("10");
  await expect(figure(page, "app.killed:appC")).toHaveText("10");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeFocused();
});

test("pointing at a queue lights its bar and its source", async ({ page }) => {
  await openText(page, MATRIX);
  await cell(page, "Used of queueB").hover();
  await expect(page.locator("[data-region=charts] .is-linked").first()).toContainText("queueB");
  await paste(page, FAIR);
  await showFile(page, "fair-scheduler.xml");
  await editor(page).waitFor();
  await figure(page, "queue:root.etl").hover();
  await expect(editor(page).locator(".cm-linked")).toHaveText('<queue name="etl">');
});

test("the chosen theme is kept", async ({ page }) => {
  await open(page);
  await press(page, "Switch between light and dark");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
