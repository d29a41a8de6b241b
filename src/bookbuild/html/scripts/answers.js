// @ts-check
// The answer boxes and choice lists that html/questions.py writes.

import { gradeAnswer } from "./grader.js";
import { _ } from "./messages.js";
import { connectPart } from "./progress.js";

/** @import { Grade } from "./grader.js" */

/** Bubbles from a part whose `data-verdict` the reader has changed. */
export const GRADED_EVENT = "graded";

const MESSAGES = {
  correct: _("Correct."),
  incorrect: _("Incorrect. Try again, or open the solution."),
  empty: _("Fill in every field."),
  syntax: _("Write one number or expression, such as 0.6, -2, 3/5, 60%, √2 or ln 2."),
  parentheses: _("This can be read in two ways. Add parentheses, as in 1/(2π)."),
  base: _("State the base of the logarithm: ln 8, log2(8) or log10(8)."),
  unit: _("Close. Convert it to the unit that is asked for."),
};

/**
 * @param {HTMLFormElement} form
 * @param {Grade & {fields: Grade[]}} grade
 * @returns {(string | Node)[]}
 */
function describeGrade(form, { verdict, reason, mistakeIndex, fields }) {
  if (mistakeIndex !== undefined) {
    const message = form.querySelectorAll("template")[mistakeIndex].content.cloneNode(true);
    return [_("Incorrect."), " ", message];
  }
  if (reason === "digits") {
    const precision = form.querySelector(".precision")?.textContent ?? "";
    return [_("Close. Write it again: {precision}.", { precision })];
  }
  if (reason) return [MESSAGES[reason]];
  if (verdict === "correct") return [MESSAGES.correct];
  const count = fields.filter((field) => field.verdict !== "correct").length;
  if (count === fields.length) return [MESSAGES.incorrect];
  return [_("Incorrect in {count} fields.", { count })];
}

/**
 * @param {HTMLFormElement} form
 * @param {string | null} verdict
 * @param {(string | Node)[]} message
 */
function showVerdict(form, verdict, message = []) {
  form.dataset.verdict = verdict ?? "";
  form.querySelector("output")?.replaceChildren(...message);
}

/**
 * Grade `form` when it is submitted, and save it after every change.
 * @param {HTMLFormElement} form
 * @param {object} behavior
 * @param {() => string[]} behavior.readInput
 * @param {(input: string[], isGraded: boolean) => void} behavior.writeInput
 * @param {(isSubmitted: boolean) => import("./progress-store.js").Verdict | null} behavior.render
 */
function connectForm(form, { readInput, writeInput, render }) {
  const save = connectPart(form, ({ input, verdict }) => {
    writeInput(input, verdict !== null);
    render(verdict !== null);
  });
  const handleChange = (/** @type {boolean} */ isSubmitted) => {
    save(readInput(), render(isSubmitted));
    form.dispatchEvent(new Event(GRADED_EVENT, { bubbles: true }));
  };
  form.addEventListener("input", () => handleChange(false));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handleChange(true);
  });
}

/** @param {HTMLFormElement} form */
function connectAnswer(form) {
  const fields = [...form.querySelectorAll("input")];
  const key = JSON.parse(form.dataset.key ?? "");
  const readInput = () => fields.map((field) => field.value);
  connectForm(form, {
    readInput,
    writeInput: (input) => fields.forEach((field, index) => (field.value = input[index] ?? "")),
    render(isSubmitted) {
      const grade = isSubmitted ? gradeAnswer(readInput(), key) : null;
      fields.forEach((field, index) => {
        field.ariaInvalid = grade && String(grade.fields[index].verdict !== "correct");
      });
      showVerdict(form, grade?.verdict ?? null, grade ? describeGrade(form, grade) : []);
      return grade?.verdict ?? null;
    },
  });
}

/** @param {HTMLFormElement} form */
function connectChoices(form) {
  const fields = [...form.querySelectorAll("input")];
  const isMultiple = fields[0].type === "checkbox";
  const isCorrect = (/** @type {Element} */ field) => field.closest(".choice.correct") !== null;
  const readInput = () => fields.flatMap((field, index) => (field.checked ? `${index}` : []));
  connectForm(form, {
    readInput,
    // A checked radio button shows its verdict, so that of a changed exercise is not restored.
    writeInput(input, isGraded) {
      fields.forEach((field, index) => {
        field.checked = (isMultiple || isGraded) && input.includes(`${index}`);
      });
    },
    render(isSubmitted) {
      const checked = fields.filter((field) => field.checked);
      if (!checked.length || (isMultiple && !isSubmitted)) {
        showVerdict(form, null, isSubmitted ? [_("Select every correct choice.")] : []);
        return null;
      }
      const isComplete = fields.every((field) => field.checked === isCorrect(field));
      const verdict = isComplete ? "correct" : "incorrect";
      const failure = checked.every(isCorrect)
        ? _("Incorrect. Another choice is also true.")
        : _("Incorrect. A selected choice is false.");
      showVerdict(form, verdict, [isComplete ? MESSAGES.correct : failure]);
      return verdict;
    },
  });
}

/** @param {Element} container */
export function connectQuestions(container) {
  for (const form of container.querySelectorAll("form")) {
    if (form.matches(".answer")) connectAnswer(form);
    else if (form.matches(".choices")) connectChoices(form);
  }
}
