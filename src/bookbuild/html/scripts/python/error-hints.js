// @ts-check
// Explains the errors that beginners meet most.

import { _ } from "../messages.js";

/** @import { ErrorReport } from "./types.js" */

/**
 * @param {ErrorReport} error
 * @param {string[]} inputNames The names that the code was given.
 * @returns {string | null}
 */
export function getErrorHint(error, inputNames) {
  const names = inputNames.join(", ");
  /** @type {[RegExp, string][]} */
  const hints = [
    [/^(Indentation|Tab)Error/, _("Check the indentation. The lines of one block start in the same column, four spaces deeper than the line that ends in a colon.")],
    [/^SyntaxError: invalid (non-printable )?character/, _("This character cannot appear in code. Retype it with the English keyboard: quotes must be straight, and the operators are - * /.")],
    [/^SyntaxError: expected ':'/, _("A line that starts with def, for, if or while ends in a colon.")],
    [/^SyntaxError: .*(never closed|unmatched|does not match|unterminated)/, _("A bracket or a quote has no partner.")],
    [/^SyntaxError/, _("Python cannot read this line. Look for a missing bracket, comma or operator: write 2 * x, not 2x.")],
    [/^UnboundLocalError/, _("The function reads this variable before it assigns it. Give it an initial value first.")],
    [/^NameError/, _("This name is not defined. Check its spelling, or assign it first. The names given here are: {names}", { names })],
    [/^(ModuleNotFound|Import)Error/, _("The browser has only NumPy and the book's numerical modules. Use plot(x, y) to draw, and the notebook for other libraries.")],
    [/ellipsis/, _("Replace each ... with your code.")],
    [/NoneType/, _("A value is None. Check that the function returns its result with return.")],
    [/bitwise_xor|for \^/, _("A power is written **, not ^.")],
    [/^ValueError: .*(broadcast|mismatch in its core dimension|not aligned)/, _("The arrays' shapes do not fit. Print each one's .shape.")],
    [/truth value of an array/, _("An array of conditions cannot be used as one. Use .all(), .any() or np.where.")],
    [/Cannot cast ufunc/, _("An array of integers cannot take a fractional result. Write a = a - b, or create it with dtype=float.")],
    [/^TypeError: .*not callable/, _("A value that is not a function is followed by parentheses. A product needs *, and an index needs [].")],
    [/^TypeError: .*('list'|'tuple'|sequence)/, _("A list or tuple has no elementwise arithmetic. Convert it with np.array.")],
    [/^TypeError: .*argument/, _("The arguments of the call do not match the function's definition.")],
    [/^IndexError/, _("The index is out of range or not an integer. The indices of n items run from 0 to n - 1.")],
    [/^ZeroDivisionError/, _("A number was divided by zero.")],
    [/^OverflowError/, _("A number grew too large to represent. In a loop, the values may be diverging.")],
    [/^AttributeError/, _("The value has no attribute of this name. Check the spelling and the value's type.")],
    [/^LinAlgError: Singular/, _("This matrix has no inverse.")],
    [/^RecursionError/, _("The function calls itself without end.")],
    [/^\w*MemoryError|array is too big/, _("The browser has too little memory for this. Use smaller arrays.")],
    [/^EOFError/, _("input() is not available here. Assign the value in the code.")],
    [/^PlotError/, _("Call plot(y), plot(x, y) or, for points, plot(x, y, 'o'), with one-dimensional arrays of equal length.")],
  ];
  return hints.find(([pattern]) => pattern.test(`${error.type}: ${error.message}`))?.[1] ?? null;
}
