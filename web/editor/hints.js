// Look-ups in what the engine's table says about keys, properties and XML elements.

/** @import { Text } from "@codemirror/state" */
/** @import { Hint, Schema } from "./types.js" */

export const { schema, properties, elements } = YARNLAB_HINTS;

/** Of two patterns that match a name, the one with more fixed text is the property. @param {Hint} hint */
const fixedLength = (hint) => hint.name.replace(/<\w+>/g, "").length;
const mostSpecificFirst = properties.toSorted((a, b) => fixedLength(b) - fixedLength(a));

/** The property that a full name sets. @param {string} name */
export const findProperty = (name) => mostSpecificFirst.find(({ pattern }) => pattern && name.match(pattern));

/** What may be written under a path of keys. @param {string[]} path @returns {Hint[]} */
export function keysAt(path) {
  /** @type {Schema | undefined} */
  let node = schema;
  for (const key of path) {
    node = node?.properties?.[key];
    node = node?.items ?? node;
  }
  return Object.entries(node?.properties ?? {}).map(([name, child]) => ({
    name,
    help: child.description ?? "",
    default: child.default?.toString(),
    values: child.type?.includes("boolean") ? ["true", "false"] : child.enum?.map(String),
  }));
}

/** The hint for one key. @param {string[]} path @param {string} key */
export const findKey = (path, key) =>
  path.at(-1) === "conf" ? findProperty(key) : keysAt(path).find((hint) => hint.name === key);

/**
 * The keys that enclose a position. Half-typed YAML has no syntax tree to speak of, so this goes by indentation
 * and by the braces that are open on the line.
 * @param {Text} doc @param {number} position
 */
export function pathAt(doc, position) {
  const line = doc.lineAt(position);
  const before = doc.sliceString(line.from, position);
  /** @type {string[]} */
  const path = [];
  for (const [token, key] of before.matchAll(/(?:([\w.-]+)"?:\s*\[?\s*)?\{|\}/g)) {
    if (token === "}") path.pop();
    else path.push(key);
  }
  let depth = indentation(before);
  for (let number = line.number - 1; number > 0 && depth > 0; number--) {
    const { text } = doc.line(number);
    const key = /^[\s-]*"?([\w.-]+)"?:/.exec(text)?.[1];
    if (key && indentation(text) < depth) {
      path.unshift(key);
      depth = indentation(text);
    }
  }
  return path.filter(Boolean);
}

/** A list's dash counts as indentation. @param {string} text */
const indentation = (text) => text.search(/[^ -]|$/);
