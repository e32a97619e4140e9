// Measures, for each scenario of the gallery, the time from a keystroke to the painted result,
// beside the time that the browser needs to parse and lay out that result's finished markup.
import { readFile } from "node:fs/promises";
import { chromium } from "@playwright/test";
import { chromiumPath, inRepository, serve } from "./browsers.js";
import { editor, press, settled } from "./helpers.js";

const WARM_UP = 4;
const SAMPLES = 20;
// The target is the longer of three times the browser's own layout and two frames.
const LAYOUTS = 3;
const TWO_FRAMES_MS = 2000 / 60;

/** Runs in the page. Resolves when the next key's outcome has been painted. */
function timeNextKey() {
  const root = document.querySelector(".yarnlab");
  window.timing = new Promise((resolve) => {
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (!pressed || root.hasAttribute("data-busy")) return;
      observer.disconnect();
      root.getBoundingClientRect();
      const laidOut = performance.now() - pressed;
      // A task posted from an animation frame runs once that frame is painted.
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve({ laidOut, painted: performance.now() - pressed });
        port2.postMessage(null);
      });
    });
    observer.observe(root, { attributeFilter: ["data-busy"] });
  });
}

/** Runs in the page. Lays out the result's markup afresh, in a twin of its pane. */
function timeLayout() {
  const result = document.querySelector(".result");
  const markup = result.innerHTML;
  const twin = result.cloneNode();
  const start = performance.now();
  twin.innerHTML = markup;
  result.after(twin);
  twin.getBoundingClientRect();
  const elapsed = performance.now() - start;
  twin.remove();
  result.getBoundingClientRect();
  return elapsed;
}

/** Puts the focus on a figure that changes the run, and returns a way to type the nth digit over it. */
async function aim(page) {
  let input = page.getByLabel(/^Pending of/).last();
  if (await page.locator("#source-workload").count()) {
    await press(page, "Nodes and apps");
    input = page.getByLabel("Tasks", { exact: true }).first();
  }
  if (await input.isVisible()) return () => input.selectText();
  // A mock has only its text. There each digit goes into a comment, and the whole run is still made again.
  await press(page, "Text");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("\n# ");
  return () => settled(page);
}

async function measure(page) {
  const select = await aim(page);
  const samples = [];
  for (let i = -WARM_UP; i < SAMPLES; i++) {
    await select();
    await page.evaluate(timeNextKey);
    await page.keyboard.press(i % 2 ? "3" : "7");
    const sample = await page.evaluate(() => window.timing);
    if (i >= 0) samples.push(sample);
  }
  for (const sample of samples) sample.layout = await page.evaluate(timeLayout);
  return samples;
}

function row(name, samples) {
  const p95 = (field) => samples.map((s) => s[field]).sort((a, b) => a - b)[Math.ceil(samples.length * 0.95) - 1];
  const figures = [p95("laidOut"), p95("painted"), p95("layout"), p95("painted") / p95("layout")];
  const isMet = p95("painted") <= Math.max(LAYOUTS * p95("layout"), TWO_FRAMES_MS);
  const columns = figures.map((figure) => figure.toFixed(1).padStart(12)).join("");
  return `${name.padEnd(28)}${columns}  ${isMet ? "met" : "missed"}`;
}

const gallery = JSON.parse(await readFile(inRepository("scenarios/index.json"), "utf8"));
const names = process.argv.length > 2 ? process.argv.slice(2) : gallery.map((entry) => entry.name);
const server = await serve();
const browser = await chromium.launch({ executablePath: chromiumPath() });
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, serviceWorkers: "block" });
  console.log(`Keystroke to result in Chromium ${browser.version()}: 95th percentiles of ${SAMPLES} keys, in ms`);
  console.log(
    "".padEnd(28) + ["to laid out", "to painted", "layout only", "ratio"].map((h) => h.padStart(12)).join(""),
  );
  const all = [];
  for (const name of names) {
    await page.goto(`${server.url}#example=${name}`);
    await settled(page);
    const samples = await measure(page);
    all.push(...samples);
    console.log(row(name, samples));
  }
  console.log(row("all", all));
} finally {
  await browser.close();
  await server.stop();
}
