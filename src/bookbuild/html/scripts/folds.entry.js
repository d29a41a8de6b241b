// @ts-check
// Opens the <details> that the URL's fragment names, and those around it.

function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  let fold = target?.closest("details");
  if (!fold) return;
  for (; fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  // A hint is displayed only once the hints before it are open.
  for (let hint = target; hint?.matches(".hint"); hint = /** @type {HTMLElement | null} */ (hint.previousElementSibling)) {
    hint.toggleAttribute("open", true);
  }
  target?.scrollIntoView({ behavior: "instant" });
}

revealTarget();
addEventListener("hashchange", revealTarget);
