// @ts-check
// The schema of _search/index.json, which bookbuild.search writes, and the engine's shared types.

/** @typedef {[docname: string, anchor: string]} Location */

/**
 * @typedef {object} Passage A section, an exercise or a glossary entry.
 * @property {string} anchor
 * @property {string} title
 * @property {boolean} is_exercise
 * @property {string[]} prose
 * @property {string[]} code
 * @property {Record<string, string>} folds The id of the fold around a line, by "prose:3" or "code:0".
 */

/** @typedef {{kind: string, number: string, name: string, anchor: string, text: string}} Target */

/**
 * @typedef {object} Page
 * @property {string} docname
 * @property {string} number
 * @property {string} title
 * @property {Passage[]} passages
 * @property {Target[]} targets
 * @property {{formulas: string[], location: Location}[]} symbols
 */

/**
 * @typedef {object} Term
 * @property {string} name
 * @property {string[]} english
 * @property {string[]} variants
 * @property {string} definition
 * @property {Location} entry
 * @property {Location[]} locations
 */

/** @typedef {{pages: Page[], terms: Term[], functions: {name: string, locations: Location[]}[]}} SearchIndex */

/**
 * @typedef {object} Clause One concept of a query. Any of its spellings matches it.
 * @property {string[]} spellings
 * @property {Location[]} locations The sections that teach it, best first.
 * @property {Term} [term]
 * @property {boolean} [isFormula] Whether the spellings match only as written.
 */

/** @typedef {{anchor: string, title: string, text: string, isCode: boolean}} Hit */

export {};
