// Loads the playground into index.html. The first example is already drawn there, and plays from its recorded frames
// while the engine is on its way.
import { fetchOK } from "./embed/fetch.js";
import { Player } from "./frames/player.js";
import { findFrame, readAddress, readRecording } from "./frames/recording.js";
import { compile, showEngineFailure, showLoading, withProgress } from "./loading.js";
import { workOffline } from "./offline.js";
import { start } from "./runtime.js";
import { keepTheme } from "./theme.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const root = byId("yarnlab");
const sign = /** @type {HTMLElement} */ (root.querySelector(".loading"));
const player = new Player(root, { ownsPage: true });
const first = `example=${root.dataset.example}`;
/** @type {import("./frames/recording.js").Recording | undefined} */
let recording;

/** Shows the frame that the address asks for. Any other document is the engine's to open. */
function followAddress() {
  const address = readAddress(location.hash || first);
  const frame = recording && address?.opens === first ? findFrame(recording, address.place) : undefined;
  const isDrawn = frame !== undefined || ["", `#${first}`].includes(location.hash);
  root.toggleAttribute("data-arriving", !isDrawn);
  if (recording && frame) player.open(recording, frame);
  else if (!isDrawn) player.close();
}

async function loadFrames() {
  recording = await readRecording(await fetchOK("first.frames"));
  if (!root.hasAttribute("data-engine")) followAddress();
}

async function loadEngine() {
  showLoading(sign);
  const response = await fetchOK("yarnlab.wasm", { priority: "low" });
  const runtime = await start({
    module: compile(withProgress(response)),
    spawnWorker: () => new Worker("worker.js"),
    fetchText: async (path) => (await fetchOK(path)).text(),
    attachEditor: async (textarea) => (await import("./editor/editor.js")).attach(textarea),
  });
  root.setAttribute("data-engine", "");
  removeEventListener("hashchange", followAddress);
  // A visit with no address opens the latest draft, unless the reader has already taken to the example.
  if (location.hash === "" && !player.touched) player.close();
  const options = { pageURL: location.origin + location.pathname, hasServer: response.headers.has("Yarnlab-Api") };
  player.handOver((position) => runtime.mount(root, { ...options, ...position }));
  // Without a service worker (plain http, a private window) the site simply needs its network.
  workOffline(byId("new-release")).catch(() => {});
}

function loadEngineOrOfferRetry() {
  loadEngine().catch((error) => showEngineFailure(sign, error, loadEngineOrOfferRetry));
}

keepTheme(byId("theme"));
addEventListener("hashchange", followAddress);
followAddress();
// Without its frames, the example waits for the engine.
loadFrames().catch(() => {});
loadEngineOrOfferRetry();
