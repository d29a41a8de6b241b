// @ts-check
// Enhances a page that already reads without JavaScript.

import { addCopyButtons, enableKeyboardScrolling, openFoldsForPrint } from "./page/article.js";
import { followMovedAnchor } from "./page/moved-anchors.js";
import { connectDrawer, revealCurrentPage, trackCurrentSection } from "./page/navigation.js";
import { connectTerms } from "./page/terms.js";
import { connectThemeSwitch } from "./page/theme.js";

followMovedAnchor();
addEventListener("hashchange", followMovedAnchor);
addEventListener("beforeprint", openFoldsForPrint);
addEventListener("load", async () => {
  await document.fonts.ready;
  document.documentElement.classList.add("fonts-loaded"); // enables the fallback font in Firefox
});
connectDrawer("#__navigation", ".sidebar-drawer");
connectDrawer("#__toc", ".toc-drawer");
connectThemeSwitch();
revealCurrentPage();
trackCurrentSection();
addCopyButtons();
enableKeyboardScrolling();
connectTerms();
