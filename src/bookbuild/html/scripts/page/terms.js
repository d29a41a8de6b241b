// @ts-check
// Shows a term's glossary entry beside the term. Where that fails, the term is an ordinary link.

import { _ } from "../messages.js";

const MARGIN = 8; // in CSS pixels

/** @type {Document | undefined} */
let glossary;

/** @param {HTMLAnchorElement} link */
async function createPopover(link) {
  const anchor = decodeURIComponent(link.hash.slice(1));
  if (!glossary?.getElementById(anchor)) {
    glossary = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
  }
  const name = glossary.getElementById(anchor);
  if (!name?.nextElementSibling) throw new Error(`${link.href} does not exist`);

  const properties = { className: "term-popover", popover: "auto", role: "dialog", tabIndex: -1 };
  const popover = Object.assign(document.createElement("div"), properties, { ariaLabel: name.textContent });
  const closeButton = Object.assign(document.createElement("button"), { textContent: _("Close") });
  closeButton.popoverTargetElement = popover;
  const title = Object.assign(document.createElement("a"), { href: link.href, title: _("See in the glossary") });
  title.appendChild(document.createElement("strong")).append(...name.cloneNode(true).childNodes);
  popover.append(closeButton, title, ...name.nextElementSibling.cloneNode(true).childNodes);
  for (const reference of popover.querySelectorAll("a")) {
    reference.href = new URL(reference.getAttribute("href") ?? "", link.href).href;
  }
  return popover;
}

/** @param {HTMLAnchorElement} link */
async function showDefinition(link) {
  const popover = await createPopover(link);
  popover.addEventListener("toggle", ({ newState }) => newState === "closed" && popover.remove());
  link.closest("article")?.append(popover);
  link.focus({ preventScroll: true }); // The browser returns the focus here when the popover closes.
  popover.showPopover();
  const { left, top, bottom } = link.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = popover;
  const opensUpward = bottom + MARGIN + offsetHeight > innerHeight && top > MARGIN + offsetHeight;
  popover.style.top = `${scrollY + (opensUpward ? top - MARGIN - offsetHeight : bottom + MARGIN)}px`;
  popover.style.left = `${Math.max(MARGIN, Math.min(left, document.body.clientWidth - MARGIN - offsetWidth))}px`;
  popover.focus({ preventScroll: true });
}

export function connectTerms() {
  if (location.protocol === "file:" || !("popover" in document.body)) return;
  for (const link of document.querySelectorAll("a.term")) link.ariaHasPopup = "dialog";
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a.term");
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    showDefinition(link).catch(() => location.assign(link.href));
  });
}
