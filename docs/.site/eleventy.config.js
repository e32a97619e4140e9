// Builds the manual: each Markdown file of docs/ becomes a page beside the playground.

import { readFileSync } from "node:fs";
import syntaxHighlight from "@11ty/eleventy-plugin-syntaxhighlight";
import anchor from "markdown-it-anchor";

/** @typedef {import("markdown-it").default} Markdown */

/** @param {any} eleventy */
export default function (eleventy) {
  eleventy.addPlugin(syntaxHighlight, { preAttributes: { tabindex: 0 } });
  eleventy.amendLibrary("md", (/** @type {Markdown} */ md) => {
    md.use(anchor, { slugify, level: 2, permalink: anchor.permalink.headerLink() }).use(siteLinks).use(scrollingTables);
    md.use(liveScenarios);
  });
  eleventy.addPassthroughCopy("docs/**/*.{png,svg}");
  eleventy.addPassthroughCopy({ "docs/.site/manual.*": ".", "web/tokens.css": "tokens.css" });
  eleventy.addGlobalData("layout", "page.njk");
  // Flat names keep every address relative, so the manual works under any path.
  eleventy.addGlobalData("permalink", () => (/** @type {any} */ data) => `${data.page.filePathStem}.html`);
  eleventy.addGlobalData("contents", contents);
  eleventy.addFilter("title", (/** @type {string} */ html) => headings(html, 1)[0]?.text);
  eleventy.addFilter("sections", (/** @type {string} */ html) => headings(html, 2));
  return {
    dir: { input: "docs", includes: ".site", output: "dist/site/docs" },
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
  md.renderer.rules.table_open = () => '<div class="table" tabindex="0"><table>';
  md.renderer.rules.table_close = () => "</table></div>";
  // A column's alignment comes as an inline style, which the site's security policy forbids.
  md.core.ruler.push("align", ({ tokens }) => {
    for (const cell of tokens) {
      const side = cell.attrGet("style")?.replace("text-align:", "");
      if (side) cell.attrs = [["class", side]];
    }
  });
}

/** A fence that says "yaml live" is followed by its scenario, running. Any further words are its attributes. @param {Markdown} md */
function liveScenarios(md) {
  const { fence } = md.renderer.rules;
  md.renderer.rules.fence = (tokens, index, ...rest) => {
    const { info, content } = tokens[index];
    const attributes = /^yaml live(.*)/.exec(info)?.[1];
    const code = fence?.(tokens, index, ...rest) ?? "";
    if (attributes === undefined) return code;
    return `${code}<yarn-lab${attributes}><pre hidden>${md.utils.escapeHtml(content)}</pre></yarn-lab>`;
  };
}
