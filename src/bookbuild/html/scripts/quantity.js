// @ts-check
// Reads an answer as students write it: `k = 9`, `약 0.604`, `6비트`, `3만 730개`.

import { evaluateExpression, normalizeText, ParseError, parseDecimal } from "./expression.js";
import { COUNTERS, UNITS } from "./units.js";

/**
 * @import { Unit } from "./units.js"
 *
 * @typedef {object} Quantity
 * @property {number} value The number, with its percent sign or myriads applied.
 * @property {number | null} step The value of the last digit; null unless the number is a decimal.
 * @property {boolean} isScaled Whether a percent sign or myriads were applied.
 * @property {Unit | undefined} unit A unit that is not a ratio.
 */

export const MAX_INPUT_LENGTH = 100;

// A name starts with a letter and holds no operator outside parentheses: k, θ_(1), P(X=1), ∂f/∂y.
const NAME = String.raw`[\p{L}∂∇‖|](?:[\p{L}\p{M}\d_∂‖|'′/^* ]|\([^()]*\))*`;
const PREFIX = new RegExp(`^(?:(?:${NAME})?[=≈≒:] ?|정?답은 ?)?(?:약|대략|~)? ?`, "u");
const ENDING = / ?(?:정도|쯤)?(?:이다|입니다|다)?\.?$/;
const SUFFIX = new RegExp(` ?(${[...UNITS.keys(), ...COUNTERS].join("|")})$`);
const MYRIADS = /^([-+]?)(?=\d)(?:([^조]+)조)?(?:([^억]+)억)?(?:([^만]+)만)?([^조억만]*)$/;
const THOUSANDS = /^(?:([\d.]*)천)? ?(?:(\d?)백)? ?(?:(\d?)십)? ?([\d,.]*)$/;

/**
 * Sum the groups of a number such as 3만 730 or 6천4백.
 * @param {(string | undefined)[]} groups An undefined group is absent. 백 alone is 1백.
 * @param {number[]} scales In descending order.
 * @param {(group: string) => number} parseGroup
 */
function sumGroups(groups, scales, parseGroup) {
  let sum = 0;
  let limit = Infinity;
  for (const [index, scale] of scales.entries()) {
    const group = groups[index]?.trim();
    if (group === undefined) continue;
    const term = scale * (group ? parseGroup(group) : Number(scale > 1));
    if (!(term < limit)) throw new ParseError("syntax");
    [sum, limit] = [sum + term, scale];
  }
  return sum;
}

/** @param {string} text */
function parseMyriads(text) {
  /** @type {(pattern: RegExp, subject: string) => string[]} */
  const matchGroups = (pattern, subject) => {
    const match = pattern.exec(subject);
    if (!match) throw new ParseError("syntax");
    return match.slice(1);
  };
  const parseDigits = (/** @type {string} */ group) => parseDecimal(group)?.value ?? NaN;
  const parseThousands = (/** @type {string} */ group) =>
    sumGroups(matchGroups(THOUSANDS, group), [1000, 100, 10, 1], parseDigits);
  const [sign, ...groups] = matchGroups(MYRIADS, text);
  return (sign === "-" ? -1 : 1) * sumGroups(groups, [1e12, 1e8, 1e4, 1], parseThousands);
}

/**
 * @param {string} input
 * @param {number} [logBase] The base of a `log` that states none.
 * @returns {Quantity}
 * @throws {ParseError}
 */
export function parseQuantity(input, logBase = Math.E) {
  if (input.length > MAX_INPUT_LENGTH) throw new ParseError("syntax");
  let text = normalizeText(input).replace(PREFIX, "").replace(ENDING, "");
  let unit;
  let scale = 1;
  const suffix = SUFFIX.exec(text);
  if (suffix && !/^(?:천|만|백만|억)$/.test(suffix[1])) {
    text = text.slice(0, suffix.index);
    unit = UNITS.get(suffix[1]);
    if (unit?.dimension === "ratio") [scale, unit] = [unit.scale, undefined];
  }
  if (/[십백천만억조]/.test(text)) {
    return { value: parseMyriads(text) * scale, step: null, isScaled: true, unit };
  }
  const decimal = parseDecimal(text);
  // 1 - 20% is written for 0.8, which is not (1 - 20)%.
  if (!decimal && scale !== 1 && /.[-+]/.test(text.replace(/\(.*\)/, "()"))) {
    throw new ParseError("parentheses");
  }
  return {
    value: (decimal?.value ?? evaluateExpression(text, logBase)) * scale,
    step: decimal && decimal.step * scale,
    isScaled: scale !== 1,
    unit,
  };
}
