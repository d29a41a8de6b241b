// @ts-check
// Shows one variant of a drill at a time. The others wait in <template> elements.

import { connectQuestions, GRADED_EVENT } from "./answers.js";
import { _ } from "./messages.js";
import { connectPart } from "./progress.js";

/**
 * The first variant, which is in the document, must already be connected.
 * @param {HTMLElement} drill
 */
export function connectDrill(drill) {
  const variants = /** @type {HTMLElement[]} */ ([
    drill.querySelector(".variant"),
    ...drill.querySelectorAll(":scope > template").values().map(getTemplateRoot),
  ]);
  const connectedIndices = new Set([0]);
  const counter = drill.querySelector(".variant-counter");
  let currentIndex = 0;
  /** @type {import("./progress-store.js").Verdict | null} */
  let drillVerdict = null;

  /** @param {number} index */
  function showVariant(index) {
    if (index !== currentIndex) variants[currentIndex].replaceWith(variants[index]);
    currentIndex = index;
    if (!connectedIndices.has(index)) connectQuestions(variants[index]);
    connectedIndices.add(index);
    const position = { number: index + 1, count: variants.length };
    counter?.replaceChildren(_("{number} of {count}", position));
  }

  showVariant(0);
  const save = connectPart(drill, ({ input, verdict }) => {
    drillVerdict = verdict;
    showVariant(Math.max(0, variants.findIndex((variant) => variant.dataset.seed === input[0])));
  });
  const saveState = () => save([variants[currentIndex].dataset.seed ?? ""], drillVerdict);

  // One variant with every part correct completes the drill; further practice does not undo that.
  drill.addEventListener(GRADED_EVENT, () => {
    const forms = [...variants[currentIndex].querySelectorAll("form")];
    const verdicts = forms.map((form) => form.dataset.verdict);
    if (drillVerdict === "correct" || verdicts.every((verdict) => verdict === "correct")) {
      drillVerdict = "correct";
    } else {
      const hasFailed = verdicts.includes("incorrect") || verdicts.includes("imprecise");
      drillVerdict = hasFailed ? "incorrect" : null;
    }
    saveState();
  });
  drill.querySelector(".next-variant")?.addEventListener("click", () => {
    showVariant((currentIndex + 1) % variants.length);
    saveState();
    variants[currentIndex].focus();
  });
}

/** @param {Element} template */
function getTemplateRoot(template) {
  const { content } = /** @type {HTMLTemplateElement} */ (template);
  return document.importNode(content, true).firstElementChild;
}
