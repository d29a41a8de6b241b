// @ts-check

import { _ } from "../messages.js";

const CONFIRMATION_DURATION = 1500; // in milliseconds
const SCROLL_CONTAINERS = ".cell_output pre, .formula, .table-wrapper, .text_html";

export function addCopyButtons() {
  for (const code of document.querySelectorAll(".highlight > pre:not(.cell_output *)")) {
    const properties = { className: "copy", textContent: _("Copy"), ariaLive: "polite" };
    const button = Object.assign(document.createElement("button"), properties);
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(code.textContent.trimEnd());
        button.textContent = _("Copied");
      } catch {
        // Browsers offer no clipboard over plain http.
        getSelection()?.selectAllChildren(code);
        button.textContent = _("Selected");
      }
      setTimeout(() => (button.textContent = _("Copy")), CONFIRMATION_DURATION);
    });
    code.after(button);
  }
}

/** Make each container focusable while its content is wider than it is. */
export function enableKeyboardScrolling() {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const container = target.closest(SCROLL_CONTAINERS);
      if (!(container instanceof HTMLElement)) continue; // `target` was removed.
      if (container.scrollWidth > container.clientWidth) container.tabIndex = 0;
      else container.removeAttribute("tabindex");
    }
  });
  // The content is observed too, because it grows when a font arrives.
  const selector = `article :is(${SCROLL_CONTAINERS}, .formula > math, .table-wrapper > table)`;
  for (const element of document.querySelectorAll(selector)) observer.observe(element);
}

export function openFoldsForPrint() {
  const folds = document.querySelectorAll("article details:not([open], .code-fold)");
  for (const fold of folds) fold.setAttribute("open", "");
  addEventListener("afterprint", () => folds.forEach((fold) => fold.removeAttribute("open")), { once: true });
}
