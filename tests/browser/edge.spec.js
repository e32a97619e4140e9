import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Miniflare } from "miniflare";
import { inRepository } from "./browsers.js";
import { BORROWING } from "./fixtures.js";
import { expect, figure } from "./helpers.js";
import { test } from "./host.js";

const wrangler = JSON.parse(readFileSync(inRepository("wasm/edge/wrangler.json"), "utf8"));
const main = inRepository(`wasm/edge/${wrangler.main}`);
const modules = [main, ...["wasm_exec.js", "runtime.mjs", "app.wasm"].map((name) => join(dirname(main), name))];

test.describe.configure({ mode: "default" });
let miniflare;
let edge;

test.beforeAll(async () => {
  miniflare = new Miniflare({
    host: "127.0.0.1",
    port: 0,
    cf: false,
    telemetry: { enabled: false },
    outboundService: () => new Response("The worker has no business on the network.", { status: 403 }),
    compatibilityDate: wrangler.compatibility_date,
    modulesRoot: dirname(main),
    modules: modules.map((path) => ({ path, type: path.endsWith(".wasm") ? "CompiledWasm" : "ESModule" })),
    assets: {
      directory: inRepository(`wasm/edge/${wrangler.assets.directory}`),
      assetConfig: { html_handling: wrangler.assets.html_handling },
      routerConfig: { has_user_worker: true },
    },
  });
  edge = (await miniflare.ready).href;
});

test.afterAll(() => miniflare?.dispose());

test("the worker is under the platform's limit on size", () => {
  expect(Buffer.concat(modules.map((path) => readFileSync(path))).length).toBeLessThan(63.9 * 2 ** 20);
});

test("every example gets the native program's report", async ({ request }) => {
  test.slow();
  const names = readdirSync(inRepository("scenarios")).filter((name) => name.endsWith(".yaml"));
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) {
    const file = inRepository(`scenarios/${name}`);
    const reply = await request.post(`${edge}api/run`, { data: readFileSync(file) });
    if (name === "working-day.yaml") {
      expect(reply.status(), "a day's report is past the worker's limits").toBe(413);
      continue;
    }
    const native = execFileSync(inRepository("dist/yarnlab"), ["run", "--json", file], {
      maxBuffer: 2 ** 28,
      stdio: "pipe",
    });
    expect(await reply.json(), name).toEqual(JSON.parse(native));
  }
});

test("charts, oEmbed and refusals are those of yarnlab serve", async ({ request, baseURL }) => {
  const ask = async (base, path, data) => {
    const address = base + path.replace("SITE", encodeURIComponent(`${base}#example=borrowing`));
    const reply = await (data ? request.post(address, { data }) : request.get(address));
    const { "content-type": type, "cache-control": cache, "access-control-allow-origin": cors } = reply.headers();
    return { status: reply.status(), type, cache, cors, body: (await reply.text()).replaceAll(base, "/") };
  };
  for (const [status, path, data] of [
    [200, "api/chart.svg?example=borrowing&step=5"],
    [200, "api/oembed?url=SITE"],
    [400, "api/chart.svg?v1=eJyr"],
    [400, "api/run", "yarnlab: 1\nqdta: 1"],
    [400, "api/run", `yarnlab: 1\nqdata: ${"[".repeat(20_000)}`],
    [400, "api/run", `<allocations>${"<queue name='a'>".repeat(5000)}`],
  ]) {
    const answer = await ask(edge, path, data);
    expect(answer, path).toEqual({ ...(await ask(baseURL, path, data)), status });
  }
});

test("it refuses what is past its own limits, and goes on serving", async ({ request }) => {
  for (const [data, status, cause] of [
    [BORROWING + "#".repeat(128 << 10), 413, "128 KiB"],
    [BORROWING.replace(/until: .*/, "until: 10h"), 413, "10000 entries"],
    ["{yarnlab: 1, allocations: <allocations/>, apps: [{name: a, count: 50000}]}", 400, "50000 apps and nodes"],
    [BORROWING, 200, "appC"],
  ]) {
    // The runtime drops a connection whose body was left unread, so none is used twice.
    const reply = await request.post(`${edge}api/run`, { data, headers: { connection: "close" } });
    expect([reply.status(), await reply.text()]).toEqual([status, expect.stringContaining(cause)]);
  }
});

test("the site beside it serves the page, the manual and embeds on other origins", async ({ page, host }) => {
  await page.goto(`${edge}#example=borrowing`);
  await expect(page.locator(".yarnlab:not([data-busy])")).toBeVisible();
  await page.goto(`${edge}docs`);
  await expect(page).toHaveTitle(/manual/);
  await page.goto(
    await host({ "index.html": `<script src="${edge}yarnlab.js"></script><yarn-lab example="borrowing"></yarn-lab>` }),
  );
  await expect(figure(page, "app.marked:appC")).toHaveText("5");
});
