// @ts-check
// The search page. It builds text nodes only, never HTML from a string.

import { _ } from "../messages.js";
import { SearchEngine } from "./search-engine.js";

/** @import { Result, SearchResponse } from "./search-engine.js" */
/** @import { Location, Term } from "./types.js" */

const INITIAL_RESULT_COUNT = 6;
const ADDITIONAL_RESULT_COUNT = 12;
const DEBOUNCE_MILLISECONDS = 120;

/** @param {string} name */
const getElement = (name) => /** @type {HTMLElement} */ (document.getElementById(`search-${name}`));

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {Location} location
 * @param {(Node | string)[]} children
 */
function createLink([docname, anchor], ...children) {
  return createElement("a", { href: `${docname}.html${anchor && `#${anchor}`}` }, ...children);
}

/** @param {Term} term */
function renderTerm({ name, english, definition, entry }) {
  const link = createLink(entry, createElement("strong", {}, name));
  return [createElement("p", {}, link, " ", createElement("span", { lang: "en" }, english[0])), createElement("p", {}, definition)];
}

/** @param {Result} result */
function renderResult({ page, hits, matcher }) {
  const pageName = createElement("span", { className: "page-name" }, `${page.number} ${page.title} `.trimStart());
  const blocks = hits.map(({ anchor, title, text, isCode }, index) => {
    const labels = index ? [title] : [pageName, anchor ? title : ""];
    const segments = matcher.splitAtMatches(text).map((segment, position) => (position % 2 ? createElement("mark", {}, segment) : segment));
    const snippet = createElement("p", { className: isCode ? "code" : "" }, ...segments);
    return createElement("div", {}, createLink([page.docname, anchor], ...labels), snippet);
  });
  return createElement("li", {}, ...blocks);
}

/**
 * @param {string} query
 * @param {SearchResponse} response
 */
function formatStatus(query, { results, hasMore, corrections, ignoredWords }) {
  if (!results.length) return query && _("No results for ‘{query}’.", { query });
  const count = results.length;
  const sentences = [
    corrections.length && _("Searched for ‘{correction}’ instead of ‘{query}’.", { query, correction: corrections.join("’, ‘") }),
    ignoredWords.length && _("Ignored ‘{words}’, which the book does not contain.", { words: ignoredWords.join("’, ‘") }),
    hasMore ? _("The best {count} pages.", { count }) : _("Matching pages: {count}.", { count }),
  ];
  return sentences.filter(Boolean).join(" ");
}

async function fetchEngine() {
  // Revalidated, so that the results link to the current build's anchors.
  const response = await fetch("_search/index.json", { cache: "no-cache" });
  if (!response.ok) throw new Error(`HTTP ${response.status} for ${response.url}`);
  return new SearchEngine(await response.json());
}

export function startSearchPage() {
  if (location.protocol === "file:") {
    getElement("from-file").hidden = false;
    return;
  }
  const [form, status, list, moreButton] = ["form", "status", "list", "more"].map(getElement);
  const input = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  /** @type {Promise<SearchEngine> | undefined} */
  let enginePromise;
  let timeoutId = 0;

  async function loadEngine() {
    try {
      return await (enginePromise ??= fetchEngine());
    } catch (error) {
      enginePromise = undefined; // the next search retries
      console.warn(error);
    }
  }

  async function runSearch({ limit = INITIAL_RESULT_COUNT, isComposing = false } = {}) {
    clearTimeout(timeoutId);
    if (input.value && !status.textContent) status.textContent = _("Searching…");
    const engine = await loadEngine();
    getElement("failed").hidden = Boolean(engine);
    if (!engine) return status.replaceChildren();
    const query = input.value.trim().normalize("NFC");
    history.replaceState(null, "", query ? `?${new URLSearchParams({ q: query })}` : location.pathname);
    const response = engine.search(query, limit);
    // A syllable that an IME is still composing is no reason to clear the results.
    if (isComposing && !response.results.length && list.childElementCount) return;
    getElement("term").replaceChildren(...(response.term ? renderTerm(response.term) : []));
    list.replaceChildren(...response.results.map(renderResult));
    moreButton.hidden = !response.hasMore;
    getElement("advice").hidden = response.results.length > 0 || !query;
    status.textContent = formatStatus(query, response);
  }

  /** @param {Event & {isComposing?: boolean}} event */
  function scheduleSearch({ isComposing }) {
    clearTimeout(timeoutId);
    timeoutId = setTimeout(runSearch, DEBOUNCE_MILLISECONDS, { isComposing });
  }

  // A phone's IME leaves the last syllable open, so the search does not wait for compositionend.
  input.addEventListener("input", scheduleSearch);
  input.addEventListener("compositionend", scheduleSearch);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    runSearch();
  });
  moreButton.addEventListener("click", async () => {
    const previousCount = list.childElementCount;
    await runSearch({ limit: previousCount + ADDITIONAL_RESULT_COUNT });
    list.children[previousCount]?.querySelector("a")?.focus();
  });

  // Text typed while this script was loading is kept.
  input.value ||= (new URLSearchParams(location.search).get("q") ?? "").normalize("NFC").slice(0, input.maxLength);
  if (!input.value) input.focus();
  runSearch(); // with an empty query, this downloads the index while the reader types
}
