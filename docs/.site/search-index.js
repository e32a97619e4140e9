// Writes search.json, which manual-search.js reads: an entry for each section of each page, and each row of settings.
import { writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };
const ROW = /<tr id="([^"]+)">\s*<td.*?>(.*?)<\/td>(.*?)<\/tr>/gs;

/** @param {string} html */
const plain = (html) =>
  html
    .replace(/<[^>]*>/g, "")
    .replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity)
    .replace(/\s+/g, " ")
    .trim();

/** @param {{outputPath: string, content: string}} page */
function entries({ outputPath, content }) {
  const main = /<main.*?>(.*)<\/main>/s.exec(content)[1].replace(/<(nav|yarn-lab|thead)\b.*?<\/\1>/gs, "");
  const file = basename(outputPath);
  const page = plain(/<h1.*?<\/h1>/s.exec(main)[0]);
  return main.split(/(?=<h[23] id=)/).flatMap((section) => {
    const [, id, heading, body] = /<h\d(?: id="([^"]+)")?.*?>(.*?)<\/h\d>(.*)/s.exec(section);
    const title = plain(heading);
    const rows = Array.from(body.matchAll(ROW), ([, row, name, cells]) => ({
      href: `${file}#${row}`,
      within: `${page} › ${title}`,
      title: plain(name),
      text: plain(cells.slice(cells.lastIndexOf("<td"))),
    }));
    const text = plain(body.replace(ROW, ""));
    return [{ href: id ? `${file}#${id}` : file, within: id ? page : "", title, text }, ...rows];
  });
}

/** @param {{results: {outputPath: string, content: string}[]}} build */
export function writeSearchIndex({ results }) {
  const pages = results.toSorted((a, b) => a.outputPath.localeCompare(b.outputPath));
  writeFileSync(join(dirname(pages[0].outputPath), "search.json"), JSON.stringify(pages.flatMap(entries)));
}
