// Reads what internal/page/frames has recorded, which describes each field.

import { unzipped } from "../read.js";

/**
 * @typedef {{scene: number, step: number, playing?: boolean, result: number, markup: number[], moves: number[]}} Frame
 * @typedef {{text: string, baseline?: string, selection?: string, vars?: Record<string, string>, settle?: boolean}} Scene
 *
 * @typedef {object} Recording
 * @property {number} frames
 * @property {string} text
 * @property {Record<string, string>} attributes
 * @property {string[]} pieces
 * @property {number[][]} markup
 * @property {number} shell
 * @property {string[]} regions
 * @property {Record<string, string> | null} panes
 * @property {string[]} events
 * @property {{within: string, actions: Record<string, string>}[]} keys
 * @property {number} tickMs
 * @property {Record<string, number>} times
 * @property {Scene[]} scenes
 * @property {import("../runtime.js").Result[]} results
 * @property {Frame[]} list
 */

/**
 * @param {Response} response
 * @returns {Promise<Recording>}
 */
export async function readRecording(response) {
  const file = await response.blob();
  const recording = await unzipped(file)
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
    .catch(() => null);
  if (recording?.frames !== YARNLAB_FRAMES_FORMAT) {
    throw new Error(`${response.url} was not written by this release's "yarnlab frames".`);
  }
  return recording;
}

/** @param {Recording} recording @param {number} index */
export function markupOf({ markup, pieces }, index) {
  const runs = markup[index];
  let html = "";
  for (let i = 0; i < runs.length; i += 2) html += pieces.slice(runs[i], runs[i] + runs[i + 1]).join("");
  return html;
}

/**
 * Finds the frame at a place. Whatever the place leaves out is as in the first frame.
 * @param {Recording} recording
 * @param {{step?: string, select?: string, tab?: string}} place
 */
export function findFrame({ list, scenes, times }, place) {
  const first = scenes[list[0].scene];
  const step = place.step ? times[place.step] : list[0].step;
  const selection = place.select ?? first.selection ?? "";
  const tab = place.tab ?? first.vars?.tab ?? "";
  return list.find((frame) => {
    const scene = scenes[frame.scene];
    const isSameRun = scene.text === first.text && scene.baseline === first.baseline && !scene.settle;
    return isSameRun && frame.step === step && (scene.selection ?? "") === selection && (scene.vars?.tab ?? "") === tab;
  });
}

/**
 * Parts an address into the example that it opens and the place in it. It is undefined for one that says more.
 * @param {string} address
 */
export function readAddress(address) {
  const params = new URLSearchParams(address.slice(address.indexOf("#") + 1));
  const { example, before, step, select, tab, ...rest } = Object.fromEntries(params);
  if (!example || Object.keys(rest).length > 0) return undefined;
  return { opens: `example=${example}${before ? `&before=${before}` : ""}`, place: { step, select, tab } };
}

/**
 * The paused frame of the same scene that is nearest to a step.
 * @param {Recording} recording @param {Frame} from @param {number} step
 */
export function nearestFrame({ list }, from, step) {
  const distance = (/** @type {Frame} */ frame) => Math.abs(frame.step - step);
  return list
    .filter((frame) => frame.scene === from.scene && !frame.playing)
    .reduce((best, frame) => (distance(frame) < distance(best) ? frame : best));
}
