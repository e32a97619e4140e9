// The public face of an embed: <yarn-lab> and yarnlab.run. npm/yarnlab.d.ts declares both.

import { readText } from "../read.js";
import { startEngine } from "./engine.js";
import { fetchOK } from "./fetch.js";
import { followTheme } from "./theme.js";

/** @type {import("./engine.js").Site} */
let site;
/** @type {ReturnType<typeof startEngine> | undefined} */
let starting;

/** Nothing is downloaded before the first call. After a failure the next call tries again. */
function engine() {
  starting ??= startEngine(site).catch((error) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

const sheet = new CSSStyleSheet();
sheet.replaceSync(YARNLAB_CSS);

const nearViewport = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) /** @type {YarnLab} */ (target).start();
  },
  { rootMargin: "200px" },
);

/** A child of the element may still be on its way while the document is parsed. */
const parsed = new Promise((resolve) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
  else resolve(undefined);
});

const refused = { ok: false, title: "", finding: "", steps: 0 };

class YarnLab extends HTMLElement {
  static observedAttributes = ["example", "src", "link", "panes", "step", "compare", "select", "edit", "theme"];

  #root = this.attachShadow({ mode: "open" });
  #frame = part("div", "embed-frame");
  #applyTheme = followTheme(this, this.#frame);
  /** @type {{unmount(): void} | undefined} */
  #playground;
  /** @type {string | undefined} */
  #text;
  /** Counts starts, so that a slow one cannot overwrite a later one. Zero until the first. */
  #starts = 0;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#frame);
    this.#frame.addEventListener("keydown", keepFromHost);
    this.#showPlaceholder();
  }

  connectedCallback() {
    this.#applyTheme();
    if (this.#playground) return; // moved, not new
    if (this.getAttribute("loading") === "eager") this.start();
    else nearViewport.observe(this);
  }

  disconnectedCallback() {
    nearViewport.unobserve(this);
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#stop();
      this.#showPlaceholder();
    });
  }

  /** @param {string} name @param {string | null} before @param {string | null} after */
  attributeChangedCallback(name, before, after) {
    if (before === after) return;
    if (["example", "src", "link"].includes(name)) this.#text = undefined;
    if (name === "theme") this.#applyTheme();
    else if (this.#starts > 0 && this.isConnected) this.start();
  }

  /** Shows this scenario in place of the element's own. @param {string} text */
  load(text) {
    this.#text = text;
    return this.start();
  }

  /** Starts now, or starts over, without waiting to be scrolled to. */
  async start() {
    nearViewport.unobserve(this);
    const turn = ++this.#starts;
    try {
      await parsed;
      const [source, lab] = await Promise.all([this.#source(), engine()]);
      if (turn !== this.#starts) return;
      this.#stop();
      const element = document.createElement("div");
      this.#frame.replaceChildren(element);
      this.#playground = lab.mount(element, { ...source, ...this.#options() });
    } catch (error) {
      if (turn === this.#starts) this.#fail(/** @type {Error} */ (error));
    }
  }

  #stop() {
    this.#starts++;
    this.#playground?.unmount();
    this.#playground = undefined;
  }

  async #source() {
    const { example, src, link } = this.#attributes();
    if (this.#text !== undefined) return { text: this.#text };
    if (link) return { link };
    if (example) return { example };
    if (src) return { text: await readText(await (await fetchOK(src)).blob()) };
    const child = this.querySelector('script[type="text/yaml"], pre:not(:has(code)), pre code');
    if (child) return { text: dedent(child.textContent) };
    throw new Error('It needs an example, src or link attribute, or a <script type="text/yaml"> child.');
  }

  /** @returns {import("../runtime.js").MountOptions} */
  #options() {
    const { panes, step, compare, select, edit } = this.#attributes();
    return {
      embed: true,
      pageURL: site.pageURL,
      panes: panes?.match(/[\w-]+/g) ?? undefined,
      edit: edit !== undefined,
      step,
      compare,
      selection: select,
      onResult: ({ title, finding, steps, problems }) => this.#announce({ ok: true, title, finding, steps, problems }),
      onError: (problems) => this.#announce({ ...refused, problems }),
    };
  }

  /** @param {import("./npm/yarnlab.js").YarnLabResult} detail */
  #announce(detail) {
    this.dispatchEvent(new CustomEvent("yarnlab-result", { detail, bubbles: true, composed: true }));
  }

  /** @returns {Record<string, string | undefined>} */
  #attributes() {
    return Object.fromEntries(Array.from(this.attributes, ({ name, value }) => [name, value]));
  }

  /** Until it starts, and if it cannot, the element shows its children: a picture, say, or the scenario. */
  #showPlaceholder() {
    const waiting = part("div", "embed-waiting");
    waiting.append(part("p", "embed-note", "Loading the simulation…"), document.createElement("slot"));
    this.#frame.replaceChildren(waiting);
  }

  /** @param {Error} error */
  #fail({ message }) {
    this.#stop();
    const note = part("p", "embed-note embed-error", `This simulation cannot start. ${message}`);
    note.role = "alert";
    this.#frame.replaceChildren(note, document.createElement("slot"));
    this.#announce({ ...refused, problems: [{ line: 0, column: 0, message, severity: "error" }] });
  }
}

/**
 * Docs themes bind single keys, and cannot see that one was typed into a field of ours.
 * @param {KeyboardEvent} event
 */
function keepFromHost(event) {
  const inField = event.target instanceof Element && event.target.matches("input, select, textarea");
  if (inField || event.defaultPrevented) event.stopPropagation();
}

/** @param {string} tag @param {string} className */
function part(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

/** Removes the indentation that the surrounding HTML gave every line. @param {string} text */
function dedent(text) {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return `${lines.map((line) => line.slice(indent)).join("\n")}\n`;
}

/** @param {import("./engine.js").Site} from */
export function define(from) {
  if (customElements.get("yarn-lab")) return; // the page has the script twice
  site = from;
  Object.assign(globalThis, { yarnlab: { run: async (/** @type {string} */ text) => (await engine()).run(text) } });
  customElements.define("yarn-lab", YarnLab);
}
