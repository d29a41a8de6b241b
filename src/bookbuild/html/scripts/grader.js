// @ts-check
// Grades typed text against the values that the build computed. Pure: no DOM, no storage.

import { ParseError } from "./expression.js";
import { parseQuantity } from "./quantity.js";
import { UNITS } from "./units.js";

/**
 * @import { Verdict } from "./progress-store.js"
 * @import { Quantity } from "./quantity.js"
 *
 * @typedef {[value: number | string, tolerance: number]} Target One expected number, in the unit
 *   of the box. An infinite value is a string, as JSON has none.
 *
 * @typedef {object} AnswerKey
 * @property {Target[]} targets One for each field, in row-major order.
 * @property {Target[][]} [mistakes] The wrong values that have a message.
 * @property {string} [unit] A key of `UNITS`.
 *
 * @typedef {object} Grade
 * @property {Verdict} verdict
 * @property {"empty" | "syntax" | "parentheses" | "base" | "unit" | "digits"} [reason]
 * @property {number} [mistakeIndex] An index into `AnswerKey.mistakes`.
 */

// Absorbs the rounding errors of a few floating-point operations.
const RELATIVE_EPSILON = 1e-14;
// 1 is 0.8 rounded, but it is not close to it.
const MAX_IMPRECISE_ERROR = 0.1;
/** @type {Verdict[]} */
const VERDICTS_BY_SEVERITY = ["invalid", "incorrect", "imprecise", "correct"];

/**
 * @param {number} value
 * @param {number | null} step
 * @param {Target} target
 * @returns {Verdict}
 */
function compareValue(value, step, [targetValue, tolerance]) {
  const expected = Number(targetValue);
  if (!Number.isFinite(expected)) return value === expected ? "correct" : "incorrect";
  // An expression can cancel to almost zero, as 0.1 + 0.2 - 0.3 does.
  const magnitude = Math.abs(expected) || Number(step === null);
  const error = Math.abs(value - expected) - RELATIVE_EPSILON * magnitude;
  if (error <= tolerance) return "correct";
  // A decimal is close if it is rounded to too few digits, or is rounded the wrong way.
  const isClose = step !== null && error <= Math.max(step / 2, 2 * tolerance);
  return isClose && error < MAX_IMPRECISE_ERROR * magnitude ? "imprecise" : "incorrect";
}

/**
 * @param {Quantity} quantity
 * @param {Target} target
 * @param {string} unitName
 * @returns {Grade}
 */
function compareQuantity({ value, step, isScaled, unit }, target, unitName) {
  const compareScaled = (/** @type {number} */ factor) =>
    compareValue(value * factor, step === null ? null : step * factor, target);
  /** The right quantity in another unit is not correct: the conversion may be the exercise. */
  const gradeConverted = (/** @type {number} */ factor) =>
    /** @type {Grade} */ (
      compareScaled(factor) === "correct"
        ? { verdict: "imprecise", reason: "unit" }
        : { verdict: "incorrect" }
    );

  const expectedUnit = UNITS.get(unitName);
  const ratio = expectedUnit?.dimension === "ratio" ? expectedUnit.scale : 1;
  if (unit && expectedUnit && ratio === 1) {
    if (unit.dimension !== expectedUnit.dimension) return { verdict: "incorrect" };
    if (unit.scale !== expectedUnit.scale) return gradeConverted(unit.scale / expectedUnit.scale);
  }
  const verdict = compareScaled(isScaled ? 1 / ratio : 1);
  if (verdict === "imprecise") return { verdict, reason: "digits" };
  return verdict === "incorrect" && !isScaled ? gradeConverted(1 / ratio) : { verdict };
}

/**
 * @param {string} input
 * @param {Target} target
 * @param {string} [unitName]
 * @returns {Grade}
 */
export function gradeField(input, target, unitName = "") {
  if (!input.trim()) return { verdict: "invalid", reason: "empty" };
  /** @type {(logBase: number) => Grade} */
  const gradeInBase = (logBase) => {
    try {
      return compareQuantity(parseQuantity(input, logBase), target, unitName);
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      return { verdict: "invalid", reason: error.reason };
    }
  };
  // A bare log is natural. If another base would be correct, the reader is asked for the base.
  const grade = gradeInBase(Math.E);
  const isAmbiguous =
    grade.verdict !== "correct" && [2, 10].some((base) => gradeInBase(base).verdict === "correct");
  return isAmbiguous ? { verdict: "invalid", reason: "base" } : grade;
}

/**
 * @param {string[]} inputs One for each target.
 * @param {AnswerKey} key
 * @returns {Grade & {fields: Grade[]}} The most severe of the fields' grades.
 */
export function gradeAnswer(inputs, { targets, mistakes = [], unit }) {
  const gradeFields = (/** @type {Target[]} */ expected) =>
    expected.map((target, index) => gradeField(inputs[index] ?? "", target, unit));
  const getRank = (/** @type {Grade} */ grade) => VERDICTS_BY_SEVERITY.indexOf(grade.verdict);

  const fields = gradeFields(targets);
  const grade = fields.reduce((worst, field) => (getRank(field) < getRank(worst) ? field : worst));
  if (grade.verdict === "correct" || grade.verdict === "invalid") return { ...grade, fields };
  const mistakeIndex = mistakes.findIndex((mistake) =>
    gradeFields(mistake).every((field) => field.verdict === "correct"),
  );
  return mistakeIndex < 0 ? { ...grade, fields } : { verdict: "incorrect", mistakeIndex, fields };
}
