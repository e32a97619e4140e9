// YAML, XML, and the XML inside a YAML block.

import { autoCloseTags, xmlLanguage } from "@codemirror/lang-xml";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { parseMixed } from "@lezer/common";
import { completeXML, completeYAML } from "./complete.js";

/** @param {string} text */
const looksLikeXML = (text) => /^\s*</.test(text);

const xmlHelp = [autoCloseTags, xmlLanguage.data.of({ autocomplete: completeXML })];
const xmlSupport = [xmlLanguage, xmlHelp];

const scenario = yamlLanguage.configure({
  wrap: parseMixed((node, input) =>
    node.name === "BlockLiteralContent" && looksLikeXML(input.read(node.from, Math.min(node.to, node.from + 200)))
      ? { parser: xmlLanguage.parser }
      : null,
  ),
});

const scenarioSupport = [scenario, scenario.data.of({ autocomplete: completeYAML }), xmlHelp];

/** The language of a text that starts so. @param {string} start */
export const languageFor = (start) => (looksLikeXML(start) ? xmlSupport : scenarioSupport);
