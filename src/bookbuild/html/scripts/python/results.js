// @ts-check
// Renders what a run returned: its plot, its error, or an exercise's grade.

import { _ } from "../messages.js";
import { createElement } from "./elements.js";
import { getErrorHint } from "./error-hints.js";
import { renderPlot } from "./plot.js";

/** @import { ErrorReport, Failure, RunResult } from "./types.js" */

/**
 * @param {RunResult} result
 * @param {string} code
 */
export function renderResult(result, code) {
  const { grade, series } = result;
  const error = result.error ?? grade?.failure?.error;
  const variables = formatAssignments(result.variables);
  const notes = [
    result.is_truncated && _("The output is too long; only its beginning is shown."),
    result.uses_32_bit_integers &&
      _("Because this code uses int32, every integer array in it has 32 bits by default. A value above 2,147,483,647 overflows without a warning."),
  ];
  return [
    variables && createElement("pre", "python-output", variables),
    ...notes.map((note) => note && createElement("p", "python-note", note)),
    series.length > 0 && renderPlot(series),
    grade?.message && createElement("p", "python-mistake", grade.message),
    grade?.failure && renderFailure(grade.failure),
    error && renderError(error, code, result.input_names),
  ].filter((item) => item instanceof HTMLElement);
}

/** @param {RunResult} result */
export function summarizeResult({ error, grade }) {
  if (error) return _("The code raised an error.");
  if (!grade) return _("Done.");
  const counts = { passed: grade.passed_count, total: grade.check_count };
  return grade.failure
    ? _("Not yet: {passed} of {total} checks passed.", counts)
    : _("Correct: all {total} checks passed.", counts);
}

/** @param {Record<string, string>} variables */
function formatAssignments(variables) {
  return Object.entries(variables)
    .map(([name, value]) => `${name} = ${value.replaceAll("\n", `\n${" ".repeat(name.length + 3)}`)}`)
    .join("\n");
}

/** @param {Failure} failure */
function renderFailure(failure) {
  const rows = [
    [_("Input"), `${failure.call}\n${formatAssignments(failure.arguments)}`.trimEnd()],
    [_("Expected value"), failure.expected],
    ...(failure.error ? [] : [[_("Your value"), failure.actual]]),
  ];
  const items = rows.flatMap(([term, text]) => [
    createElement("dt", "", term),
    createElement("dd", "", createElement("pre", "", text)),
  ]);
  const element = createElement("div", "python-failure", createElement("dl", "", ...items));
  if (!failure.error && ["None", "Ellipsis"].includes(failure.actual)) {
    element.append(createElement("p", "python-hint", _("There is no value yet. Replace each ... with your code, and return the result with return.")));
  }
  return element;
}

/**
 * @param {ErrorReport} error
 * @param {string} code
 * @param {string[]} inputNames
 */
function renderError(error, code, inputNames) {
  const sourceLines = code.split("\n");
  const frames = error.lines.map((line) => `${_("Line {line}", { line })}: ${sourceLines[line - 1]?.trim() ?? ""}\n`);
  const traceback = createElement("pre", "", ...frames, `${error.type}: ${error.message}`);
  const hint = getErrorHint(error, inputNames);
  return createElement("div", "python-error", traceback, hint ? createElement("p", "python-hint", hint) : "");
}
