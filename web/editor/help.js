// Help for the key, property or element under the pointer.

import { hoverTooltip } from "@codemirror/view";
import { elements, findKey, findProperty, pathAt } from "./hints.js";

/** @param {import("./types.js").Hint} hint */
export function helpCard(hint) {
  const card = document.createElement("div");
  card.className = "cm-help";
  for (const text of [hint.help, hint.default && `Default: ${hint.default}`]) {
    if (text) card.appendChild(document.createElement("p")).textContent = text;
  }
  return card;
}

export const hoverHelp = hoverTooltip(({ state }, position) => {
  const line = state.doc.lineAt(position);
  const word = line.text.matchAll(/[\w.-]+/g).find((match) => line.from + match.index + match[0].length >= position);
  if (!word || line.from + word.index > position) return null;
  const [name] = word;
  const from = line.from + word.index;
  const isTag = /<\/?$/.test(line.text.slice(0, word.index));
  const isKey = /^"?:/.test(line.text.slice(word.index + name.length));
  const hint =
    findProperty(name) ??
    (isTag ? elements.find((element) => element.name === name) : isKey && findKey(pathAt(state.doc, from), name));
  return hint ? { pos: from, end: from + name.length, above: true, create: () => ({ dom: helpCard(hint) }) } : null;
});
