// The public face of an embed: <yarn-lab> and yarnlab.run. npm/yarnlab.d.ts declares both.

import { Player } from "../frames/player.js";
import { markupOf } from "../frames/recording.js";
import { showEngineFailure, showFailure, showLoading } from "../loading.js";
import { readText } from "../read.js";
import { followAnswers } from "./answer.js";
import { startEngine } from "./engine.js";
import { fetchOK } from "./fetch.js";
import { inlineText } from "./inline.js";
import { galleryFrames, openingOf, ownFrames, paneNames } from "./recorded.js";
import { adoptStyle } from "./style.js";
import { followTheme } from "./theme.js";

/** @typedef {import("./recorded.js").Attributes} Attributes */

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

const SOURCES = ["example", "src", "link", "frames"];

class YarnLab extends HTMLElement {
  static observedAttributes = [...SOURCES, "panes", "step", "compare", "select", "edit", "theme"];

  #root = this.attachShadow({ mode: "open" });
  #frame = part("div", "embed-frame");
  #applyTheme = followTheme(this, this.#frame);
  /** @type {{unmount(): void} | undefined} */
  #playground;
  /** @type {Player | undefined} */
  #player;
  /** @type {string | undefined} */
  #text;
  /** Counts starts, so that a slow one cannot overwrite a later one. Zero until the first. */
  #starts = 0;

  constructor() {
    super();
    this.#root.append(this.#frame);
    this.#frame.addEventListener("keydown", keepFromHost);
    followAnswers(this.#frame);
    this.#showPlaceholder();
  }

  connectedCallback() {
    adoptStyle(this.#root);
    this.#applyTheme();
    if (this.#playground || this.#player) return; // moved, not new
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
    if (SOURCES.includes(name)) this.#text = undefined;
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
      const { source, recording, attributes } = await this.#gather();
      if (turn !== this.#starts) return;
      const opening = recording && openingOf(recording, attributes);
      if (opening) {
        this.#play(recording, opening, attributes);
        return;
      }
      if (!this.#playground) this.#showPlaceholder(true);
      const lab = await engine();
      if (turn !== this.#starts) return;
      this.#playground = lab.mount(this.#newRoot(), { ...source, ...this.#options(attributes) });
    } catch (error) {
      if (turn === this.#starts) this.#fail(/** @type {Error} */ (error));
    }
  }

  #stop() {
    this.#starts++;
    this.#clear();
  }

  #clear() {
    this.#player?.stop();
    this.#player = undefined;
    this.#playground?.unmount();
    this.#playground = undefined;
  }

  #newRoot() {
    this.#clear();
    const root = document.createElement("div");
    this.#frame.replaceChildren(root);
    return root;
  }

  /** Gets the scenario, and its frames if it has any. */
  async #gather() {
    const attributes = this.#attributes();
    const { example, src, link, frames } = attributes;
    if (this.#text !== undefined) return { source: { text: this.#text }, attributes };
    if (link || example) {
      return { source: link ? { link } : { example }, attributes, recording: await galleryFrames(site, attributes) };
    }
    const framing = frames ? ownFrames(frames) : undefined;
    const text = src ? await readText(await (await fetchOK(src)).blob()) : inlineText(this);
    // With a text of its own, the embed can do without frames that are missing or out of date.
    const recording = await (text === undefined ? framing : framing?.catch(() => undefined));
    if (text === undefined && !recording) {
      throw new Error('It needs an example, frames, src or link attribute, or a <script type="text/yaml"> child.');
    }
    const isCurrent = text === undefined || linesOf(text) === linesOf(recording?.text ?? "");
    return {
      source: { text: text ?? recording?.text },
      attributes: { ...recording?.attributes, ...attributes },
      recording: isCurrent ? recording : undefined,
    };
  }

  /**
   * Plays frames, and calls for the engine at the first thing that they do not hold.
   * @param {import("./recorded.js").Recording} recording
   * @param {NonNullable<ReturnType<typeof openingOf>>} opening
   * @param {Attributes} attributes
   */
  #play(recording, { frame, leftOut }, attributes) {
    const root = this.#newRoot();
    root.className = "yarnlab";
    root.dataset.embed = "";
    root.innerHTML = markupOf(recording, recording.shell);
    const sign = root.appendChild(part("div", "embed-sign")).appendChild(part("div", "loading"));
    const options = this.#options(attributes);
    const takeOver = async () => {
      if (root.hasAttribute("data-busy")) return;
      root.setAttribute("data-busy", "");
      root.setAttribute("data-loading", "");
      showLoading(sign);
      try {
        const lab = await engine();
        if (this.#player !== player) return;
        this.#playground = player.handOver((position) =>
          lab.mount(root, { ...options, text: recording.text, ...position }),
        );
      } catch (error) {
        root.removeAttribute("data-busy");
        showEngineFailure(sign, error, takeOver);
      }
    };
    const player = new Player(root, {
      leftOut,
      pageURL: site.pageURL,
      onResult: options.onResult,
      onQuestion: takeOver,
    });
    this.#player = player;
    player.open(recording, frame);
  }

  /** @param {Attributes} attributes @returns {import("../runtime.js").MountOptions} */
  #options({ panes, step, compare, select, edit }) {
    return {
      embed: true,
      pageURL: site.pageURL,
      panes: paneNames(panes),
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

  /** @returns {Attributes} */
  #attributes() {
    return Object.fromEntries(Array.from(this.attributes, ({ name, value }) => [name, value]));
  }

  /** Until it starts, and if it cannot, the element shows its children: a picture, say, or the scenario. */
  #showPlaceholder(withProgress = false) {
    this.#clear();
    const note = part("p", "embed-note", "Loading the simulation…");
    if (withProgress) showLoading(note, "Loading the simulation…");
    const waiting = part("div", "embed-waiting");
    waiting.append(note, document.createElement("slot"));
    this.#frame.replaceChildren(waiting);
  }

  /** @param {Error} error */
  #fail({ message }) {
    this.#stop();
    const note = part("p", "embed-note");
    showFailure(note, `This simulation cannot start. ${message}`, () => this.start());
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

/** A text without the differences that saving it on another system makes. @param {string} text */
const linesOf = (text) => text.replaceAll("\r\n", "\n").trim();

/** @param {import("./engine.js").Site} from */
export function define(from) {
  if (customElements.get("yarn-lab")) return; // the page has the script twice
  site = from;
  Object.assign(globalThis, { yarnlab: { run: async (/** @type {string} */ text) => (await engine()).run(text) } });
  customElements.define("yarn-lab", YarnLab);
}
