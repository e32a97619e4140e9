// Builds the manual: each Markdown file of docs/ becomes a page beside the playground.

import { readFileSync } from "node:fs";
import syntaxHighlight from "@11ty/eleventy-plugin-syntaxhighlight";
import anchor from "markdown-it-anchor";
import { recordFrames } from "./frames.js";
import { writeSearchIndex } from "./search-index.js";

/** @typedef {import("markdown-it").default} Markdown */

const OUTPUT = "dist/site/docs";

/** @param {any} eleventy */
export default function (eleventy) {
  eleventy.addPlugin(syntaxHighlight, { preAttributes: { tabindex: 0 } });
  eleventy.amendLibrary("md", (/** @type {Markdown} */ md) => {
    md.use(anchor, { slugify, level: 2, permalink: anchor.permalink.headerLink() }).use(siteLinks).use(scrollingTables);
    md.use(referenceTables).use(escapedFences).use(liveScenarios);
  });
  eleventy.addPassthroughCopy("docs/**/*.{png,svg}");
  eleventy.addPassthroughCopy({ "docs/.site/manual*": ".", "web/tokens.css": "tokens.css" });
  eleventy.addGlobalData("layout", "page.njk");
  // Flat names keep every address relative, so the manual works under any path.
  eleventy.addGlobalData("permalink", () => (/** @type {any} */ data) => `${data.page.filePathStem}.html`);
  eleventy.addGlobalData("contents", contents);
  eleventy.addFilter("title", (/** @type {string} */ html) => headings(html, 1)[0]?.text);
  eleventy.addFilter("sections", (/** @type {string} */ html) => headings(html, 2));
  eleventy.on("eleventy.after", writeSearchIndex);
  return {
    dir: { input: "docs", includes: ".site", output: OUTPUT },
    templateFormats: ["md"],
    markdownTemplateEngine: false,
  };
}

/** GitHub's anchors, so that one link works in both places. @param {string} heading */
const slugify = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** @param {string} html @param {number} level */
const headings = (html, level) =>
  Array.from(
    html.matchAll(new RegExp(`<h${level}(?: id="([^"]*)")?[^>]*>(.*?)</h${level}>`, "g")),
    ([, id, inner]) => ({
      id,
      text: inner.replace(/<[^>]*>/g, ""),
    }),
  );

/** The sidebar is the tables of index.md: a group for each heading, a link for each row. */
function contents() {
  return readFileSync("docs/index.md", "utf8")
    .split(/^## /m)
    .map((section) => ({
      title: section.slice(0, section.indexOf("\n")),
      pages: Array.from(section.matchAll(/^\| \[(.+?)\]\(([\w-]+)\.md\)/gm), ([, title, name]) => ({ title, name })),
    }))
    .filter(({ pages }) => pages.length > 0);
}

/** Points links between pages at their HTML. @param {Markdown} md */
function siteLinks(md) {
  md.core.ruler.push("site-links", ({ tokens }) => {
    for (const link of tokens.flatMap(({ children }) => children ?? [])) {
      const href = link.attrGet("href");
      if (href) link.attrSet("href", href.replace(/^([\w-]+)\.md(?=#|$)/, "$1.html"));
    }
  });
}

/** @param {Markdown} md */
function scrollingTables(md) {
  md.renderer.rules.table_open = (tokens, index) =>
    `<div class="table" tabindex="0"><table${md.renderer.renderAttrs(tokens[index])}>`;
  md.renderer.rules.table_close = () => "</table></div>";
  // A column's alignment comes as an inline style, which the site's security policy forbids.
  md.core.ruler.push("align", ({ tokens }) => {
    for (const cell of tokens) {
      const side = cell.attrGet("style")?.replace("text-align:", "");
      if (side) cell.attrs = [["class", side]];
    }
  });
}

/**
 * In a table that ends with an Effect, each row has an address of its own and each cell a label, for a phone to show.
 * @param {Markdown} md
 */
function referenceTables(md) {
  md.core.ruler.push("reference-tables", ({ tokens }) => {
    const taken = new Set();
    let table;
    let labels = [];
    let column = 0;
    tokens.forEach((token, index) => {
      if (token.type === "table_open") [table, labels] = [token, []];
      if (token.type === "th_open") labels.push(tokens[index + 1].content);
      if (token.type === "tr_open") column = 0;
      if (token.type !== "td_open" || labels.at(-1) !== "Effect") return;
      table.attrSet("class", "reference");
      token.attrSet("data-label", labels[column]);
      if (column++ > 0) return;
      let id = `row-${slugify(tokens[index + 1].content)}`;
      while (taken.has(id)) id += "-";
      taken.add(id);
      tokens[index - 1].attrSet("id", id);
    });
  });
  // A long key may break after a dot or an underscore.
  md.renderer.rules.code_inline = (tokens, index) =>
    `<code>${md.utils.escapeHtml(tokens[index].content).replace(/(?<=[a-z]{2}[._])(?=[a-z&][\w.;&-]{5})/g, "<wbr>")}</code>`;
}

/** The highlighter leaves a language that it does not know unescaped, so any other is plain. @param {Markdown} md */
function escapedFences(md) {
  const known = ["go", "html", "ini", "java", "js", "json", "markdown", "python", "sh", "xml", "yaml"];
  const { highlight } = md.options;
  md.set({ highlight: (code, language) => highlight(code, known.includes(language) ? language : "plain") });
}

/** A fence that says "yaml live" is followed by its scenario, running. Any further words are its attributes. @param {Markdown} md */
function liveScenarios(md) {
  const { fence } = md.renderer.rules;
  md.renderer.rules.fence = (tokens, index, ...rest) => {
    const { info, content } = tokens[index];
    const attributes = /^yaml live(.*)/.exec(info)?.[1];
    const code = fence?.(tokens, index, ...rest) ?? "";
    if (attributes === undefined) return code;
    return `${code}<yarn-lab frames="${recordFrames(content, OUTPUT)}"${attributes}></yarn-lab>`;
  };
}
