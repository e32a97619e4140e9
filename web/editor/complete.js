// Completion of scenario keys, Hadoop properties, allocation-file elements and their values.

import { snippetCompletion } from "@codemirror/autocomplete";
import { helpCard } from "./help.js";
import { elements, findKey, findProperty, keysAt, pathAt, properties } from "./hints.js";

/** @import { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete" */
/** @import { Hint } from "./types.js" */

/** @param {Hint} hint */
const described = (hint) => ({ info: () => helpCard(hint) });

/** @param {Hint | undefined} hint @returns {Completion[]} */
const valuesOf = (hint) => (hint?.values ?? []).map((label) => ({ label }));

/**
 * The properties of the scenario's scheduler. A queue's own are offered for the queue that is typed, or else with a
 * field for it.
 * @param {CompletionContext} context @param {string} typed @param {string} suffix what follows a name
 * @returns {Completion[]}
 */
function propertyOptions({ state }, typed, suffix) {
  const source = /^(qdata|mock|capacityScheduler|allocations):/m.exec(state.doc.toString())?.[1];
  const queue = /\.(root(?:\.[\w-]+)*)\.[\w-]*$/.exec(typed)?.[1];
  return properties
    .filter(({ sources }) => !source || sources?.includes(source))
    .map((property) => {
      const label = property.name.replace("<queue>", queue ?? "root.<queue>");
      return snippetCompletion(`${label.replace(/<(\w+)>/g, "#{$1}")}${suffix}#{}`, { label, ...described(property) });
    });
}

/** @param {CompletionContext} context @returns {CompletionResult | null} */
export function completeYAML(context) {
  const { doc } = context.state;
  const before = doc.sliceString(doc.lineAt(context.pos).from, context.pos);
  if (/(^|\s)#/.test(before)) return null;
  const path = pathAt(doc, context.pos);

  const value = /([\w.-]+):\s+([\w.-]*)$/.exec(before);
  if (value) return { from: context.pos - value[2].length, options: valuesOf(findKey(path, value[1])) };

  const typed = /(?:^\s*(?:- +)?|[{,]\s*)(\w[\w.-]*|)$/.exec(before)?.[1];
  if (typed === undefined || (typed === "" && !context.explicit)) return null;
  const suffix = doc.sliceString(context.pos, context.pos + 1) === ":" ? "" : ": ";
  const options =
    path.at(-1) === "conf"
      ? propertyOptions(context, typed, suffix)
      : keysAt(path).map((hint) => ({ label: hint.name, apply: hint.name + suffix, ...described(hint) }));
  return { from: context.pos - typed.length, options };
}

/** Inside a <property>: its name, then its value. @param {CompletionContext} context */
export function completeProperty(context) {
  const before = context.state.sliceDoc(Math.max(0, context.pos - 400), context.pos);
  const name = /<name>\s*([\w.-]*)$/.exec(before);
  if (name) return { from: context.pos - name[1].length, options: propertyOptions(context, name[1], "") };
  const value = /<name>\s*([\w.-]+)\s*<\/name>\s*<value>([\w.-]*)$/.exec(before);
  return value && { from: context.pos - value[2].length, options: valuesOf(findProperty(value[1])) };
}

/** @param {string} parent */
const childrenOf = (parent) => elements.filter((element) => element.parent === parent).map(({ name }) => name);

/** @type {import("@codemirror/lang-xml").ElementSpec[]} */
export const xmlElements = [
  { name: "configuration", top: true, children: ["property"] },
  { name: "property", children: ["name", "value", "description"] },
  ...["name", "value", "description"].map((name) => ({ name, children: [] })),
  { name: "allocations", top: true, children: childrenOf("allocations") },
  // CodeMirror knows an element by its name alone.
  ...Array.from(new Map(elements.toReversed().map((element) => [element.name, element])).values(), (element) => ({
    name: element.name,
    children: childrenOf(element.name),
    attributes: element.attributes?.map((name) => ({ name })),
    textContent: element.values,
    completion: described(element),
  })),
];
