// The program as people get it, run from a folder outside the checkout.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { inRepository, listen } from "./browsers.js";
import { ALLOCATIONS, BORROWING, NO_PREEMPTION } from "./fixtures.js";
import { clock, editor, expect, figure, press, settled } from "./helpers.js";
import { test as base } from "./host.js";

const packages = inRepository("dist/packages");
const archive = (pattern) =>
  join(
    packages,
    readdirSync(packages).find((name) => pattern.test(name)),
  );

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures that one needs from this pattern.
  folder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "yarnlab-"));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  run: ({ folder }, use) =>
    use((command, args, options) =>
      execFileSync(command, args, { cwd: folder, encoding: "utf8", stdio: "pipe", ...options }),
    ),
});

/** A trace of Hadoop's Scheduler Load Simulator. Its node has room for the AM and half of the tasks at a time. */
const TRACE = `{"num.nodes": 1}
{"job.id": "nightly", "job.queue.name": "etl", "job.start.ms": 0, "am.memory-mb": 2048,
 "job.tasks": [{"count": 4, "container.duration.ms": 60000, "container.memory-mb": 4096, "container.type": "map"}]}`;

/** Has the program replay a gzipped trace against a queue file. */
function replay(program, options) {
  writeFileSync(join(options.cwd, "fair-scheduler.xml"), ALLOCATIONS);
  writeFileSync(join(options.cwd, "trace.json.gz"), gzipSync(TRACE));
  const args = ["stats", "--json", "--apps", "fair-scheduler.xml", "--workload", "trace.json.gz"];
  const { apps } = JSON.parse(execFileSync(program, args, { ...options, stdio: "pipe" }));
  expect(apps).toMatchObject([{ name: "nightly", queue: "root.etl" }]);
  // Two waves of a minute, and the heartbeats between them.
  expect(Math.round(apps[0].runMs / 60_000)).toBe(2);
}

/** Has the program run a scenario, replay a trace and serve the playground, which is then left showing its text. */
async function tryOut(page, program, options, andThen) {
  const report = JSON.parse(execFileSync(program, ["run", "--json", "-"], { ...options, input: BORROWING }));
  expect(report.steps[0].apps[2]).toMatchObject({ name: "appC", marked: 5 });
  replay(program, options);
  const server = await listen(program, [], options);
  try {
    await page.goto(server.url);
    await settled(page);
    await press(page, "Step forward");
    await expect(clock(page)).toHaveText("3 s");
    await press(page, "Text");
    await andThen(server.url);
  } finally {
    expect(await server.stop()).toEqual([0, null]);
  }
}

test("from an archive, the program needs nothing else", async ({ page, folder, run }) => {
  const platform = run("go", ["env", "GOOS", "GOARCH"]).trim().replace("\n", "-");
  run("tar", ["-xzf", archive(new RegExp(platform)), "--strip-components=1"]);
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(["LICENSE", "licenses.txt"]));
  expect(run("./yarnlab", ["--version"])).toMatch(/^yarnlab version \d+\.\d+\.\d+ \(Hadoop 3\.4\.2/);
  expect(run("./yarnlab", ["completion", "bash"])).toContain("complete -o");
  await tryOut(page, join(folder, "yarnlab"), { cwd: folder, env: {} }, async (url) => {
    await expect(editor(page)).toContainText("yarnlab: 1");
    await page.goto(`${url}docs/`);
    await expect(page).toHaveTitle(/manual/);
  });
});

test("from a git URL and go install, it serves after the clone is gone", { tag: "@git" }, async ({
  page,
  folder,
  run,
}) => {
  test.setTimeout(900_000);
  const clone = join(folder, "clone");
  run("git", ["clone", "--quiet", "--depth=1", pathToFileURL(inRepository("")).href, clone]);
  run("go", ["install", "./cmd/yarnlab"], { cwd: clone, env: { ...process.env, GOBIN: folder } });
  rmSync(clone, { recursive: true });

  // Its cache is a new one, while Go keeps its own.
  const goSettings = JSON.parse(run("go", ["env", "-json", "GOCACHE", "GOMODCACHE", "GOENV"]));
  const home = { HOME: folder, XDG_CACHE_HOME: join(folder, "cache") };
  const program = join(folder, "yarnlab");
  const editsPlainly = async () => {
    await page.locator("#scenario-text").fill(NO_PREEMPTION);
    await expect(figure(page, "app.marked:appC")).toHaveText("0");
  };
  await tryOut(page, program, { cwd: folder, env: { ...process.env, ...goSettings, ...home } }, editsPlainly);
  // The second time it needs no Go.
  await tryOut(page, program, { cwd: folder, env: home }, editsPlainly);
});

test("the npm package has a working embed, and declarations that check", async ({ page, host, folder, run }) => {
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", ["install", "--offline", "--no-audit", archive(/\.tgz$/)]);
  writeFileSync(
    join(folder, "use.ts"),
    `import type { Report } from "yarnlab-embed";
     const report: Report = await yarnlab.run("");
     const marked: number = report.steps[0].apps[0].marked;
     document.querySelector("yarn-lab")?.load("");
     document.addEventListener("yarnlab-result", ({ detail }) => detail.finding.length + marked);
     // @ts-expect-error
     yarnlab.run(1);`,
  );
  run(inRepository("node_modules/.bin/tsc"), [
    "--noEmit",
    "--strict",
    "--module",
    "preserve",
    "--target",
    "es2022",
    "use.ts",
  ]);

  writeFileSync(
    join(folder, "index.html"),
    '<script src="node_modules/yarnlab-embed/yarnlab.js"></script><yarn-lab example="borrowing"></yarn-lab>',
  );
  await page.goto(await host(folder));
  await expect(figure(page, "app.marked:appC")).toHaveText("5");
});
