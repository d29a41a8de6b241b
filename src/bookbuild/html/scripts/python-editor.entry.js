// @ts-check

import { createEditor } from "./python/editor.js";

// A classic script has no exports, so the loader reads this from the script's element.
Object.assign(/** @type {HTMLScriptElement} */ (document.currentScript), { createEditor });
