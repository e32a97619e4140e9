// YAML, XML, and the XML inside a YAML block.

import { xml, xmlLanguage } from "@codemirror/lang-xml";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { LanguageSupport } from "@codemirror/language";
import { parseMixed } from "@lezer/common";
import { completeProperty, completeYAML, xmlElements } from "./complete.js";

/** @param {string} text */
const looksLikeXML = (text) => /^\s*</.test(text);

const xmlSupport = [xml({ elements: xmlElements }), xmlLanguage.data.of({ autocomplete: completeProperty })];

const scenario = yamlLanguage.configure({
  wrap: parseMixed((node, input) =>
    node.name === "BlockLiteralContent" && looksLikeXML(input.read(node.from, Math.min(node.to, node.from + 200)))
      ? { parser: xmlLanguage.parser }
      : null,
  ),
});

const scenarioSupport = [new LanguageSupport(scenario), scenario.data.of({ autocomplete: completeYAML }), xmlSupport];

/** The language of a text that starts so. @param {string} start */
export const languageFor = (start) => (looksLikeXML(start) ? xmlSupport : scenarioSupport);
