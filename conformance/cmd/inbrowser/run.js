// Usage: node run.js WASM_EXEC_JS MODULE_WASM < SCENARIO. Runs the module in Chromium and prints what it measured.
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";

const [runtimePath, modulePath] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-background-networking", "--disable-component-update"],
});
try {
  const page = await browser.newPage();
  await page.addScriptTag({ path: runtimePath });
  const input = { scenario: readFileSync(0, "utf8"), module: readFileSync(modulePath, "base64") };
  const measured = await page.evaluate(async ({ scenario, module }) => {
    const globals = /** @type {any} */ (globalThis);
    globals.scenario = scenario;
    const go = new globals.Go();
    const response = fetch(`data:application/wasm;base64,${module}`);
    const { instance } = await WebAssembly.instantiateStreaming(response, go.importObject);
    await go.run(instance);
    const memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);
    return { spread: JSON.parse(globals.spread), memoryBytes: memory.buffer.byteLength };
  }, input);
  console.log(JSON.stringify(measured));
} finally {
  await browser.close();
}
