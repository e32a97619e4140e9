// Plays recorded frames until the engine takes over. It looks each event up in the recording, and keeps for the
// engine any that is not there.

import { light, morph } from "../morph.js";
import { markupOf, nearestFrame } from "./recording.js";

/**
 * @typedef {import("./recording.js").Frame} Frame
 * @typedef {import("../runtime.js").Playground} Playground
 * @typedef {[action: string, arg: string, value: string]} Action
 *
 * @typedef {object} PlayerOptions
 * @property {() => void} [onQuestion] Is called for each event that needs the engine.
 * @property {(result: import("../runtime.js").Result) => void} [onResult]
 * @property {string} [pageURL]
 * @property {string[]} [leftOut] Regions that stay empty.
 * @property {boolean} [ownsPage] Also takes the keys that are pressed while nothing has the focus.
 */

const CLICKABLE = "[data-subject], [data-line], [data-action]:not(input, select, textarea, form)";

export class Player {
  /** Says whether the reader has done anything. */
  touched = false;

  #root;
  #options;
  #listening = new AbortController();
  /** @type {import("./recording.js").Recording | undefined} */
  #recording;
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Map<string, Action>} What was asked and not answered. Asking twice counts once. */
  #actions = new Map();
  /** @type {Set<Element>} The controls that were changed. They hold their own values. */
  #controls = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #ticker;

  /** It listens at once, so that nothing is lost while the recording loads. @param {HTMLElement} root @param {PlayerOptions} options */
  constructor(root, options) {
    this.#root = root;
    this.#options = options;
    const { signal } = this.#listening;
    const keyboard = options.ownsPage ? document.body : root;
    keyboard.addEventListener("keydown", (event) => this.#pressed(event), { signal });
    root.addEventListener("click", (event) => this.#clicked(event), { signal });
    root.addEventListener("input", (event) => this.#changed(event), { signal });
    for (const type of ["pointerover", "focusin"]) {
      root.addEventListener(type, (event) => light(root, closest(event, "[data-link]")?.dataset.link ?? ""), {
        signal,
      });
    }
  }

  /** Shows a frame, and answers what was asked before. @param {import("./recording.js").Recording} recording @param {Frame} frame */
  open(recording, frame) {
    this.#recording = recording;
    this.#show(frame);
    const early = [...this.#actions.values()];
    this.#actions.clear();
    for (const action of early) this.#act(action);
  }

  /** Leaves the frames, and what was asked of them, for another document. */
  close() {
    clearTimeout(this.#ticker);
    this.#frame = undefined;
    this.#actions.clear();
    this.#controls.clear();
  }

  stop() {
    this.close();
    this.#listening.abort();
  }

  /**
   * Has the engine go on from the frame that is shown, and gives it what was kept for it.
   * @param {(position: Pick<import("../runtime.js").MountOptions, "resume" | "recorded">) => Playground} mount
   */
  handOver(mount) {
    const [recording, frame] = [this.#recording, this.#frame];
    const [actions, controls] = [[...this.#actions.values()], [...this.#controls]];
    this.stop();
    const position = recording &&
      frame && {
        resume: { ...recording.scenes[frame.scene], step: frame.step, playing: frame.playing },
        recorded: recording.results[frame.result],
      };
    const playground = mount(position ?? {});
    for (const control of controls) control.dispatchEvent(new Event("input", { bubbles: true }));
    for (const action of actions) playground.send(...action);
    return playground;
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const control = closest(event, CLICKABLE);
    if (!control || control.ariaDisabled === "true") return;
    const { action, arg = "", value = "", subject, line = "", column = "" } = control.dataset;
    /** @type {HTMLElement | null} */ (control.closest("[popover]"))?.hidePopover();
    if (action) this.#act([action, arg, value]);
    else if (subject) this.#act(["select", "", subject]);
    else this.#act(["reveal", column, line]);
  }

  /** @param {Event} event */
  #changed(event) {
    const control = /** @type {HTMLInputElement | null} */ (closest(event, "[data-action]"));
    if (!control) return;
    this.touched = true;
    if (control.dataset.action === "step" && this.#recording && this.#frame) {
      this.#moveTo(nearestFrame(this.#recording, this.#frame, Number(control.value)));
    } else {
      this.#controls.add(control);
      this.#options.onQuestion?.();
    }
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || closest(event, "[popover]")) return;
    const action = this.#recording?.keys.find(({ within }) => closest(event, within))?.actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    this.#act([action, "", ""]);
  }

  /** @param {Action} action */
  #act(action) {
    this.touched = true;
    const name = action.join(" ");
    const move = this.#frame?.moves[this.#recording?.events.indexOf(name) ?? -1];
    const next = this.#recording?.list[move ?? -1];
    if (next) {
      this.#moveTo(next);
      return;
    }
    this.#actions.delete(name);
    this.#actions.set(name, action);
    this.#options.onQuestion?.();
  }

  /** @param {Frame} frame */
  #moveTo(frame) {
    // A move that found no frame was from a place that the reader has now left.
    for (const name of this.#recording?.events ?? []) this.#actions.delete(name);
    this.#show(frame);
  }

  /** @param {Frame} frame */
  #show(frame) {
    const [recording, before] = [this.#recording, this.#frame];
    if (!recording) return;
    const { leftOut = [], pageURL = "", onResult } = this.#options;
    this.#frame = frame;
    recording.regions.forEach((name, i) => {
      const region = this.#root.querySelector(`[data-region="${name}"]`);
      if (!region || leftOut.includes(name) || before?.markup[i] === frame.markup[i]) return;
      const html = markupOf(recording, frame.markup[i]);
      morph(
        region,
        html.replace('href="yarnlab:page#', () => `href="${pageURL.replaceAll('"', "%22")}#`),
      );
    });
    const slider = /** @type {HTMLInputElement | null} */ (this.#root.querySelector('[data-action="step"]'));
    if (slider) slider.value = slider.defaultValue;
    clearTimeout(this.#ticker);
    if (frame.playing) this.#ticker = setTimeout(() => this.#act(["tick", "", ""]), recording.tickMs);
    if (before?.result !== frame.result) onResult?.(recording.results[frame.result]);
  }
}

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
function closest({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}
