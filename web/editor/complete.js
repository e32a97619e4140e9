// Completion of scenario keys, Hadoop properties, allocation-file elements and their values.

import { autocompletion, snippetCompletion } from "@codemirror/autocomplete";
import { EditorView } from "@codemirror/view";
import { helpCard } from "./help.js";
import { elements, findKey, findProperty, keysAt, pathAt, properties } from "./hints.js";
import { inXML } from "./language.js";

/** @import { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete" */
/** @import { Hint } from "./types.js" */

export const completion = [
  autocompletion({
    icons: false,
    override: [(context) => (inXML(context.state.doc, context.pos) ? completeXML : completeYAML)(context)],
  }),
  EditorView.inputHandler.of(closeTag),
  EditorView.inputHandler.of(typeOverClosingTag),
];

/** Follows an opening tag that ends its line with the closing one. @param {EditorView} view @param {number} from @param {number} to @param {string} typed */
function closeTag(view, from, to, typed) {
  const { doc } = view.state;
  const line = doc.lineAt(from);
  if (typed !== ">" || from !== line.to || !inXML(doc, from)) return false;
  const name = /<(\w+)[^<>]*$/.exec(line.text)?.[1];
  if (!name || line.text.endsWith("/")) return false;
  view.dispatch({
    changes: { from, to, insert: `></${name}>` },
    selection: { anchor: from + 1 },
    userEvent: "input.type",
  });
  return true;
}

/** Lets a closing tag that is typed out take the place of the one that was added for it. @param {EditorView} view @param {number} from @param {number} to @param {string} typed */
function typeOverClosingTag(view, from, to, typed) {
  const name = typed === ">" && /<\/(\w+)$/.exec(view.state.sliceDoc(Math.max(from - 100, 0), from))?.[1];
  if (!name) return false;
  finishClosingTag(view, name, from - name.length, to);
  return true;
}

/** Writes the name and the end of a closing tag. @param {EditorView} view @param {string} name @param {number} from @param {number} to */
function finishClosingTag(view, name, from, to) {
  const closing = `</${name}>`;
  const text = view.state.doc.toString();
  // In nested queues the tag that follows may be the parent's, which then is still needed.
  const closesItsOwn = openElements(text.slice(0, from) + text.slice(to), name).length === 0;
  const isSpare = text.startsWith(closing, to) && closesItsOwn;
  view.dispatch({
    changes: { from, to: isSpare ? to + closing.length : to, insert: `${name}>` },
    selection: { anchor: from + name.length + 1 },
    userEvent: "input.type",
  });
}

/**
 * A whole element, with the cursor inside it. Only the name is written into a tag that is already there.
 * @param {CompletionContext} context @param {Completion} option @param {string} [attribute]
 * @returns {Completion}
 */
function elementOption({ state, pos }, option, attribute) {
  if (/^[^<]*>/.test(state.sliceDoc(pos, state.doc.lineAt(pos).to))) return option;
  const attributes = attribute ? ` ${attribute}="#{}"` : "";
  return snippetCompletion(`${option.label}${attributes}>#{}</${option.label}>`, option);
}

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
function completeYAML(context) {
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

/** The elements of a Hadoop configuration file, and the two roots. @type {Record<string, string[]>} */
const skeleton = {
  "": ["allocations", "configuration"],
  configuration: ["property"],
  property: ["name", "value", "description"],
};

/** @param {CompletionContext} context @returns {CompletionResult | null} */
function completeXML(context) {
  const before = context.state.sliceDoc(0, context.pos);
  const [, opener, typed] = /(<\/?)?([\w.-]*)$/.exec(before.slice(-300)) ?? [];
  const lead = before.slice(-400).slice(0, -typed.length || undefined);
  const [element = "", parent] = openElements(before).reverse();
  /** @param {Completion[]} options */
  const result = (options) => ({ from: context.pos - typed.length, options });
  const hint = (/** @type {string} */ name, /** @type {string} */ within) =>
    elements.find((candidate) => candidate.name === name && candidate.parent === within);

  if (opener === "</")
    return result([{ label: `${element}>`, apply: (view, _, from, to) => finishClosingTag(view, element, from, to) }]);
  if (opener) {
    const children = elements.filter((child) => child.parent === element);
    return result([
      ...(skeleton[element] ?? []).map((label) => elementOption(context, { label })),
      ...children.map((child) =>
        elementOption(context, { label: child.name, ...described(child) }, child.attributes?.[0]),
      ),
    ]);
  }
  const tag = /<(\w+)[^<>]*\s$/.exec(lead)?.[1];
  if (tag)
    return result(
      (hint(tag, element)?.attributes ?? []).map((name) => snippetCompletion(`${name}="#{}"`, { label: name })),
    );
  if (!/>\s*$/.test(lead)) return null;
  if (element === "name") return result(propertyOptions(context, typed, ""));
  const property = /<name>\s*([\w.-]+)\s*<\/name>\s*<value>$/.exec(lead)?.[1];
  return result(valuesOf(property ? findProperty(property) : hint(element, parent)));
}

/** The elements that are open at the end of some XML, outermost first. @param {string} text @param {string} [only] the one name to count */
function openElements(text, only) {
  /** @type {string[]} */
  const open = [];
  for (const [tag, closing, name] of text.matchAll(/<!--.*?(?:-->|$)|<(\/?)(\w+)[^<>]*>/gs)) {
    if (only && name !== only) continue;
    if (closing) open.pop();
    else if (name && !tag.endsWith("/>")) open.push(name);
  }
  return open;
}
