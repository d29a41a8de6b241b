// @ts-check
// Matches a query's clauses in text, and cuts the snippet around a match.

import { isNumber, normalizeName } from "./words.js";

/** @import { Clause, Hit, Passage } from "./types.js" */

const SEPARATOR = "[ \\-–_·.]?";
const SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉";
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LEADING_CONTEXT_LENGTH = 35;
const SNIPPET_LENGTH = 120;

/** @param {string} letter A letter or a digit, so nothing needs escaping. */
function createLetterPattern(letter) {
  const variants = /\d/.test(letter) ? SUBSCRIPTS[+letter] + SUPERSCRIPTS[+letter] : letter.toUpperCase();
  return variants === letter ? letter : `[${letter}${variants}]`;
}

/**
 * @param {string} spelling
 * @param {Partial<Clause>} clause
 */
function createSpellingPattern(spelling, { term, isFormula }) {
  if (isFormula) return spelling.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  if (isNumber(spelling)) return String.raw`(?<![\d.])${spelling.replaceAll(".", "\\.")}(?!\.?\d)`;
  const letters = [...normalizeName(spelling)].map(createLetterPattern);
  if (!letters.length) return "(?!)";
  const spaced = letters.join(SEPARATOR);
  if (/^[a-z\d]/i.test(spelling)) {
    // English starts a word or a part of CamelCase. A term also ends one: "norm" is not "normal".
    return `(?:(?<![A-Za-z\\d])|(?<=[a-z])(?=[A-Z]))${spaced}${term ? "(?![a-z]{2})" : ""}`;
  }
  // Only a match that starts a word may cross a space: 부분 산출 does not contain 분산.
  // Nor does 경우도 contain 우도, so a short name that ends in 도 needs two syllables before it.
  const lookbehind = /^.도$/.test(spelling) ? "(?<=[가-힣]{2})" : "";
  return `(?<![가-힣])${spaced}|${lookbehind}${letters.join("")}`;
}

/**
 * Return a global pattern for any spelling of `clauses`, the longest first.
 * @param {Pick<Clause, "spellings" | "term">[]} clauses
 */
export function createPattern(clauses) {
  const alternatives = clauses
    .flatMap((clause) => clause.spellings.map((spelling) => ({ spelling, clause })))
    .sort((a, b) => b.spelling.length - a.spelling.length)
    .map(({ spelling, clause }) => createSpellingPattern(spelling, clause));
  return new RegExp(alternatives.join("|") || "(?!)", "g");
}

/**
 * Count the matches of `pattern`. One inside a longer Korean word counts as 0.2.
 * @param {RegExp} pattern
 * @param {string} text
 */
export function countMatches(pattern, text) {
  let count = 0;
  for (let match; (match = pattern.exec(text)); ) count += /[가-힣]/.test(text[match.index - 1] ?? "") ? 0.2 : 1;
  return count;
}

export class Matcher {
  #clausePatterns;
  #pattern;

  /** @param {Clause[]} clauses */
  constructor(clauses) {
    this.#clausePatterns = clauses.map((clause) => createPattern([clause]));
    this.#pattern = createPattern(clauses);
  }

  /**
   * Return the line of `passage` that matches best. A line in a fold links to that fold.
   * @param {Passage} passage
   * @returns {Hit}
   */
  createHit(passage) {
    let best = { text: "", isCode: false, anchor: passage.anchor, score: -1 };
    for (const kind of /** @type {const} */ (["prose", "code"])) {
      for (const [index, text] of passage[kind].entries()) {
        const foldId = passage.folds[`${kind}:${index}`];
        // A solution is not revealed for words that the passage's title already shows.
        if (foldId && this.#countClauses(text) <= this.#countClauses(passage.title)) continue;
        const score = this.#scoreLine(text) + (kind === "prose" ? 0.5 : 0) - (foldId ? 1.25 : 0);
        if (score > best.score) best = { text, isCode: kind === "code", anchor: foldId ?? passage.anchor, score };
      }
    }
    const offset = this.#findDefinition(best.text)?.index ?? Math.max(0, best.text.search(this.#pattern));
    return { anchor: best.anchor, title: passage.title, text: cutSnippet(best.text, offset), isCode: best.isCode };
  }

  /**
   * Split `text` into segments, of which those at odd indices are matches.
   * @param {string} text
   */
  splitAtMatches(text) {
    return text.split(new RegExp(`(${this.#pattern.source})`));
  }

  /** @param {string} text */
  #countClauses(text) {
    return this.#clausePatterns.filter((pattern) => text.search(pattern) >= 0).length;
  }

  /** @param {string} text */
  #scoreLine(text) {
    const isWholeWord = countMatches(this.#pattern, text) >= 1;
    return 4 * this.#countClauses(text) + Number(isWholeWord) + (this.#findDefinition(text) ? 2 : 0);
  }

  /**
   * Return a match that its English name follows, as in 우도(likelihood).
   * @param {string} text
   */
  #findDefinition(text) {
    return [...text.matchAll(this.#pattern)].find((match) => /^\([A-Za-z]/.test(text.slice(match.index + match[0].length)));
  }
}

/**
 * Return about SNIPPET_LENGTH characters around `offset`, from the start of its sentence if that is near.
 * @param {string} text
 * @param {number} offset
 */
export function cutSnippet(text, offset) {
  // A short last sentence, such as "이것이 분산이다.", needs the one before it.
  const prefix = text.slice(0, Math.max(0, Math.min(offset, text.length - LEADING_CONTEXT_LENGTH)));
  const sentenceStart = prefix.search(/(?<=^|[.?!] )(?:(?![.?!] ).)*$/);
  const isNear = offset - sentenceStart <= 2 * LEADING_CONTEXT_LENGTH;
  const start = isNear ? sentenceStart : text.lastIndexOf(" ", offset - LEADING_CONTEXT_LENGTH) + 1;
  const end = text.indexOf(" ", Math.max(start + SNIPPET_LENGTH, offset + LEADING_CONTEXT_LENGTH));
  const snippet = text.slice(start, end < 0 ? undefined : end);
  return `${isNear ? "" : "… "}${snippet}${end < 0 || /[.?!]$/.test(snippet) ? "" : " …"}`;
}
