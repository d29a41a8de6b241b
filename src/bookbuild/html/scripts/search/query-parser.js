// @ts-check
// Turns the words of a query into clauses, correcting those that the book does not contain.

import { convertToHangul, convertToKeystrokes } from "./hangul.js";
import { Dictionary } from "./spelling.js";
import { getStems, isSingleSyllable, isStopWord, isSymbol, splitWords, stripConjugation } from "./words.js";

/** @import { Corpus } from "./corpus.js" */
/** @import { Clause } from "./types.js" */
/** @import { Vocabulary } from "./vocabulary.js" */

/**
 * @typedef {object} Token One word, or the words of one name.
 * @property {string} text
 * @property {Clause} [clause] Absent if the book does not contain the word.
 * @property {boolean} isStopWord
 * @property {boolean} [isCorrected]
 */

/**
 * @typedef {object} Interpretation
 * @property {Clause[]} clauses
 * @property {string} correction The corrected query, or "" if nothing was corrected.
 * @property {string[]} ignoredWords
 */

const MAX_NAME_WORDS = 6;
const MAX_CORRECTIONS = 4;
const MAX_INTERPRETATIONS = 3;

/** @param {string} text An IME joins ㅂ and ㅅ into the one letter ㅄ. */
const isInitials = (text) => /^[ㄱ-ㅎ ]+$/.test(text) && convertToKeystrokes(text).length > 1;
/** @param {Token} token */
const isUnknown = (token) => !token.clause && !token.isStopWord;
/** @param {Token[]} tokens */
const joinTokens = (tokens) => tokens.map(({ text }) => text).join(" ");

export class QueryParser {
  #vocabulary;
  #corpus;
  #names;
  /** @type {Dictionary | undefined} Built on first use. */
  #bookWords;
  /** @type {Map<string, Token>} */
  #tokenCache = new Map();

  /**
   * @param {Vocabulary} vocabulary
   * @param {Corpus} corpus
   */
  constructor(vocabulary, corpus) {
    this.#vocabulary = vocabulary;
    this.#corpus = corpus;
    this.#names = new Dictionary(vocabulary.names);
  }

  /**
   * Return the interpretations of `words`, the likeliest first. There are several if corrections tie.
   * @param {string[]} words
   * @returns {Interpretation[]}
   */
  parse(words) {
    // In a formula that the symbol table lacks, such as ∂g/∂t, the letters are arbitrary.
    if (words.some(isSymbol) && !this.#vocabulary.findClause(words.join(" "))) words = words.filter((word) => !/^[a-z]$/i.test(word));
    const phrase = words.join(" ");
    if (isInitials(phrase)) {
      const names = this.#sortByFrequency(this.#names.findByInitials(phrase));
      if (names.length) return this.#interpretAll(names.map((name) => this.#tokenize(splitWords(name), true)));
    }
    const converted = this.#convertLayout(words);
    let alternatives = [this.#tokenize(converted, converted !== words)];
    const attempted = new Set();
    while (attempted.size < MAX_CORRECTIONS) {
      const [tokens] = alternatives;
      const index = tokens.findIndex((token) => isUnknown(token) && !attempted.has(token.text));
      if (index < 0) break;
      attempted.add(tokens[index].text);
      const corrected = this.#correctToken(tokens, index);
      if (corrected.length) alternatives = corrected;
    }
    return this.#interpretAll(alternatives);
  }

  /** @param {Token[][]} alternatives */
  #interpretAll(alternatives) {
    const interpretations = alternatives.map((tokens) => {
      const content = tokens.every((token) => token.isStopWord) ? tokens : tokens.filter((token) => !token.isStopWord);
      const clauses = content.flatMap(({ clause }) => clause ?? []);
      const distinctClauses = [...new Map(clauses.map((clause) => [clause.term ?? clause.spellings[0], clause])).values()];
      const ignoredWords = tokens.filter(isUnknown).map(({ text }) => text);
      // Without a name, a query that is half unknown words is about something else.
      const isRelevant = clauses.length > ignoredWords.length || clauses.some(({ locations }) => locations.length);
      return {
        clauses: isRelevant ? distinctClauses : [],
        correction: tokens.some((token) => token.isCorrected) ? joinTokens(tokens.filter((token) => !isUnknown(token))) : "",
        ignoredWords,
      };
    });
    // Two spellings of one term are one interpretation.
    const keys = interpretations.map(({ clauses }) => clauses.map(({ term, spellings }) => term?.name ?? spellings[0]).join());
    return interpretations.filter((_each, index) => keys.indexOf(keys[index]) === index).slice(0, MAX_INTERPRETATIONS);
  }

  /**
   * Group `words` into the longest names, and single words otherwise.
   * @param {string[]} words
   * @param {boolean} isCorrected
   * @returns {Token[]}
   */
  #tokenize(words, isCorrected) {
    if (!words.length) return [];
    for (let count = Math.min(words.length, MAX_NAME_WORDS); count > 0; count--) {
      const text = words.slice(0, count).join(" ");
      const clause = this.#vocabulary.findClause(text);
      if (clause) return [{ text, clause, isStopWord: false, isCorrected }, ...this.#tokenize(words.slice(count), isCorrected)];
    }
    return [{ ...this.#createWordToken(words[0]), isCorrected }, ...this.#tokenize(words.slice(1), isCorrected)];
  }

  /**
   * @param {string} text
   * @returns {Token}
   */
  #createWordToken(text) {
    let token = this.#tokenCache.get(text);
    if (token) return token;
    // 정의 is not 정 with a particle, but 윷이 is 윷 with one: a one-syllable stem must be rare.
    const spellings = [...new Set([...getStems(text), stripConjugation(text)])].filter(
      (stem) => stem === text || !isSingleSyllable(stem) || this.#corpus.getPageFrequency(stem) <= 0.25,
    );
    const isKnown = !/[ㄱ-ㅣ]/.test(text) && this.#corpus.containsAny(spellings);
    token = { text, clause: isKnown ? { spellings, locations: [] } : undefined, isStopWord: isStopWord(text) };
    this.#tokenCache.set(text, token);
    return token;
  }

  /**
   * Return `words` with Hangul for those typed on the English layout, or `words` itself if none is.
   * @param {string[]} words
   */
  #convertLayout(words) {
    const candidates = words.map((word) => {
      // A phone may capitalize the first letter, and Caps Lock all of them.
      const readings = /[a-z]/i.test(word) ? [word, word.toLowerCase()].flatMap((keys) => convertToHangul(keys) ?? []) : [];
      const isEnglish = isStopWord(word) || this.#vocabulary.findClause(word);
      return isEnglish ? undefined : (readings.find((reading) => this.#tokenize([reading], false)[0].clause) ?? readings[0]);
    });
    const converted = words.map((word, index) => candidates[index] ?? word);
    if (!candidates.some(Boolean)) return words;
    /** @param {string[]} phrase */
    const scorePhrase = (phrase) =>
      this.#tokenize(phrase, false).reduce((sum, token) => {
        const hasTerm = token.clause?.term || this.#vocabulary.splitCompound(token.text).length > 1;
        const wordScore = hasTerm ? 2 : Number(!isUnknown(token));
        return sum + wordScore * token.text.split(" ").length;
      }, 0);
    return scorePhrase(converted) > scorePhrase(words) ? converted : words;
  }

  /**
   * Return copies of `tokens` in which the unknown word at `index` is corrected, the likeliest first.
   * @param {Token[]} tokens
   * @param {number} index
   * @returns {Token[][]}
   */
  #correctToken(tokens, index) {
    const { text } = tokens[index];
    /** @type {(replacements: string[], isCorrected: boolean, start?: number, end?: number) => Token[][]} */
    const replaceTokens = (replacements, isCorrected, start = index, end = index + 1) =>
      replacements.map((replacement) => {
        const words = splitWords(joinTokens(tokens.toSpliced(start, end - start, { text: replacement, isStopWord: false })));
        return this.#tokenize(words, isCorrected || tokens.some((token) => token.isCorrected));
      });
    if (/^[\d.]+$/.test(text)) return [];
    if (isInitials(text) && !/^[ㅋㅎ]+$/.test(text)) {
      const names = this.#names.findByInitials(text);
      // In "ㅂㅇㅈ 정리" the next word is the end of the name.
      const spanning = names.filter((name) => name.endsWith(` ${tokens[index + 1]?.text}`));
      if (spanning.length) return replaceTokens(spanning, true, index, index + 2);
      return replaceTokens(names.length ? this.#sortByFrequency(names) : this.#getBookWords().findByInitials(text).slice(0, 1), true);
    }
    const nearest = this.#findNearestName(tokens, index);
    if (nearest) return replaceTokens(this.#sortByFrequency(nearest.words), true, nearest.start, nearest.end);
    const parts = this.#vocabulary.splitCompound(text);
    // One syllable left beside a term is an affix or a stray key.
    if (parts.length > 1) return replaceTokens([parts.filter((part) => !isSingleSyllable(part)).join(" ")], false);
    // An IME shows a jamo until its syllable is complete.
    const complete = text.replace(/[ㄱ-ㅣ]+$/, "");
    if (complete && complete !== text && this.#tokenize([complete], false)[0].clause) return replaceTokens([complete], false);
    // Beside a term or in a sentence, an unknown word is more often conversational than misspelled.
    if (/[가-힣]/.test(text) && (tokens.length > 3 || tokens.some((token) => token.clause?.term))) return [];
    const words = getStems(text).flatMap((stem) => this.#getBookWords().findNearest(stem, text.length >= 8 ? 2 : 1).words);
    return replaceTokens(words.slice(0, 1), true);
  }

  /**
   * Return the names nearest to a run of tokens around `index`. The longest run wins a tie.
   * @param {Token[]} tokens
   * @param {number} index
   */
  #findNearestName(tokens, index) {
    const candidates = [];
    for (let start = Math.max(0, index - 3); start <= index; start++) {
      for (let end = index + 1; end <= Math.min(tokens.length, start + 4); end++) {
        for (const stem of getStems(joinTokens(tokens.slice(start, end)))) {
          candidates.push({ start, end, length: stem.length, ...this.#names.findNearest(stem, 2) });
        }
      }
    }
    return candidates.filter(({ words }) => words.length).sort((a, b) => a.distance - b.distance || b.length - a.length).at(0);
  }

  /** @param {string[]} names */
  #sortByFrequency(names) {
    const counts = new Map(
      names.slice(0, 12).map((name) => [name, this.#corpus.getMatchCounts({ spellings: [name] }).filter(Boolean).length]),
    );
    return [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  }

  #getBookWords() {
    return (this.#bookWords ??= new Dictionary(this.#corpus.getRepeatedWords()));
  }
}
