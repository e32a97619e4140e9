// Starts the one Go instance and the one worker that every embed of a page shares.

import { compile, withProgress } from "../loading.js";

/**
 * Where the playground's files come from.
 * @typedef {object} Site
 * @property {(path: string) => Promise<Response>} fetch
 * @property {() => Promise<string>} workerSource
 * @property {(path: string) => Promise<string>} moduleURL an address that import() can load
 * @property {string} pageURL the full playground, or "" if there is none to link to
 */

/** @type {Promise<typeof import("../editor/editor.js")> | undefined} */
let editor;

/** @param {Site} site */
export async function startEngine(site) {
  const [module, workerSource] = await Promise.all([download(site), site.workerSource()]);
  const workerURL = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  return withOwnGlobals(async () => {
    const { start } = await import("../runtime.js");
    return start({
      module,
      spawnWorker: () => new Worker(workerURL),
      fetchText: async (path) => (await site.fetch(path)).text(),
      attachEditor: async (textarea) => {
        editor ??= site.moduleURL("editor.js").then((url) => import(url));
        return (await editor).attach(textarea);
      },
    });
  });
}

/** @param {Site} site */
async function download(site) {
  const { body } = withProgress(await site.fetch("yarnlab.wasm"));
  // Streaming insists on this type, and not every static host sends it.
  return compile(new Response(body, { headers: { "Content-Type": "application/wasm" } }));
}

/** @type {Record<string, unknown>} */
const goGlobals = { fs: undefined, process: undefined, path: undefined, Go: undefined };

/**
 * Go's runtime keeps its stand-ins for Node.js in global names, and reads them as it starts. The host page may use
 * those names itself, if only as the id of a heading, so they are lent for the start and then given back.
 * @template T @param {() => Promise<T>} start
 */
async function withOwnGlobals(start) {
  const before = Object.getOwnPropertyDescriptors(globalThis);
  Object.assign(globalThis, goGlobals);
  try {
    return await start();
  } finally {
    for (const name of Object.keys(goGlobals)) {
      goGlobals[name] = Reflect.get(globalThis, name);
      if (before[name]) Object.defineProperty(globalThis, name, before[name]);
      else Reflect.deleteProperty(globalThis, name);
    }
  }
}
