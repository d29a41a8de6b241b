// @ts-check

import { CodeWidget } from "./python/widget.js";

for (const root of document.querySelectorAll("[data-context]")) {
  new CodeWidget(/** @type {HTMLElement} */ (root));
}
