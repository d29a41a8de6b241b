// @ts-check
// Orders pages and their passages: by where a clause is taught, by titles, then as BM25 does.

import { createPattern } from "./matcher.js";
import { isNumber, normalizeName } from "./words.js";

/** @import { Corpus } from "./corpus.js" */
/** @import { Clause, Page, Passage } from "./types.js" */

const AVERAGE_PASSAGE_LENGTH = 500;

/** @param {number[]} values */
const sumValues = (values) => values.reduce((sum, value) => sum + value, 0);

/**
 * Return the pages that match `clauses`, each with its matching passages, best first.
 * @param {Corpus} corpus
 * @param {Clause[]} clauses
 * @returns {{page: Page, passages: Passage[]}[]}
 */
export function rankPages(corpus, clauses) {
  const statistics = clauses.map((clause) => {
    const counts = corpus.getMatchCounts(clause);
    const inverseFrequency = Math.log(1 + counts.length / (1 + counts.filter(Boolean).length));
    const weight = clause.locations.length ? 2 * Math.max(inverseFrequency, 3) : inverseFrequency;
    return { clause, counts, weight, pattern: createPattern([clause]) };
  });
  const totalWeight = sumValues(statistics.map(({ weight }) => weight));
  /** @param {(clauseStatistics: (typeof statistics)[number]) => number | boolean} getValue */
  const averageClauses = (getValue) => sumValues(statistics.map((each) => each.weight * Number(getValue(each)))) / totalWeight;
  // A name alone asks for its definition. With other words, the passage that has them all may be elsewhere.
  const teachingWeight = clauses.length === 1 ? 20 : 1;

  /** @type {Map<Page, {passage: Passage, score: number}[]>} */
  const matches = new Map();
  for (const [index, { page, passage, text }] of corpus.documents.entries()) {
    const teaching = averageClauses(({ clause }) => {
      const position = clause.locations.filter(([docname]) => docname === page.docname).findIndex(([, anchor]) => anchor === passage.anchor);
      return position < 0 ? 0 : 1 / (1 + position);
    });
    if (!teaching && !statistics.some(({ counts }) => counts[index])) continue;
    if (statistics.some(({ clause, counts }) => isNumber(clause.spellings[0]) && !counts[index])) continue;
    const coverage = averageClauses(({ counts, pattern }) => counts[index] > 0 || page.title.search(pattern) >= 0);
    if (!teaching && coverage < 0.5) continue;
    const saturation = 0.6 + (0.6 * text.length) / AVERAGE_PASSAGE_LENGTH;
    const relevance =
      2 * coverage ** 2 +
      1.5 * averageClauses(({ counts }) => counts[index] / (counts[index] + saturation)) +
      averageClauses(({ pattern }) => passage.title.search(pattern) >= 0);
    const score = (passage.is_exercise ? 0.75 : 1) * relevance + (teachingWeight * teaching) / 2;
    matches.set(page, [...(matches.get(page) ?? []), { passage, score }]);
  }

  const ranked = [...matches].map(([page, passages]) => {
    passages.sort((a, b) => b.score - a.score);
    const teaching = averageClauses(({ clause }) => {
      const position = clause.locations.findIndex(([docname]) => docname === page.docname);
      return position < 0 ? 0 : 1 + 2 / (1 + position);
    });
    // A chapter's opening page and the appendices only point to the lessons.
    const isLesson = page.number.includes(".");
    const isNamed = normalizeName(page.title) === normalizeName(clauses.map(({ spellings }) => spellings[0]).join(""));
    const title = isLesson ? averageClauses(({ pattern }) => page.title.search(pattern) >= 0) : 3 * Number(isNamed);
    const breadth = Math.log1p(sumValues(passages.map(({ score }) => Math.min(score, 3)))) / 3;
    const score = (teachingWeight * teaching) / 2 + passages[0].score + 1.5 * title + breadth + 2 * Number(isLesson);
    return { page, score, passages: passages.map(({ passage }) => passage) };
  });
  return ranked.sort((a, b) => b.score - a.score);
}
