// CodeMirror over a textarea. The textarea stays the source of truth, and the page keeps the history.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { completion } from "./complete.js";
import { hoverHelp } from "./help.js";
import { languageFor } from "./language.js";
import { theme } from "./theme.js";

/** @import { Text } from "@codemirror/state" */
/** @typedef {{line: number, column?: number, message: string, severity?: "error" | "warning" | "info"}} Problem */

/** Marks a change that came from the page, and so is not reported back to it. */
const fromPage = Annotation.define();

/** @type {import("@codemirror/state").StateEffectType<number[]>} */
const linkLines = StateEffect.define();
const linkedLine = Decoration.line({ class: "cm-linked" });
const linkedLines = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const lines = change.effects.findLast((effect) => effect.is(linkLines))?.value;
    if (!lines) return marks.map(change.changes);
    return Decoration.set(
      lines.map((/** @type {number} */ line) => linkedLine.range(offset(change.newDoc, line))),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Hides the textarea and draws an editor right after it. Each edit is copied to the textarea, which then fires `input`.
 * The text itself decides between YAML and XML.
 * @param {HTMLTextAreaElement} textarea
 */
export function attach(textarea) {
  const wrapper = document.createElement("div");
  wrapper.className = "code-editor";
  // In a shadow root CodeMirror adopts its style sheets, which a strict Content-Security-Policy allows.
  const root = wrapper.attachShadow({ mode: "open", delegatesFocus: true });
  keepTypingInside(root);
  const { selectionStart, selectionEnd, scrollTop } = textarea;
  const hadFocus = textarea.matches(":focus");
  textarea.after(wrapper);

  const language = new Compartment();
  const view = new EditorView({
    parent: root,
    root,
    doc: textarea.value,
    selection: { anchor: selectionStart, head: selectionEnd },
    extensions: [
      basics,
      language.of(languageFor(textarea.value)),
      EditorState.transactionExtender.of(({ docChanged, newDoc, startState }) => {
        const wanted = docChanged && languageFor(newDoc.sliceString(0, 200));
        return wanted && wanted !== language.get(startState) ? { effects: language.reconfigure(wanted) } : null;
      }),
      EditorView.contentAttributes.of({
        "aria-label": textarea.ariaLabel ?? textarea.labels[0]?.textContent ?? "Scenario",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged) return;
        textarea.value = state.doc.toString();
        if (!transactions.some((change) => change.annotation(fromPage))) {
          textarea.dispatchEvent(new Event("input", { bubbles: true }));
        }
      }),
    ],
  });
  textarea.hidden = true;
  view.scrollDOM.scrollTop = scrollTop;
  if (hadFocus) view.focus();

  return {
    /** Replaces only what differs, so that the cursor and the scroll position stay. @param {string} text */
    setText(text) {
      const changes = difference(view.state.doc.toString(), view.state.toText(text).toString());
      if (!changes) return;
      // With the focus here, the change is an undo or a redo, and the cursor follows it.
      const follow = view.hasFocus && { selection: { anchor: changes.from + changes.insert.length } };
      view.dispatch({ changes, annotations: fromPage.of(true), ...follow, scrollIntoView: view.hasFocus });
    },
    /** @param {Problem[]} problems */
    setProblems(problems) {
      const placed = problems.filter((problem) => problem.line > 0);
      view.dispatch(
        setDiagnostics(
          view.state,
          placed.map((problem) => diagnostic(view.state.doc, problem)),
        ),
      );
    },
    /** @param {number} line @param {number} [column] */
    reveal(line, column) {
      const anchor = offset(view.state.doc, line, column);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },
    /** @param {number[]} lines */
    highlight(lines) {
      view.dispatch({ effects: linkLines.of(lines) });
    },
    destroy() {
      view.destroy();
      wrapper.remove();
      textarea.hidden = false;
    },
  };
}

/** Left to replace a selection itself, Chromium writes style attributes, which a strict policy reports as violations. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input.type" });
    return true;
  },
});

const basics = [
  typeOverSelection,
  lintGutter(),
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  indentOnInput(),
  bracketMatching(),
  completion,
  search({ top: true }),
  // Tab only accepts a completion: otherwise it must leave the editor.
  keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...searchKeymap]),
  hoverHelp,
  linkedLines,
  theme,
];

/**
 * Outside the shadow root, typing would seem to happen on a plain div and set off the page's single-key shortcuts.
 * @param {ShadowRoot} root
 */
function keepTypingInside(root) {
  for (const type of ["input", "paste"]) root.addEventListener(type, (event) => event.stopPropagation());
  root.addEventListener("keydown", (event) => {
    const { ctrlKey, metaKey, defaultPrevented } = /** @type {KeyboardEvent} */ (event);
    if (defaultPrevented || !(ctrlKey || metaKey)) event.stopPropagation();
  });
}

/**
 * The offset of a 1-based position, kept inside the text: a problem may be older than the last keystroke.
 * @param {Text} doc @param {number} line @param {number} [column]
 */
function offset(doc, line, column) {
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + (column || 1) - 1, to);
}

/** Underlines the word at a problem's position. @param {Text} doc @param {Problem} problem */
function diagnostic(doc, { line, column, message, severity = "error" }) {
  const from = offset(doc, line, column);
  const word = /^\s*<?[^\s,:<>{}]*/.exec(doc.sliceString(from, doc.lineAt(from).to));
  return { from, to: from + (word?.[0].length ?? 0), message, severity };
}

/** The one replacement that turns before into after, or null. @param {string} before @param {string} after */
function difference(before, after) {
  if (before === after) return null;
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
