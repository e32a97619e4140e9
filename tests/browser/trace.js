// A workload of any size, and the steps that open it. Shared by a test and a benchmark.
import { press, settled } from "./helpers.js";

const LEAVES = Array.from({ length: 50 }, (_, i) => `q${i}`);

/** @type {(name: string, value: string | number | boolean) => string} */
const property = (name, value) => `<property><name>${name}</name><value>${value}</value></property>\n`;

const QUEUES = [
  "<configuration>\n",
  property("yarn.scheduler.capacity.root.queues", LEAVES.join(",")),
  ...LEAVES.map((leaf) => property(`yarn.scheduler.capacity.root.${leaf}.capacity`, 2)),
  ...LEAVES.map((leaf) => property(`yarn.scheduler.capacity.root.${leaf}.user-limit-factor`, 10)),
  "</configuration>\n",
].join("");

/**
 * The files of a cluster with 50 like queues and preemption.
 * @param {number} nodes
 */
const cluster = (nodes) => ({
  "capacity-scheduler.xml": QUEUES,
  "yarn-site.xml": `<configuration>${property("yarn.resourcemanager.scheduler.monitor.enable", true)}</configuration>`,
  "nodes.yaml": `nodes: [{count: ${nodes}, memory: 64g, vcores: 32}]`,
});

/**
 * A CSV of jobs that come at an even rate.
 * @param {{jobs: number, seconds: number, tasks: number}} size tasks is the mean for a job.
 */
export function jobsTable({ jobs, seconds, tasks }) {
  const rows = Array.from({ length: jobs }, (_, i) => {
    const submit = Math.floor((i * seconds) / jobs);
    const count = 1 + ((i * 37) % (2 * tasks - 1));
    return `job${i},${LEAVES[(i * 7) % 50]},user${i % 90},${submit}s,${60 + ((i * 131) % 680)}s,${count},4 GB`;
  });
  return ["name,queue,user,submit,duration,tasks,memory", ...rows, ""].join("\n");
}

/**
 * Opens files, and does not wait for their run.
 * @param {import("@playwright/test").Page} page
 * @param {Record<string, string | Buffer>} files
 */
export async function choose(page, files) {
  await press(page, "Open");
  const chosen = Object.entries(files).map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) }));
  await page.getByLabel("Choose files").setInputFiles(chosen);
}

/**
 * The progress bar, once it shows how far a run has come.
 * @param {import("@playwright/test").Page} page
 */
export const progress = (page) => page.locator(".running progress[value]");

/**
 * Opens the files of a cluster, and waits for the run of its made-up apps.
 * @param {import("@playwright/test").Page} page
 * @param {number} nodes
 */
export async function openCluster(page, nodes) {
  await choose(page, cluster(nodes));
  await page.getByRole("list", { name: "Your files" }).waitFor({ timeout: 120_000 });
  await settled(page);
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {number} step
 */
export async function openMoment(page, step) {
  await page.getByRole("slider", { name: "Step", exact: true }).fill(String(step));
  await settled(page);
}
