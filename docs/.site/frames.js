// Records the manual's live scenarios with the command that any writer would use.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string} scenario
 * @param {string} folder of the manual's pages
 * @returns {string} the name of the file, in that folder
 */
export function recordFrames(scenario, folder) {
  const name = `${createHash("sha256").update(scenario).digest("hex").slice(0, 12)}.frames`;
  mkdirSync(folder, { recursive: true });
  const command = ["run", "./cmd/yarnlab", "frames", "-", "-o", join(folder, name)];
  execFileSync("go", command, { input: scenario, stdio: "pipe" });
  return name;
}
