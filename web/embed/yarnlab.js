// The one script that another site loads. It finds the rest of the playground beside itself.

import { define } from "./define.js";
import { fetchOK } from "./fetch.js";

const base = /** @type {HTMLScriptElement} */ (document.currentScript).src;
/** @param {string} path */
const locate = (path) => new URL(path, base).href;

define({
  fetch: (path) => fetchOK(locate(path)),
  // A worker's script must have the page's origin; what it imports need not.
  workerSource: async () => `importScripts(${JSON.stringify(locate("worker.js"))})`,
  moduleURL: async (path) => locate(path),
  pageURL: locate("index.html"),
});
