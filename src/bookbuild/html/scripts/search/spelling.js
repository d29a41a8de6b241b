// @ts-check
// Spelling correction. Distances are in keystrokes, so 엔트로비 is one edit from 엔트로피, and a word
// typed on the wrong keyboard layout is none from the intended word.

import { convertToKeystrokes, getInitialKeystrokes } from "./hangul.js";

const COMPLETION_DISTANCE = 1.5;

/**
 * Return the edit distance, with a transposition as one edit, or Infinity if it exceeds `limit`.
 * @param {string} source
 * @param {string} target
 * @param {number} limit
 */
export function getEditDistance(source, target, limit) {
  if (Math.abs(source.length - target.length) > limit) return Infinity;
  let previous = [0];
  for (let column = 1; column <= target.length; column++) previous.push(column);
  let beforePrevious = previous;
  for (let row = 1; row <= source.length; row++) {
    const current = [row];
    for (let column = 1; column <= target.length; column++) {
      const substitution = previous[column - 1] + Number(source[row - 1] !== target[column - 1]);
      const isTransposed = row > 1 && source[row - 1] === target[column - 2] && source[row - 2] === target[column - 1];
      const transposition = isTransposed ? beforePrevious[column - 2] + 1 : Infinity;
      current.push(Math.min(substitution, transposition, previous[column] + 1, current[column - 1] + 1));
    }
    if (Math.min(...current) > limit) return Infinity;
    [beforePrevious, previous] = [previous, current];
  }
  return previous[target.length] > limit ? Infinity : previous[target.length];
}

/** @param {string} text */
const removeSeparators = (text) => text.toLowerCase().replace(/[\s\-–_]/g, "");

export class Dictionary {
  #entries;

  /** @param {string[]} words In order of preference. */
  constructor(words) {
    this.#entries = words.map((word) => ({ word, keystrokes: convertToKeystrokes(removeSeparators(word)) }));
  }

  /**
   * Return the words nearest to `text`, which may also be the start of one, and their distance.
   * @param {string} text
   * @param {number} maxDistance Short text is allowed fewer edits.
   */
  findNearest(text, maxDistance) {
    const typed = convertToKeystrokes(removeSeparators(text));
    const limit = Math.min(maxDistance, Math.floor(typed.length / 4));
    const nearest = { distance: Infinity, words: /** @type {string[]} */ ([]) };
    for (const { word, keystrokes } of this.#entries) {
      const isCompletion = typed.length >= 5 && keystrokes.startsWith(typed);
      const distance = Math.min(getEditDistance(typed, keystrokes, limit), isCompletion ? COMPLETION_DISTANCE : Infinity);
      if (distance < nearest.distance) Object.assign(nearest, { distance, words: [word] });
      else if (distance === nearest.distance && distance < Infinity) nearest.words.push(word);
    }
    return nearest;
  }

  /**
   * Return the words with the initial consonants `consonants`, or else those that start with them.
   * @param {string} consonants
   */
  findByInitials(consonants) {
    const typed = convertToKeystrokes(removeSeparators(consonants));
    const candidates = this.#entries
      .map(({ word }) => ({ word, initials: getInitialKeystrokes(removeSeparators(word).replace(/[a-z\d]/g, "")) }))
      .filter(({ initials }) => initials.startsWith(typed));
    const exact = candidates.filter(({ initials }) => initials === typed);
    return (exact.length ? exact : candidates).map(({ word }) => word);
  }
}
