// Playwright drives only its own build of WebKit. This drives WebKitGTK, over WebDriver and on a display of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "./helpers.js";
import { test as base } from "./host.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const test = base.extend({
  /** webkit(path, body) sends a command of https://w3c.github.io/webdriver/ to a session, and gives its value. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures that one needs from this pattern.
  webkit: async ({}, use) => {
    const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x960x24"]);
    const [number] = await once(display.stdout, "data");
    const port = await freePort();
    const env = { PATH: process.env.PATH, HOME: test.info().outputPath(), DISPLAY: `:${Number(number)}` };
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
    const send = async (path, body, method = "POST") => {
      const reply = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
      const { value } = await reply.json();
      if (!reply.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
      return value;
    };
    try {
      await expect(() => send("status", undefined, "GET")).toPass();
      const { sessionId } = await send("session", { capabilities: {} });
      await use((path, body = {}) => send(`session/${sessionId}/${path}`, body));
      await send(`session/${sessionId}`, undefined, "DELETE");
    } finally {
      driver.kill();
      display.kill();
    }
  },
});

test("the main path and an embed run in WebKit", { tag: ["@on-demand", "@webkit"] }, async ({
  webkit,
  host,
  baseURL,
}) => {
  test.slow();
  const FIND = `const find = (selector) => (document.querySelector("yarn-lab")?.shadowRoot ?? document).querySelector(selector);`;
  const run = (script, ...args) => webkit("execute/sync", { script: FIND + script, args });
  const read = (selector) => run("const e = find(arguments[0]); return e && (e.value || e.textContent)", selector);
  const shows = (selector, text) => expect.poll(() => read(selector), { timeout: 90_000 }).toEqual(text);
  const element = async (selector) => `element/${Object.values(await run("return find(arguments[0])", selector))[0]}`;
  const click = async (selector) => webkit(`${await element(selector)}/click`);
  const figure = (subject) => `[data-region=charts] button[data-subject="${subject}"]`;

  await webkit("window/rect", { width: 1360, height: 900 });
  await webkit("url", { url: `${baseURL}#example=preempt-evenly` });
  await shows(figure("app.marked:appB"), "15");
  await click(".chip [role=switch]");
  await shows(figure("app.marked:appB"), "8");
  const pending = '[aria-label="Pending of queueC"]';
  await run("find(arguments[0]).focus(); find(arguments[0]).select()", pending);
  await webkit(`${await element(pending)}/value`, { text: "25" });
  await shows('[aria-label="Pending of root"]', "50");
  await click("[data-action=forward]");
  await shows(".clock strong", "3 s");
  await click(figure("app:appB"));
  await shows("#tab-panel-why", expect.stringContaining("appB"));
  await webkit("refresh");
  await shows('[aria-label="Pending of root"]', "50");

  const embed = `<script src="${baseURL}yarnlab.js"></script><yarn-lab example="borrowing"></yarn-lab>`;
  await webkit("url", { url: await host({ "index.html": embed }) });
  await shows(figure("app.marked:appC"), "5");
  await click("[data-action=forward]");
  await shows(".clock strong", "3 s");
});
