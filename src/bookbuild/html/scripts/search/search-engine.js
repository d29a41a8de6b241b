// @ts-check
// Answers a query from the index. It uses no DOM, so it also runs in Node.js.

import { Corpus } from "./corpus.js";
import { cutSnippet, Matcher } from "./matcher.js";
import { findNumberedTargets } from "./numbered-targets.js";
import { QueryParser } from "./query-parser.js";
import { rankPages } from "./ranking.js";
import { Vocabulary } from "./vocabulary.js";
import { splitWords } from "./words.js";

/** @import { Hit, Page, SearchIndex, Term } from "./types.js" */
/** @typedef {{page: Page, hits: Hit[], matcher: Matcher}} Result */

/**
 * @typedef {object} SearchResponse
 * @property {Result[]} results
 * @property {boolean} hasMore
 * @property {string[]} corrections The queries that were searched instead of the typed one.
 * @property {string[]} ignoredWords
 * @property {Term} [term] The glossary entry, if the query is one term.
 */

const MAX_QUERY_LENGTH = 100;
const MAX_QUERY_WORDS = 12;
const HITS_PER_PAGE = 2;

/**
 * Map.groupBy does this, but not before Safari 17.4.
 * @template {{page: Page}} T
 * @param {T[]} items
 */
function groupByPage(items) {
  return [...new Set(items.map(({ page }) => page))].map((page) => items.filter((item) => item.page === page));
}

export class SearchEngine {
  #corpus;
  #parser;

  /** @param {SearchIndex} index */
  constructor(index) {
    this.#corpus = new Corpus(index.pages);
    this.#parser = new QueryParser(new Vocabulary(index), this.#corpus);
  }

  /**
   * @param {string} query
   * @param {number} limit The maximum number of results.
   * @returns {SearchResponse}
   */
  search(query, limit) {
    const words = splitWords(query.normalize("NFC").slice(0, MAX_QUERY_LENGTH)).slice(0, MAX_QUERY_WORDS);
    const { matches, remainingWords } = findNumberedTargets(this.#corpus.pages, words);
    const cited = groupByPage(matches).map((group) => ({
      page: group[0].page,
      hits: group.map(({ target }) => ({ anchor: target.anchor, title: target.name, text: cutSnippet(target.text, 0), isCode: false })),
      matcher: new Matcher([]),
    }));
    const interpretations = this.#parser.parse(remainingWords);
    const rankings = interpretations.map(({ clauses }) => {
      const matcher = new Matcher(clauses);
      return rankPages(this.#corpus, clauses).map((match) => ({ ...match, matcher }));
    });
    // Tied corrections share the first positions, one each.
    const ranked = [...rankings.flatMap((ranking) => ranking.slice(0, 1)), ...(rankings[0]?.slice(1) ?? [])];
    const groups = groupByPage(ranked).filter(([{ page }]) => !cited.some((each) => each.page === page));
    const found = groups.slice(0, limit).map((group) => {
      const candidates = [0, 1].flatMap((position) =>
        group.flatMap(({ passages, matcher }) => (passages[position] ? [matcher.createHit(passages[position])] : [])),
      );
      const hits = candidates.filter((hit, index) => candidates.findIndex(({ anchor }) => anchor === hit.anchor) === index);
      return { page: group[0].page, matcher: group[0].matcher, hits: hits.slice(0, HITS_PER_PAGE) };
    });
    const [first] = interpretations;
    return {
      results: [...cited, ...found].slice(0, limit),
      hasMore: cited.length + groups.length > limit,
      corrections: interpretations.map(({ correction }) => correction).filter(Boolean),
      ignoredWords: found.length ? first.ignoredWords : [],
      term: interpretations.length === 1 && first.clauses.length === 1 ? first.clauses[0].term : undefined,
    };
  }
}
