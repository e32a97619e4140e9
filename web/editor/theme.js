// The editor's look, in the page's own tokens, so that it follows the theme.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const hairline = "1px solid var(--yl-line)";

const frame = EditorView.theme({
  "&": { height: "100%", maxHeight: "inherit", color: "var(--yl-ink)", backgroundColor: "var(--yl-surface)" },
  "&.cm-focused": { outline: "none" },
  // An outline would pass under the gutter.
  "&.cm-focused::after": {
    content: '""',
    position: "absolute",
    inset: 0,
    border: "1px solid var(--yl-accent)",
    pointerEvents: "none",
  },
  "&.cm-focused .cm-nonmatchingBracket": { backgroundColor: "transparent" },
  ".cm-scroller": { font: "var(--yl-text-sm) / 1.6 var(--yl-mono)", overflow: "auto" },
  ".cm-content": { padding: "var(--yl-space-2) 0", caretColor: "var(--yl-ink)" },
  ".cm-lineWrapping .cm-line": { paddingLeft: "calc(6px + 6ch)", textIndent: "-6ch", wordBreak: "break-all" },
  ".cm-gutters": { border: "none", color: "var(--yl-muted)", backgroundColor: "var(--yl-surface)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 var(--yl-space-2) 0 0" },
  ".cm-gutter-lint": { width: "1.2em" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "0.15em 0 0 0.35em" },
  // CodeMirror draws these with data: images, which a host's Content-Security-Policy may forbid.
  ".cm-lint-marker": { content: "normal", width: "0.7em", height: "0.7em", marginTop: "0.3em" },
  ".cm-lint-marker-error": { borderRadius: "50%", background: "var(--yl-error)" },
  ".cm-lint-marker-warning": { clipPath: "polygon(50% 0, 100% 100%, 0 100%)", background: "var(--yl-warn)" },
  ".cm-lintRange": { backgroundImage: "none", textDecorationSkipInk: "none", textUnderlineOffset: "3px" },
  ".cm-lintRange-error": { textDecoration: "underline wavy var(--yl-error)" },
  ".cm-lintRange-warning": { textDecoration: "underline dotted var(--yl-warn) 2px" },
  ".cm-activeLineGutter": { backgroundColor: "transparent" },
  "&.cm-focused .cm-activeLineGutter": { color: "var(--yl-ink)" },
  ".cm-linked, &.cm-focused .cm-matchingBracket": { backgroundColor: "var(--yl-accent-soft)" },
  ".cm-searchMatch": { backgroundColor: "var(--yl-warn-soft)", outline: "1px solid var(--yl-warn)" },
  ".cm-panels": { color: "inherit", backgroundColor: "var(--yl-sunken)", font: "var(--yl-text-lg) var(--yl-font)" },
  ".cm-panels-top": { borderBottom: hairline },
  ".cm-button, .cm-textfield": {
    border: "1px solid var(--yl-line-strong)",
    borderRadius: "var(--yl-radius-sm)",
    background: "var(--yl-surface)",
    color: "inherit",
  },
  ".cm-tooltip": {
    border: hairline,
    borderRadius: "var(--yl-radius)",
    backgroundColor: "var(--yl-raised)",
    boxShadow: "var(--yl-shadow)",
    font: "var(--yl-text-sm) / var(--yl-leading) var(--yl-font)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--yl-mono)", borderRadius: "inherit" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px var(--yl-space-2)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { color: "inherit", background: "var(--yl-accent-soft)" },
  ".cm-completionMatchedText": { textDecoration: "none", color: "var(--yl-accent)", fontWeight: "var(--yl-strong)" },
  ".cm-tooltip.cm-completionInfo": { padding: 0, whiteSpace: "normal" },
  ".cm-help, .cm-diagnostic": { maxWidth: "min(32em, 80vw)", padding: "var(--yl-space-2) var(--yl-space-3)" },
  ".cm-help p": { margin: 0 },
  ".cm-help p + p": { marginTop: "var(--yl-space-1)", color: "var(--yl-muted)" },
  ".cm-diagnostic-error": { borderLeft: "3px solid var(--yl-error)" },
  ".cm-diagnostic-warning": { borderLeft: "3px solid var(--yl-warn)" },
});

const colours = HighlightStyle.define([
  { tag: [tags.propertyName, tags.tagName], color: "var(--yl-accent)" },
  { tag: tags.attributeName, color: "var(--yl-ideal)" },
  { tag: [tags.string, tags.attributeValue], color: "var(--yl-ok)" },
  { tag: tags.comment, color: "var(--yl-muted)", fontStyle: "italic", wordBreak: "normal" },
  { tag: [tags.punctuation, tags.meta, tags.special(tags.string)], color: "var(--yl-muted)" },
]);

export const theme = [frame, syntaxHighlighting(colours)];
