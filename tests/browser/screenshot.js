// Takes the README's picture. After ./build.sh quick, run: node tests/browser/screenshot.js
import { chromium } from "@playwright/test";
import { chromiumPath, inRepository, serve } from "./browsers.js";
import { figure, settled } from "./helpers.js";

const server = await serve();
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  const page = await browser.newPage({
    viewport: { width: 1360, height: 860 },
    deviceScaleFactor: 1.5,
    reducedMotion: "reduce",
  });
  await page.goto(server.url);
  await settled(page);
  await figure(page, "queue.toBePreempted:root.queueB").click();
  await settled(page);
  await page.screenshot({ path: inRepository("docs/playground.png") });
} finally {
  await browser.close();
  await server.stop();
}
