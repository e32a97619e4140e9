// Finds the browsers, and starts the built program. Shared by the tests and the scripts.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** @param {string} path from the repository's root */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/**
 * @param {string} setting the environment variable that overrides the search
 * @param {string[]} names
 * @param {string} advice
 */
function find(setting, names, advice) {
  const chosen = process.env[setting];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = (chosen ? [chosen] : names)
    .flatMap((name) => (name.includes("/") ? [name] : folders.map((folder) => join(folder, name))))
    .find(existsSync);
  if (!found) throw new Error(`${chosen ?? names[0]} was not found. ${advice}, or set ${setting} to its path.`);
  return found;
}

export const chromiumPath = () =>
  find(
    "CHROMIUM",
    ["chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
    "Install it (apt install chromium, or https://www.google.com/chrome)",
  );

export const firefoxPath = () =>
  find(
    "FIREFOX",
    ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
    "Install it (apt install firefox-esr, or https://www.firefox.com)",
  );

/**
 * Starts a program's `serve` on loopback. A later --addr among the arguments overrides the free port.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<{url: string, stop(): Promise<unknown>}>}
 */
export async function listen(program, args, options) {
  const server = spawn(program, ["serve", "--addr", "127.0.0.1:0", ...args], {
    ...options,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  await Promise.race([once(server, "spawn"), exited]);
  for await (const line of createInterface({ input: server.stdout })) {
    const url = /http:\S+?(?=\/?(\s|$))/.exec(line)?.[0];
    if (url) return { url: `${url}/`, stop: () => (server.kill() ? exited : Promise.resolve()) };
  }
  throw new Error(`${program} serve did not start.`);
}

/** Serves the site that ./build.sh made, or another folder. */
export const serve = (site = inRepository("dist/site"), port = "0") =>
  listen(inRepository("dist/yarnlab"), ["--site", site, "--addr", `127.0.0.1:${port}`]);
