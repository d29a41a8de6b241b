// @ts-check
// The names that have a teaching section: glossary terms, functions and symbols.

import { getStems, isSymbol, normalizeName, splitWords } from "./words.js";

/** @import { Clause, SearchIndex, Term } from "./types.js" */

export class Vocabulary {
  /** @type {Map<string, Term[]>} Homonyms share a key. */
  #terms = new Map();
  /** @type {Map<string, Clause>} Formulas such as A⁻¹, by their joined words. */
  #formulaClauses = new Map();
  #functions;
  #symbols;

  /** @param {SearchIndex} index */
  constructor({ pages, terms, functions }) {
    this.#functions = functions;
    this.#symbols = pages.flatMap((page) => page.symbols);
    for (const { formulas, location } of this.#symbols.toReversed()) {
      for (const formula of formulas) {
        const key = splitWords(formula).join("");
        // An ASCII key, such as that of xᵢ, could be an English word.
        if (/[^ -~]/.test(key)) this.#formulaClauses.set(key, { spellings: [formula], isFormula: true, locations: [location] });
      }
    }
    // A term's own name precedes the same word as another term's variant.
    const entries = [
      ...terms.map((term) => ({ term, name: term.name })),
      ...terms.flatMap((term) => [...term.variants, ...term.english].map((name) => ({ term, name }))),
    ];
    for (const { term, name } of entries) {
      this.#terms.set(normalizeName(name), [...(this.#terms.get(normalizeName(name)) ?? []), term]);
    }
    this.names = [...entries, ...functions].map(({ name }) => name);
  }

  /**
   * Return the clause for the term, function or symbol that `phrase` names, with or without a particle.
   * @param {string} phrase
   * @returns {Clause | undefined}
   */
  findClause(phrase) {
    for (const stem of [...getStems(phrase), phrase.replace(/(?<=[a-z]{3})s$/i, "")]) {
      if (isSymbol(stem)) return { spellings: [stem], isFormula: true, locations: this.#findSymbolLocations(stem) };
      const formulaClause = this.#formulaClauses.get(stem.replaceAll(" ", ""));
      if (formulaClause) return formulaClause;
      if (stem.split(" ").some(isSymbol)) continue; // normalizeName would drop an operator
      const terms = this.#terms.get(normalizeName(stem));
      if (terms) {
        const [term] = terms;
        const spellings = new Map([stem.trim(), term.name, ...term.variants].map((name) => [normalizeName(name), name]));
        const locations = [...terms.flatMap((each) => each.locations.slice(0, 1)), ...term.locations];
        return { term, spellings: [...spellings.values()], locations };
      }
      const functions = this.#functions.filter(({ name }) => name.toLowerCase() === stem.toLowerCase().split(".").at(-1));
      if (functions.length) return { spellings: [stem, functions[0].name], locations: functions.flatMap((each) => each.locations) };
    }
  }

  /**
   * Split a compound around the terms in it: 로그가능도함수 gives 로그가능도 and 함수.
   * @param {string} word
   * @returns {string[]}
   */
  splitCompound(word) {
    for (let length = word.length; length >= 2; length--) {
      for (let start = 0; start + length <= word.length; start++) {
        const name = word.slice(start, start + length);
        if (!/[가-힣]/.test(name) || !this.#terms.has(name.toLowerCase())) continue;
        return [...this.splitCompound(word.slice(0, start)), name, ...this.splitCompound(word.slice(start + length))];
      }
    }
    return word ? [word] : [];
  }

  /**
   * Return the sections for the formulas that start with `symbol`, then for others that contain it.
   * @param {string} symbol
   */
  #findSymbolLocations(symbol) {
    const leading = this.#symbols.filter(({ formulas }) => formulas.some((text) => text.replace(/^\(/, "").startsWith(symbol)));
    const containing = this.#symbols.filter(({ formulas }) => formulas.some((text) => text.includes(symbol)));
    return [...leading, ...containing].map(({ location }) => location);
  }
}
