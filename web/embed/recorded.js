// Finds the frames for an embed's attributes. Where there are none, the embed needs the engine.

import { findFrame, readAddress, readRecording } from "../frames/recording.js";
import { fetchOK } from "./fetch.js";

/**
 * @typedef {import("../frames/recording.js").Recording} Recording
 * @typedef {Record<string, string | undefined>} Attributes
 */

/** @type {Map<string, Promise<Recording>>} The embeds of a page share each download. */
const downloads = new Map();

/** @param {string} key @param {() => Promise<Response>} download */
function once(key, download) {
  const recording = downloads.get(key) ?? download().then(readRecording);
  downloads.set(key, recording);
  recording.catch(() => downloads.delete(key));
  return recording;
}

/** A writer's own frames. @param {string} address */
export function ownFrames(address) {
  // An address may be relative, and a docs theme changes the page without loading it.
  return once(new URL(address, document.baseURI).href, () => fetchOK(address));
}

/**
 * The site's frames of an example, if it has them.
 * @param {import("./engine.js").Site} site @param {Attributes} attributes
 */
export async function galleryFrames(site, { example, link, compare }) {
  const address = readAddress(link ?? `example=${encodeURIComponent(example ?? "")}`);
  const file = address && YARNLAB_FRAMES[address.opens + (compare ? `&compare=${compare}` : "")];
  const recording = file ? await once(file, () => site.fetch(file)).catch(() => undefined) : undefined;
  // The name of the file stands for the comparison, however that was spelled.
  return recording && { ...recording, attributes: { compare: compare ?? "" } };
}

/** @param {string | undefined} panes */
export const paneNames = (panes) => panes?.match(/[\w-]+/g) ?? undefined;

/**
 * The frame that the attributes open with, and the regions that they leave out. It is undefined if they ask for
 * anything that was not recorded.
 * @param {Recording} recording @param {Attributes} attributes
 */
export function openingOf(recording, { link, panes, compare, step, select, edit }) {
  const recorded = recording.attributes;
  if (edit !== undefined || (compare || "") !== (recorded.compare ?? "")) return undefined;
  const place = { ...readAddress(link ?? "")?.place, ...(step && { step }), ...(select && { select, tab: "why" }) };
  const frame = findFrame(recording, place);
  const wanted = paneNames(panes);
  if (!frame) return undefined;
  if (wanted?.join(" ") === recorded.panes) return { frame, leftOut: [] };
  const optional = Object.entries(recording.panes ?? {});
  if (!wanted?.every((name) => optional.some(([, pane]) => pane === name))) return undefined;
  return { frame, leftOut: optional.filter(([, pane]) => !wanted.includes(pane)).map(([region]) => region) };
}
