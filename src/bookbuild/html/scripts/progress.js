// @ts-check
// Connects an element of the page to its record in the progress store.

import { _ } from "./messages.js";
import { getKey, ProgressStore } from "./progress-store.js";

/** @import { Verdict } from "./progress-store.js" */

/** Dispatched on `window`, so that it reaches the other bundles of the page. */
export const CHANGE_EVENT = "progresschange";
export const store = new ProgressStore(() => localStorage);

/** @param {unknown} error */
export function describeStorageError(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError"
    ? _("The browser's storage is full, so this was not saved.")
    : _("The browser blocks storage, so your progress is not saved.");
}

/**
 * Restore a part now and whenever another tab changes it, and return the function that saves it.
 * @param {HTMLElement} element Has `data-part` and `data-fingerprint`. Its label is `data-label`,
 *   or else the id of the enclosing exercise.
 * @param {(state: {input: string[], verdict: Verdict | null}) => void} restore `verdict` is null
 *   if the fingerprint has changed; `input` is empty if another tab has deleted the record.
 * @returns {(input: string[], verdict: Verdict | null) => void}
 */
export function connectPart(element, restore) {
  const { part = "", fingerprint = "" } = element.dataset;
  const label = element.dataset.label ?? element.closest(".exercise")?.id ?? "";
  if (!label) return () => {}; // A question outside an exercise is not stored.
  const notice = Object.assign(document.createElement("p"), { className: "storage-notice" });
  notice.role = "alert";
  let lastSeen = "null";

  function readRecord() {
    try {
      return store.readRecord(getKey(label, part));
    } catch {
      return null; // The first save reports the blocked storage.
    }
  }

  function synchronize() {
    const record = readRecord();
    if (JSON.stringify(record) === lastSeen) return;
    lastSeen = JSON.stringify(record);
    const verdict = record?.fingerprint === fingerprint ? record.verdict : null;
    restore({ input: record?.input ?? [], verdict });
  }

  synchronize();
  addEventListener("storage", synchronize);
  addEventListener("pageshow", synchronize); // A page in the back-forward cache gets no events.

  return (input, verdict) => {
    try {
      store.writeRecord({ label, part, input, verdict, fingerprint, time: Date.now() });
      notice.remove();
    } catch (error) {
      if (!notice.isConnected) {
        notice.textContent = describeStorageError(error);
        element.after(notice);
      }
    }
    lastSeen = JSON.stringify(readRecord());
    dispatchEvent(new Event(CHANGE_EVENT));
  };
}
