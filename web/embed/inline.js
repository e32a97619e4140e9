// A scenario that is written inside the element.

/**
 * @param {Element} element
 * @returns {string | undefined}
 */
export function inlineText(element) {
  // Any script will do: some docs themes make each one anew, without its type.
  const child = element.querySelector("script:not([src]), pre:not(:has(code)), pre code");
  if (!child) return undefined;
  const tag = [...child.querySelectorAll("*")].find((inner) => inner instanceof HTMLUnknownElement);
  if (tag) {
    throw new Error(
      `The browser took <${tag.localName}> for HTML. In a <pre>, write each < as &lt;, or use <script type="text/yaml">.`,
    );
  }
  return dedent(child.textContent);
}

/** Removes the indentation that the surrounding HTML gave every line. @param {string} text */
function dedent(text) {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return `${lines.map((line) => line.slice(indent)).join("\n")}\n`;
}
