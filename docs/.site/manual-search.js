// Searches the manual. The index is fetched when it is first needed, and no query leaves the browser.

/** @typedef {{href: string, within: string, title: string, text: string}} Entry */

const MOST_RESULTS = 12;
const EXCERPT_LENGTH = 170;

const dialog = document.querySelector("#search");
const input = dialog.querySelector("input");
const status = dialog.querySelector("[role=status]");
const list = dialog.querySelector("ol");

/** @type {Promise<Entry[]> | undefined} */
let index;

/** A pattern for each word. A short word must stand alone, and a long one matches anywhere. @param {string} query */
const patterns = (query) =>
  (query.match(/[\p{L}\p{N}][\p{L}\p{N}_-]*/gu) ?? [])
    .map((word) => word.replace(/(?<=\p{L}{4})(s|ed|ing)$/u, ""))
    .map((word) => new RegExp(word.length < 4 ? `\\b${word}s?\\b` : word, "gi"));

/** @param {string} text @param {RegExp} word */
const count = (text, word) => text.match(word)?.length ?? 0;

/**
 * Scores as BM25 does: a rare word counts for more, and a word's repeats for less and less.
 * @param {Entry[]} entries
 * @param {string} query
 */
function rank(entries, query) {
  const scores = new Map();
  // A setting's row has only the end of its full name.
  const name = `.${query.trim()}`;
  for (const entry of entries) {
    if (name.endsWith(`.${entry.title}`)) scores.set(entry, 100 + entry.title.length);
  }
  for (const word of patterns(query)) {
    const hits = entries
      .map((entry) => [entry, 8 * count(entry.title, word) + count(entry.within, word) + count(entry.text, word)])
      .filter(([, times]) => times > 0);
    const rarity = Math.log(1 + entries.length / hits.length);
    for (const [entry, times] of hits) {
      const length = entry.text.length / 2000 + entry.title.length / 50;
      scores.set(entry, (scores.get(entry) ?? 0) + (rarity * times) / (times + 0.5 + length));
    }
  }
  return [...scores.keys()].sort((a, b) => scores.get(b) - scores.get(a)).slice(0, MOST_RESULTS);
}

/** @param {string} tag @param {(string | Node)[]} children */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {Entry} entry @param {RegExp[]} words */
function result({ href, within, title, text }, words) {
  const anyWord = new RegExp(`(${words.map(({ source }) => source).join("|")})`, "i");
  const marked = (/** @type {string} */ part) => part.split(anyWord).map((s, n) => (n % 2 ? element("mark", s) : s));
  const [rarest] = words.filter((word) => count(text, word) > 0).sort((a, b) => count(text, a) - count(text, b));
  const start = rarest ? text.lastIndexOf(" ", text.search(rarest) - EXCERPT_LENGTH / 3) + 1 : 0;
  const end = start + EXCERPT_LENGTH;
  const excerpt = `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  const heading = element("strong", ...marked(title));
  const link = element("a", heading, element("small", within), element("span", ...marked(excerpt)));
  link.href = href;
  return element("li", link);
}

async function search() {
  index ??= fetch("search.json").then((reply) => reply.json());
  let entries;
  try {
    entries = await index;
  } catch {
    index = undefined;
    status.textContent = "The index did not load. Type again to retry.";
    return;
  }
  const words = patterns(input.value);
  const found = rank(entries, input.value);
  list.replaceChildren(...found.map((entry) => result(entry, words)));
  status.textContent = words.length > 0 && found.length === 0 ? "No page has these words." : "";
}

function open() {
  dialog.showModal();
  input.select();
  search();
}

document.querySelector("#open-search").addEventListener("click", open);
input.addEventListener("input", search);
// A result on this very page loads nothing, and would leave the dialog open.
list.addEventListener("click", () => dialog.close());

document.addEventListener("keydown", (event) => {
  const [target] = event.composedPath();
  const typing = target.isContentEditable || target.matches("input, textarea, select");
  if (event.key !== "/" || typing) return;
  event.preventDefault();
  open();
});

dialog.addEventListener("keydown", (event) => {
  const stops = [input, ...list.querySelectorAll("a")];
  const at = stops.indexOf(event.target);
  const actions = {
    ArrowDown: () => stops[at + 1]?.focus(),
    ArrowUp: () => stops[at - 1]?.focus(),
    Enter: at === 0 ? () => stops[1]?.click() : undefined,
    // In a search box, the key would only clear the text.
    Escape: () => dialog.close(),
  };
  if (!actions[event.key]) return;
  event.preventDefault();
  actions[event.key]();
});
