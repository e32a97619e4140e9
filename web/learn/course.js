// The script of an exported course: the whole playground, with the trainer's lessons as its course.

import { startEngine } from "../embed/engine.js";
import { packedSite } from "../embed/packed.js";
import { keepTheme } from "../theme.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

async function main() {
  const root = byId("yarnlab");
  if (location.hash === "") history.replaceState(history.state, "", `#${root.dataset.start}`);
  keepTheme(byId("theme"));
  const runtime = await startEngine(packedSite);
  runtime.mount(root, { pageURL: location.href.replace(/[?#].*/, "") });
}

main().catch((error) => {
  byId("yarnlab").removeAttribute("data-loading");
  byId("no-engine").hidden = false;
  byId("no-engine").append(error.message);
});
