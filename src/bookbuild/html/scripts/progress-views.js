// @ts-check
// Shows the reader's progress: in lessons and contents, on the front page and on its own page.

import { loadLessonProgress, SITE_ROOT } from "./exercise-index.js";
import { _ } from "./messages.js";
import { CHANGE_EVENT, describeStorageError, store } from "./progress.js";
import { ImportError, MAX_IMPORT_BYTES } from "./progress-store.js";
import { createElement } from "./python/elements.js";

/**
 * @import { LessonProgress } from "./exercise-index.js"
 * @import { ExerciseStatus, ProgressRecord } from "./progress-store.js"
 */

const POSITION = { label: "#reading", part: "position", verdict: null, fingerprint: "" };
const STATUS_LABELS = {
  done: _("Done"),
  retry: _("Try again"),
  changed: _("Changed since"),
  started: _("In progress"),
  new: "",
};

/**
 * @param {URL} url
 * @param {string} id
 * @param {string} text
 */
function createLink(url, id, text) {
  const href = id ? `${url}#${encodeURIComponent(id)}` : url.href;
  return Object.assign(createElement("a", "", text), { href });
}

/** @param {ExerciseStatus} status */
function createMark(status, text = STATUS_LABELS[status]) {
  return createElement("span", `progress-mark ${status}`, text);
}

/** @param {LessonProgress} lesson */
function createCountMark({ doneCount, exercises: { length } }) {
  const mark = createMark(doneCount === length ? "done" : "started", `${doneCount}/${length}`);
  return Object.assign(mark, { title: _("Exercises done") });
}

/** @param {LessonProgress[]} lessons */
function renderMarks(lessons) {
  for (const mark of document.querySelectorAll(".progress-mark")) mark.remove();
  const links = [...document.querySelectorAll("a")].filter((link) =>
    link.matches(".menu a, .lessons .rubric a, .toctree-wrapper a"),
  );
  for (const lesson of lessons) {
    const attempted = lesson.exercises.filter(({ status }) => status !== "new");
    for (const { label, status } of attempted) {
      const title = document.getElementById(label)?.querySelector(".admonition-title");
      title?.append(createMark(status));
    }
    for (const link of attempted.length ? links : []) {
      if (link.href.replace(/#$/, "") === lesson.url.href) link.append(createCountMark(lesson));
    }
  }
}

/**
 * @param {Element} container
 * @param {LessonProgress[]} lessons
 * @param {ProgressRecord[]} records
 */
function renderContinueLink(container, lessons, records) {
  const [path, id] = records.find(({ label }) => label === POSITION.label)?.input ?? [];
  // The stored path only selects a lesson of the index, so an imported one never becomes a link.
  const lesson = lessons.find(({ url }) => url.href === SITE_ROOT.href + path);
  const text = lesson && _("Continue reading: {title}", { title: lesson.title });
  container.replaceChildren(...(text ? [createLink(lesson.url, id, text)] : []));
}

/**
 * @param {Element} container
 * @param {LessonProgress[]} lessons
 */
function renderReport(container, lessons) {
  const exercises = lessons.flatMap(({ url, exercises }) =>
    exercises.map((exercise) => ({ ...exercise, url })),
  );
  const doneCount = exercises.filter(({ status }) => status === "done").length;
  const retryItems = exercises
    .filter(({ status }) => status !== "done" && status !== "new")
    .map(({ url, label, title, status }) => [createLink(url, label, title), createMark(status)]);
  const lessonItems = lessons
    .filter((lesson) => lesson.exercises.some(({ status }) => status !== "new"))
    .map((lesson) => [createLink(lesson.url, "", lesson.title), createCountMark(lesson)]);
  /** @type {(heading: string, items: Node[][]) => Node[]} */
  const createList = (heading, items) => [
    createElement("h2", "", heading),
    items.length
      ? createElement("ul", "", ...items.map((item) => createElement("li", "", ...item)))
      : createElement("p", "", _("None yet.")),
  ];
  const summary = _("{doneCount} of {count} graded exercises are done.", {
    doneCount,
    count: exercises.length,
  });
  const bar = createElement("progress", "");
  container.replaceChildren(
    createElement("p", "", summary),
    Object.assign(bar, { max: exercises.length, value: doneCount, ariaLabel: summary }),
    ...createList(_("Exercises to retry"), retryItems),
    ...createList(_("Progress by lesson"), lessonItems),
  );
}

async function renderProgress() {
  const report = document.querySelector(".progress-report");
  const continueLink = document.querySelector(".continue-reading");
  let records;
  try {
    records = store.listRecords();
  } catch (error) {
    report?.replaceChildren(createElement("p", "storage-notice", describeStorageError(error)));
    return;
  }
  // A reader who has answered nothing does not download the index on a lesson.
  const needsIndex =
    report || records.some(({ label }) => continueLink || label !== POSITION.label);
  const lessons = needsIndex ? await loadLessonProgress(records) : [];
  renderMarks(lessons);
  if (continueLink) renderContinueLink(continueLink, lessons, records);
  if (report) renderReport(report, lessons);
}

function saveReadingPosition() {
  const path = location.pathname.slice(SITE_ROOT.pathname.length);
  const section = [...document.querySelectorAll("article section section[id]")].findLast(
    (candidate) => candidate.getBoundingClientRect().top < innerHeight / 2,
  );
  try {
    store.writeRecord({ ...POSITION, input: [path, section?.id ?? ""], time: Date.now() });
  } catch {
    // The reader did not ask for this write. Saving an answer reports the same failure.
  }
}

/** @param {HTMLElement} controls */
function connectControls(controls) {
  const fileField = /** @type {HTMLInputElement} */ (controls.querySelector("input"));
  /** @type {(selector: string, type: string, action: () => unknown) => void} */
  const addAction = (selector, type, action) =>
    controls.querySelector(selector)?.addEventListener(type, async () => {
      let message;
      try {
        message = await action();
      } catch (error) {
        message =
          error instanceof ImportError ? describeImportError(error) : describeStorageError(error);
      }
      controls.querySelector("output")?.replaceChildren(String(message ?? ""));
      await renderProgress();
    });

  addAction(".export", "click", () => {
    const file = new Blob([store.exportRecords()], { type: "application/json" });
    const link = createElement("a", "");
    Object.assign(link, { href: URL.createObjectURL(file), download: "progress.json" }).click();
  });
  addAction(".import", "click", () => fileField.click());
  addAction("input", "change", async () => {
    const [file] = fileField.files ?? [];
    fileField.value = ""; // so that choosing the same file again is a change
    if (file.size > MAX_IMPORT_BYTES) throw new ImportError("format");
    return _(
      "Imported {addedCount} records. For {conflictCount}, this browser's own record was kept.",
      store.importRecords(await file.text()),
    );
  });
  addAction(".reset", "click", () => {
    if (!confirm(_("Delete every answer and all code saved in this browser?"))) return "";
    store.deleteRecords();
    return _("All records were deleted.");
  });
}

/** @param {ImportError} error */
function describeImportError({ reason }) {
  return reason === "version"
    ? _("This file is from a later edition of the book. Nothing was imported.")
    : _("This is not a progress file, or it is damaged. Nothing was imported.");
}

export function connectProgressViews() {
  for (const type of [CHANGE_EVENT, "storage", "pageshow"]) addEventListener(type, renderProgress);
  const controls = document.querySelector(".progress-controls");
  if (controls instanceof HTMLElement) connectControls(controls);
  if (document.querySelector(".exercise")) {
    addEventListener("pageshow", saveReadingPosition);
    document.addEventListener("visibilitychange", saveReadingPosition);
  }
}
