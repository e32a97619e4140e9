// Loads the playground into index.html, where the first example is already drawn.
import { fetchOK } from "./embed/fetch.js";
import { workOffline } from "./offline.js";
import { start } from "./runtime.js";
import { keepTheme } from "./theme.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Notes what is clicked or typed while the module downloads.
 * @param {HTMLElement} root
 * @returns {() => void} sends those events again, once the playground listens
 */
function holdEarlyEvents(root) {
  /** @type {Event[]} */
  const held = [];
  const holding = new AbortController();
  for (const type of ["click", "input"]) {
    root.addEventListener(type, (event) => held.push(event), { signal: holding.signal });
  }
  return () => {
    holding.abort();
    for (const { type, target } of held) {
      const control = target instanceof Element ? target.closest("[data-action], [data-subject]") : null;
      if (!control) continue;
      const actsOn = control.matches("input, select, textarea") ? "input" : "click";
      if (type === actsOn) control.dispatchEvent(new Event(type, { bubbles: true }));
    }
  };
}

async function main() {
  const root = byId("yarnlab");
  // The example that is drawn is not the one that the address asks for.
  const asksForIt = ["", `#example=${root.dataset.example}`].includes(location.hash);
  root.toggleAttribute("data-arriving", !asksForIt);
  keepTheme(byId("theme"));
  const replay = holdEarlyEvents(root);
  const runtime = await start({
    module: WebAssembly.compileStreaming(fetchOK("yarnlab.wasm")),
    spawnWorker: () => new Worker("worker.js"),
    fetchText: async (path) => (await fetchOK(path)).text(),
    attachEditor: async (textarea) => (await import("./editor/editor.js")).attach(textarea),
  });
  runtime.mount(root, { pageURL: location.origin + location.pathname });
  replay();
  // Without a service worker (plain http, a private window) the site simply needs its network.
  workOffline(byId("new-release")).catch(() => {});
}

main().catch((error) => {
  byId("yarnlab").removeAttribute("data-arriving");
  byId("yarnlab").removeAttribute("data-loading");
  byId("no-engine").hidden = false;
  byId("no-engine-cause").textContent = error.message;
});
