// @ts-check
// The code editor. It is a bundle of its own, loaded when a reader first edits.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore, indentWithTab, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { _ } from "../messages.js";
import { createButton, createElement } from "./elements.js";

// A phone's keyboard has no Tab, and keeps these on its second or third page.
const SYMBOLS = ["(", ")", "[", "]", ":", "=", "+", "-", "*", "/", "@", "_", ","];

const highlightStyle = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "python-keyword" },
  { tag: tags.string, class: "python-string" },
  { tag: tags.number, class: "python-number" },
  { tag: tags.comment, class: "python-comment" },
]);

/**
 * @param {string} code
 * @param {{onChange: (code: string) => void, onRun: () => void}} listener
 */
export function createEditor(code, { onChange, onRun }) {
  const runCommand = () => (onRun(), true);
  const view = new EditorView({
    doc: code,
    extensions: [
      lineNumbers(),
      history(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(highlightStyle),
      keymap.of([
        { key: "Mod-Enter", run: runCommand },
        { key: "Shift-Enter", run: runCommand },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({
        "aria-label": _("Python code. Press Escape and then Tab to leave the editor."),
        tabindex: "0",
      }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    ],
  });
  const shortcuts = createElement("span", "python-shortcuts", _("Shift+Enter runs the code. Escape and then Tab leaves the editor."));
  const help = createElement("p", "python-help", _("plot(x, y) draws a curve, and plot(x, y, 'o') points."), " ", shortcuts);
  return {
    element: createElement("div", "python-editor", view.dom, createKeyRow(view), help),
    focus: () => view.focus(),
    /** The replacement can be undone. @param {string} text */
    replaceCode: (text) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } }),
  };
}

/** @param {EditorView} view */
function createKeyRow(view) {
  /** @type {[string, string, () => unknown][]} */
  const keys = [
    ["⇥", _("Indent"), () => indentMore(view)],
    ["⇤", _("Unindent"), () => indentLess(view)],
    ["↶", _("Undo"), () => undo(view)],
  ];
  for (const symbol of SYMBOLS) {
    keys.push([symbol, symbol, () => view.dispatch(view.state.replaceSelection(symbol), { scrollIntoView: true })]);
  }
  const buttons = keys.map(([text, ariaLabel, runCommand]) =>
    Object.assign(createButton("", text, () => (runCommand(), view.focus())), { ariaLabel }),
  );
  const row = createElement("div", "python-keys", ...buttons);
  // The editor keeps the focus, so the on-screen keyboard stays open.
  row.addEventListener("mousedown", (event) => event.preventDefault());
  return row;
}
