import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request as openRequest } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Miniflare } from "miniflare";
import { inRepository } from "./browsers.js";
import { BORROWING } from "./fixtures.js";
import { expect, figure } from "./helpers.js";
import { test } from "./host.js";

const configuration = inRepository("wasm/edge/wrangler.json");
const wrangler = JSON.parse(readFileSync(configuration, "utf8"));

/** Stands before the worker, and notes the most Go runtimes at once and the most memory of any. */
const GAUGE = `
  import worker from "./entry.js";
  const most = { runtimes: 0, bytes: 0 };
  let running = 0;
  const { run } = Go.prototype;
  Go.prototype.run = async function (instance, context) {
    most.runtimes = Math.max(most.runtimes, ++running);
    await run.call(this, instance, context);
    most.bytes = Math.max(most.bytes, instance.exports.mem.buffer.byteLength);
    running--;
  };
  export default { fetch: (request, ...rest) => request.url.endsWith("/most") ? Response.json(most) : worker.fetch(request, ...rest) };`;

test.describe.configure({ mode: "default" });
/** The files that wrangler would upload. */
let upload;
let miniflare;
let edge;

/** Has wrangler check the configuration and bundle the worker into a folder. It needs no account and no network. */
function dryRun(folder) {
  const offline = {
    WRANGLER_SEND_METRICS: "false",
    WRANGLER_SEND_ERROR_REPORTS: "false",
    WRANGLER_HIDE_BANNER: "true",
  };
  const env = { PATH: process.env.PATH, HOME: folder, ...offline };
  const args = ["deploy", "--dry-run", "--config", configuration, "--outdir", folder];
  execFileSync(inRepository("node_modules/.bin/wrangler"), args, { env, cwd: folder, stdio: "pipe" });
  return readdirSync(folder)
    .filter((name) => /\.(js|wasm)$/.test(name))
    .map((name) => join(folder, name));
}

test.beforeAll(async () => {
  const folder = test.info().outputPath();
  upload = dryRun(folder);
  const gauge = join(folder, "gauge.mjs");
  writeFileSync(gauge, GAUGE);
  miniflare = new Miniflare({
    host: "127.0.0.1",
    port: 0,
    cf: false,
    telemetry: { enabled: false },
    outboundService: () => new Response("The worker has no business on the network.", { status: 403 }),
    compatibilityDate: wrangler.compatibility_date,
    modulesRoot: folder,
    modules: [gauge, ...upload].map((path) => ({ path, type: path.endsWith(".wasm") ? "CompiledWasm" : "ESModule" })),
    assets: {
      directory: inRepository(`wasm/edge/${wrangler.assets.directory}`),
      assetConfig: { html_handling: wrangler.assets.html_handling },
      routerConfig: { has_user_worker: true },
    },
  });
  edge = (await miniflare.ready).href;
});

test.afterAll(() => miniflare?.dispose());

// The limits are those of https://developers.cloudflare.com/workers/platform/limits/.
test("the upload is within the platform's limits on size", () => {
  const worker = Buffer.concat(upload.map((path) => readFileSync(path)));
  expect(upload).toHaveLength(2);
  expect(worker.length).toBeLessThan(64 * 2 ** 20);
  expect(gzipSync(worker).length, "the paid plan's former limit").toBeLessThan(10e6);
  expect(readFileSync(inRepository("dist/edge/assets/yarnlab.wasm")).length).toBeLessThan(25 * 2 ** 20);
});

test("requests take turns in the platform's memory, and a stalled one holds up no other", async ({ request }) => {
  test.slow();
  const stalled = openRequest(`${edge}api/run`, { method: "POST", headers: { "content-length": 1000 } });
  stalled.on("error", () => {}).write("yarnlab: 1");
  const crowd = (apps, name, until) => `yarnlab: 1
allocations: <allocations/>
nodes: [{count: 100, memory: 64g, vcores: 64}]
apps: [{name: ${name}, count: ${apps}, am: {memory: 1g}, tasks: [{count: 9, memory: 1g, duration: 1m}]}]
until: ${until}`;
  const heaviest = [
    crowd(19_000, "a", "0s"),
    crowd(9800, "n".repeat(240), "0s"),
    // Its reply is close to the largest.
    crowd(2000, "n".repeat(240), "0s"),
    `<allocations>${Array.from({ length: 5500 }, (_, n) => `<queue name="q${n}"/>`).join("")}</allocations>`,
    crowd(500, "n".repeat(240), "1h"),
    `yarnlab: 1\nqdata: [${"{a},".repeat(32_000)}]`,
    BORROWING.replace(/until: .*/, "until: 10h"),
    BORROWING,
  ];
  const replies = await Promise.all(heaviest.map((data) => request.post(`${edge}api/run`, { data, timeout: 0 })));
  stalled.destroy();
  for (const reply of replies) expect([200, 400, 413]).toContain(reply.status());
  expect(replies.at(-1).status()).toBe(200);
  const most = await (await request.get(`${edge}most`)).json();
  expect(most.runtimes).toBe(1);
  expect(most.bytes).toBeGreaterThan(0);
  // The rest is for the script, and for replies on their way.
  expect(most.bytes).toBeLessThan(100e6);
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
