// @ts-check
// Joins the build's list of graded exercises with the reader's records.

import { getExerciseStatus } from "./progress-store.js";

/**
 * @import { ExerciseStatus, ProgressRecord } from "./progress-store.js"
 *
 * @typedef {object} Exercise
 * @property {string} label
 * @property {string} title With its number.
 * @property {Record<string, string>} parts The fingerprint of each graded part.
 *
 * @typedef {object} Lesson
 * @property {string} path The page's URL, relative to the site's root.
 * @property {string} title With its number.
 * @property {Exercise[]} exercises
 *
 * @typedef {Exercise & {status: ExerciseStatus}} ExerciseProgress
 * @typedef {{url: URL, title: string, exercises: ExerciseProgress[], doneCount: number}} LessonProgress
 */

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
export const SITE_ROOT = new URL("../../", script.src);

/** @type {Promise<Lesson[]> | undefined} */
let indexPromise;

/** A script element, unlike fetch, also loads from a file: URL. */
function loadIndex() {
  return (indexPromise ??= new Promise((resolve, reject) => {
    const element = document.createElement("script");
    element.src = new URL("_static/exercise-index.js", SITE_ROOT).href;
    element.onload = () => resolve(Reflect.get(window, "bookbuildExerciseIndex"));
    element.onerror = () => {
      indexPromise = undefined;
      reject(new Error(`failed to load ${element.src}`));
    };
    document.head.append(element);
  }));
}

/**
 * @param {ProgressRecord[]} records
 * @returns {Promise<LessonProgress[]>}
 */
export async function loadLessonProgress(records) {
  const recordsByLabel = Map.groupBy(records, (record) => record.label);
  return (await loadIndex()).map((lesson) => {
    const exercises = lesson.exercises.map((exercise) => ({
      ...exercise,
      status: getExerciseStatus(exercise.parts, recordsByLabel.get(exercise.label) ?? []),
    }));
    const doneCount = exercises.filter(({ status }) => status === "done").length;
    return { url: new URL(lesson.path, SITE_ROOT), title: lesson.title, exercises, doneCount };
  });
}
