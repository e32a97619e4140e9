// Starts the Go module on the page. One runtime and one worker serve any number of playgrounds.
import "go:wasm_exec";
import { light, morph, resetControls } from "./morph.js";
import { encodeFile, readFile } from "./read.js";

/**
 * @typedef {{line: number, column: number, message: string, severity: "error" | "warning"}} Problem
 * @typedef {{title: string, finding: string, steps: number, problems: Problem[]}} Result
 *
 * @typedef {object} Host What differs between the full page, an embed and an exported file.
 * @property {WebAssembly.Module | Promise<WebAssembly.Module>} module
 * @property {() => Worker} spawnWorker Runs worker.js. It is called again to replace a worker.
 * @property {(path: string) => Promise<string>} fetchText Reads a file of the site.
 * @property {(textarea: HTMLTextAreaElement) => Promise<unknown>} attachEditor
 *   Lays the code editor over a textarea when that is first shown; null or a rejection keeps the textarea.
 *
 * @typedef {object} MountOptions
 * @property {string} [text] A scenario, or anything else that `yarnlab run` takes.
 * @property {string} [example]
 * @property {string} [link] A share link or its fragment.
 * @property {boolean} [embed] The form for another page, which touches neither storage nor the address.
 * @property {string[]} [panes] Of finding, switches, chart, time, editor, and the tabs' names.
 * @property {number | string} [step] An index, or a time such as "45s".
 * @property {string} [selection]
 * @property {string} [compare] A patch to flip, or KEY=VALUE, against the scenario as the baseline.
 * @property {boolean} [edit] Opens the editor at once.
 * @property {string} [pageURL]
 * @property {boolean} [hasServer]
 * @property {object} [resume] The position of a recorded frame that the root already shows.
 * @property {Result} [recorded] That frame's result.
 * @property {(result: Result) => void} [onResult]
 * @property {(problems: Problem[]) => void} [onError]
 *
 * @typedef {object} Playground
 * @property {() => void} unmount
 * @property {(text: string) => void} setText
 * @property {(action: string, arg: string, value: string) => void} send
 *
 * @typedef {object} Runtime
 * @property {(root: Element, options: MountOptions) => Playground} mount
 * @property {(text: string) => Promise<any>} run Resolves to the report; a refusal is an Error with `problems`.
 */

/**
 * @param {Host} host
 * @returns {Promise<Runtime>}
 */
export async function start(host) {
  const module = await host.module;
  // The worker boots while this thread does.
  let firstWorker = /** @type {Worker | undefined} */ (spawn());
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);

  function spawn() {
    const worker = host.spawnWorker();
    worker.addEventListener("error", () => Object.assign(worker, { failed: true }));
    worker.postMessage({ module });
    return worker;
  }

  /** @type {any} */
  const bridge = {
    light,
    morph,
    resetControls,
    readFile,
    encodeFile,
    fetchText: async (/** @type {string} */ path) => host.fetchText(path),
    attachEditor: host.attachEditor,
    spawnWorker() {
      const worker = firstWorker ?? spawn();
      firstWorker = undefined;
      return worker;
    },
  };
  // Go's main runs at once, takes the bridge, and adds mount and run to it.
  Reflect.set(globalThis, "yarnlabBridge", bridge);
  void go.run(instance);
  Reflect.deleteProperty(globalThis, "yarnlabBridge");

  return {
    mount: bridge.mount,
    run: (text) =>
      new Promise((resolve, reject) => {
        bridge.run(text, (/** @type {string | undefined} */ report, /** @type {Problem[]} */ problems) => {
          if (report) return resolve(JSON.parse(report));
          const causes = problems.map((p) => (p.line ? `${p.line}:${p.column}: ${p.message}` : p.message));
          reject(Object.assign(new Error(causes.join("\n")), { problems }));
        });
      }),
  };
}
