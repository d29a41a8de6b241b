// @ts-check

import { connectQuestions } from "./answers.js";
import { connectDrill } from "./drills.js";
import { connectProgressViews } from "./progress-views.js";

connectQuestions(document.body);
for (const drill of document.querySelectorAll(".drill")) {
  connectDrill(/** @type {HTMLElement} */ (drill));
}
connectProgressViews();
