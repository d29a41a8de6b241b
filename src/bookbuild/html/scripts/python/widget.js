// @ts-check
// The controls of one editable cell or coding exercise.

import { _ } from "../messages.js";
import { connectPart } from "../progress.js";
import { LoadError } from "./client.js";
import { createButton, createElement } from "./elements.js";
import { client, loadContexts, loadEditorFactory } from "./resources.js";
import { renderResult, summarizeResult } from "./results.js";

/** @import { Verdict } from "../progress-store.js" */

export class CodeWidget {
  #root;
  #listing;
  #originalCode;
  #code;
  #savePart;
  /** @type {ReturnType<typeof import("./editor.js").createEditor> | null} */
  #editor = null;
  /** @type {AbortController | null} */
  #activeRun = null;
  /** @type {string | null} The code that the last reset discarded. */
  #discardedCode = null;
  #runButton = createButton("python-run", _("Run"), () => (this.#activeRun ? this.#stopRun() : this.#runCode()));
  #editButton = createButton("python-edit", _("Edit"), () => this.#openEditor(true));
  #resetButton = createButton("python-reset", _("Reset"), () => this.#toggleReset());
  #status = Object.assign(createElement("p", "python-status"), { role: "status" });
  #progress = Object.assign(createElement("progress", ""), { hidden: true, ariaLabel: _("Downloading Python…") });
  #result = Object.assign(createElement("div", "python-result"), { ariaLive: "polite" });

  /** @param {HTMLElement} root Has `data-context`, and contains the highlighted code. */
  constructor(root) {
    this.#root = root;
    this.#listing = /** @type {HTMLElement} */ (root.querySelector("[class*=highlight-]"));
    this.#code = this.#originalCode = this.#listing.querySelector("pre")?.textContent.trimEnd() ?? "";
    this.#resetButton.hidden = true;
    const toolbar = createElement("div", "python-toolbar", this.#runButton, this.#editButton, this.#resetButton);
    this.#listing.after(createElement("div", "python-panel", toolbar, this.#status, this.#progress, this.#result));
    if (root.matches(".code-exercise")) {
      this.#listing.querySelector("pre")?.addEventListener("click", () => this.#openEditor(true));
    }
    this.#savePart = connectPart(root, ({ input, verdict }) => {
      this.#replaceCode(input[0] ?? this.#originalCode);
      const summaries = { correct: _("You passed this exercise."), incorrect: _("Your last run did not pass.") };
      this.#showStatus(Reflect.get(summaries, verdict ?? "") ?? "", verdict);
    });
  }

  /**
   * @param {string} text
   * @param {Verdict | null} verdict
   */
  #showStatus(text, verdict = null) {
    this.#status.textContent = text;
    this.#root.dataset.verdict = verdict ?? "";
  }

  /** @param {boolean} shouldFocus */
  async #openEditor(shouldFocus) {
    try {
      const createEditor = await loadEditorFactory();
      if (!this.#editor) {
        this.#editor = createEditor(this.#code, {
          onChange: (code) => this.#handleEdit(code),
          onRun: () => this.#runCode(),
        });
        this.#listing.before(this.#editor.element);
        this.#listing.hidden = this.#editButton.hidden = true;
      }
      if (shouldFocus) this.#editor.focus();
    } catch (error) {
      this.#showStatus(describeFailure(error));
    }
  }

  /** @param {string} code */
  #handleEdit(code) {
    if (code === this.#code) return;
    this.#code = code;
    this.#discardedCode = null;
    this.#updateResetButton();
    this.#saveCode(null);
    if (!this.#activeRun) this.#showStatus("");
    // Python downloads and starts while the reader types. A file: page may not create a worker.
    if (location.protocol !== "file:") client.preloadWorker();
  }

  /** @param {Verdict | null} verdict */
  #saveCode(verdict) {
    this.#savePart(verdict || this.#code !== this.#originalCode ? [this.#code] : [], verdict);
  }

  /** Show `code` and drop the result of the previous code. @param {string} code */
  #replaceCode(code) {
    this.#stopRun();
    this.#code = code;
    if (this.#editor) this.#editor.replaceCode(code);
    else if (code !== this.#originalCode) this.#openEditor(false);
    this.#result.replaceChildren();
    this.#root.classList.remove("has-result");
    this.#updateResetButton();
  }

  /** Restore the book's code or, pressed again, the reader's. */
  #toggleReset() {
    const code = this.#discardedCode ?? this.#originalCode;
    this.#discardedCode = code === this.#originalCode && this.#code !== code ? this.#code : null;
    this.#replaceCode(code);
    this.#saveCode(null);
    this.#showStatus("");
    if (this.#resetButton.hidden) this.#runButton.focus();
  }

  #updateResetButton() {
    const canUndo = this.#discardedCode !== null;
    const isChanged = this.#code !== this.#originalCode || this.#root.matches(".has-result");
    this.#resetButton.textContent = canUndo ? _("Undo the reset") : _("Reset");
    this.#resetButton.hidden = !canUndo && !isChanged;
  }

  #stopRun() {
    if (!this.#activeRun) return;
    this.#activeRun.abort();
    this.#finishRun();
    this.#showStatus(_("Stopped."));
  }

  #finishRun() {
    this.#activeRun = null;
    this.#runButton.textContent = _("Run");
    this.#progress.hidden = true;
    this.#result.ariaBusy = "false";
  }

  async #runCode() {
    if (this.#activeRun) return;
    const { signal } = (this.#activeRun = new AbortController());
    const code = this.#code;
    this.#runButton.textContent = _("Stop");
    this.#showStatus(_("Starting Python…"));
    try {
      const context = (await loadContexts())[this.#root.dataset.context ?? ""];
      if (signal.aborted) return;
      if (!context) throw new LoadError("the page is older than its inputs");
      const promise = client.runRequest({ code, context }, this.#createRunListener());
      signal.onabort = () => client.stopRun();
      const result = await promise;
      signal.onabort = null;
      if (signal.aborted) return;
      if (!result) return this.#stopRun(); // Another widget has started a run.
      this.#result.append(...renderResult(result, code));
      const isGraded = this.#root.matches(".code-exercise") && code === this.#code;
      const verdict = result.grade && !result.grade.failure ? "correct" : "incorrect";
      this.#showStatus(summarizeResult(result), isGraded ? verdict : null);
      if (isGraded) this.#saveCode(verdict);
    } catch (error) {
      if (signal.aborted) return;
      this.#showStatus(describeFailure(error));
    }
    this.#finishRun();
  }

  /** @returns {import("./client.js").RunListener} */
  #createRunListener() {
    const output = Object.assign(createElement("pre", "python-output"), { tabIndex: 0 }); // It can scroll.
    return {
      onProgress: (fraction) => {
        this.#progress.hidden = false;
        if (fraction < 1) this.#progress.value = fraction;
        else this.#progress.removeAttribute("value");
        const text = fraction < 1 ? _("Downloading Python…") : _("Starting Python…");
        if (this.#status.textContent !== text) this.#showStatus(text);
      },
      onStart: () => {
        this.#progress.hidden = true;
        this.#showStatus(_("Running…"));
        this.#result.ariaBusy = "true";
        this.#result.replaceChildren(output);
        this.#root.classList.add("has-result");
        this.#updateResetButton();
      },
      onOutput: (text) => output.append(text),
    };
  }
}

/** @param {unknown} error */
function describeFailure(error) {
  console.warn(error);
  if (location.protocol === "file:") return _("Python cannot run in a page opened as a file. Open the book from a web server.");
  return error instanceof LoadError
    ? _("The download failed. Check your connection and try again, or reload the page.")
    : _("Python stopped unexpectedly, perhaps for lack of memory. Run the code again to restart it.");
}
