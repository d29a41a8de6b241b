// @ts-check

/**
 * A drawer takes the focus when its checkbox opens it. It closes on Escape, on a link, and when
 * the browser restores the page from its history.
 * @param {string} toggleSelector
 * @param {string} drawerSelector
 */
export function connectDrawer(toggleSelector, drawerSelector) {
  const toggle = /** @type {HTMLInputElement | null} */ (document.querySelector(toggleSelector));
  const drawer = document.querySelector(drawerSelector);
  if (!toggle || !drawer) return;
  toggle.addEventListener("change", () => {
    const link = drawer.querySelector("[aria-current], .toc-tree li li a") ?? drawer.querySelector("a");
    if (toggle.checked) /** @type {HTMLElement} */ (link).focus({ preventScroll: true });
  });
  toggle.addEventListener("keydown", (event) => event.key === "Enter" && toggle.click());
  drawer.addEventListener("click", (event) => {
    if (/** @type {Element} */ (event.target).closest("a")) toggle.checked = false;
  });
  addEventListener("pagehide", () => (toggle.checked = false));
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !toggle.checked) return;
    toggle.checked = false;
    toggle.focus({ preventScroll: true });
  });
}

export function revealCurrentPage() {
  const menu = document.querySelector(".menu");
  const link = menu?.querySelector("[aria-current]");
  if (menu && link instanceof HTMLElement) {
    menu.scrollTo({ top: link.offsetTop - menu.clientHeight / 2, behavior: "instant" });
  }
}

/** Mark, in the outline, the last section that starts in the top quarter of the window or above. */
export function trackCurrentSection() {
  const entries = [...document.querySelectorAll(".toc-tree li li > a")].map((link) => ({
    item: link.parentElement,
    section: document.getElementById(link.getAttribute("href")?.slice(1) ?? ""),
  }));
  function markCurrentSection() {
    const current = entries.findLast(({ section }) => section && section.getBoundingClientRect().top < innerHeight / 4);
    for (const entry of entries) entry.item?.classList.toggle("scroll-current", entry === current);
  }
  addEventListener("scroll", markCurrentSection, { passive: true });
}
