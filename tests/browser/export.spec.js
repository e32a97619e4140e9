import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inRepository } from "./browsers.js";
import { BORROWING, NO_PREEMPTION } from "./fixtures.js";
import { clock, copied, expect, expectAccessible, figure, open, press, setText, test } from "./helpers.js";

const yarnlab = inRepository("dist/yarnlab");

/** Runs yarnlab export, and gives the file's address. */
function exported(args, input) {
  const file = test.info().outputPath("exported.html");
  execFileSync(yarnlab, ["export", "-o", file, ...args], { input });
  return pathToFileURL(file).href;
}

test("an exported file steps and edits from disk, with no network", async ({ page, context }) => {
  const title = "</script><b>Mine</b>";
  const address = exported(["--at", "12s", "-"], BORROWING.replace(/title: .*/, `title: ${title}`));
  const requests = [];
  context.on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  await context.setOffline(true);
  await page.goto(address);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await expect(clock(page)).toHaveText("12 s");
  await press(page, "Step forward");
  await expect(figure(page, "app.killed:appC")).toHaveText("5");
  await expect(page.getByRole("link", { name: "Open in yarnlab" })).toHaveCount(0);
  await expectAccessible(page);

  await press(page, "Edit");
  await setText(page, NO_PREEMPTION);
  await expect(figure(page, "app.killed:appC")).toHaveText("0");
  expect(requests).toEqual([address]);
});

test("a share link exports with its step", async ({ page }) => {
  await open(page, "borrowing");
  await press(page, "Step forward");
  const command = await copied(page, "offline file");
  await page.goto(exported([/^yarnlab export.*"(.*)"/.exec(command)[1]]));
  await expect(clock(page)).toHaveText("3 s");
});

test("a refused scenario makes no file", () => {
  const file = test.info().outputPath("refused.html");
  const { status, stderr } = spawnSync(yarnlab, ["export", "-o", file, "-"], { input: "yarnlab: 1\nqdta: 1" });
  expect([status, `${stderr}`, existsSync(file)]).toEqual([2, expect.stringMatching(/^-:2:1: /), false]);
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("an exported file shows its picture", async ({ page }) => {
    await page.goto(exported(["-"], BORROWING));
    expect((await page.getByRole("img").boundingBox()).height).toBeGreaterThan(200);
  });
});
