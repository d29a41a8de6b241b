// @ts-check
// The book's text. It is small enough to scan for each query, so there is no inverted index.

import { countMatches, createPattern } from "./matcher.js";

/** @import { Clause, Page } from "./types.js" */

export class Corpus {
  /** @param {Page[]} pages */
  constructor(pages) {
    this.pages = pages;
    this.documents = pages.flatMap((page) =>
      page.passages.map((passage) => ({ page, passage, text: [passage.title, ...passage.prose, ...passage.code].join("\n") })),
    );
  }

  /** @param {string[]} spellings */
  containsAny(spellings) {
    const pattern = createPattern([{ spellings }]);
    return this.documents.some(({ text }) => text.search(pattern) >= 0);
  }

  /**
   * Return the number of matches in each of `documents`.
   * @param {Pick<Clause, "spellings" | "term">} clause
   */
  getMatchCounts(clause) {
    const pattern = createPattern([clause]);
    return this.documents.map(({ text }) => countMatches(pattern, text));
  }

  /**
   * Return the fraction of the pages that contain `spelling`.
   * @param {string} spelling
   */
  getPageFrequency(spelling) {
    const counts = this.getMatchCounts({ spellings: [spelling] });
    return new Set(this.documents.filter((_document, index) => counts[index]).map(({ page }) => page)).size / this.pages.length;
  }

  /** Return the words that occur more than once, the most frequent first. */
  getRepeatedWords() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const { text } of this.documents) {
      for (const word of text.toLowerCase().match(/[가-힣]{2,}|[a-z]{3,}/g) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    return [...counts].filter(([, count]) => count > 1).sort((a, b) => b[1] - a[1]).map(([word]) => word);
  }
}
