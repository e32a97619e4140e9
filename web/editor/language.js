// YAML, XML, and the XML inside a YAML block.

import { xmlLanguage } from "@codemirror/lang-xml";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { EditorView } from "@codemirror/view";
import { parseMixed } from "@lezer/common";

/** @param {string} text */
const looksLikeXML = (text) => /^\s*</.test(text);

/**
 * Goes by the text, because on a slow machine or in a long file the syntax tree lags behind the typing.
 * @param {import("@codemirror/state").Text} doc @param {number} position
 */
export const inXML = (doc, position) =>
  looksLikeXML(doc.lineAt(position).text) || looksLikeXML(doc.sliceString(0, 200));

const scenario = yamlLanguage.configure({
  wrap: parseMixed((node, input) =>
    node.name === "BlockLiteralContent" && looksLikeXML(input.read(node.from, Math.min(node.to, node.from + 200)))
      ? { parser: xmlLanguage.parser }
      : null,
  ),
});

/** Hadoop's names are long and differ at their ends, and the values come after them. */
const wrappedXML = [xmlLanguage, EditorView.lineWrapping];

/** The language of a text that starts so. @param {string} start */
export const languageFor = (start) => (looksLikeXML(start) ? wrappedXML : scenario);
