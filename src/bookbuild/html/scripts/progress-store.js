// @ts-check
// The stored format of the reader's progress, which docs/progress.md specifies. No DOM access.

/**
 * @typedef {"correct" | "imprecise" | "incorrect" | "invalid"} Verdict
 *
 * @typedef {object} ProgressRecord
 * @property {string} label The exercise's label.
 * @property {string} part The answer, choice list or code within the exercise.
 * @property {string[]} input What the reader entered.
 * @property {Verdict | null} verdict Null for a draft.
 * @property {string} fingerprint The hash of the question that was graded.
 * @property {number} time Milliseconds since the epoch.
 */

const FORMAT = "bookbuild-progress";
const VERSION = 1;
const KEY_PREFIX = `${FORMAT}:${VERSION}:`;
const VERDICTS = ["correct", "imprecise", "incorrect", "invalid", null];
export const MAX_IMPORT_BYTES = 20 * 2 ** 20;

export class ImportError extends Error {
  /** @param {"format" | "version"} reason */
  constructor(reason) {
    super(`the progress file has an unsupported ${reason}`);
    this.reason = reason;
  }
}

/**
 * Each part has its own key, so tabs that write different parts never overwrite each other.
 * @param {string} label
 * @param {string} part
 */
export const getKey = (label, part) => `${KEY_PREFIX}${label}:${part}`;

/**
 * @param {any} value
 * @returns {value is ProgressRecord}
 */
function isRecord(value) {
  return (
    [value?.label, value?.part, value?.fingerprint].every((field) => typeof field === "string") &&
    /^[\w-]+$/.test(value.part) &&
    Array.isArray(value.input) &&
    value.input.every((/** @type {unknown} */ text) => typeof text === "string") &&
    VERDICTS.includes(value.verdict) &&
    Number.isSafeInteger(value.time)
  );
}

/** @param {string | null} text */
function parseJson(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** Every method throws the browser's DOMException when the storage is blocked or full. */
export class ProgressStore {
  #getStorage;

  /** @param {() => Storage} getStorage A function, because reading a blocked storage throws. */
  constructor(getStorage) {
    this.#getStorage = getStorage;
  }

  /**
   * @param {string} key
   * @returns {ProgressRecord | null} Null if the record is absent or corrupt.
   */
  readRecord(key) {
    const value = parseJson(this.#getStorage().getItem(key));
    return isRecord(value) ? value : null;
  }

  /** @param {ProgressRecord} record A draft without text deletes the stored record. */
  writeRecord({ label, part, input, verdict, fingerprint, time }) {
    const key = getKey(label, part);
    const value = JSON.stringify({ label, part, input, verdict, fingerprint, time });
    if (verdict || input.some(Boolean)) this.#getStorage().setItem(key, value);
    else this.#getStorage().removeItem(key);
  }

  listRecords() {
    return this.#listKeys().flatMap((key) => this.readRecord(key) ?? []);
  }

  exportRecords() {
    const file = { format: FORMAT, version: VERSION, records: this.listRecords() };
    return `${JSON.stringify(file, null, 2)}\n`;
  }

  /**
   * Add the file's records for the parts that have none: all of them or, on an error, none.
   * @param {string} text
   * @returns {{addedCount: number, conflictCount: number}}
   */
  importRecords(text) {
    const file = parseJson(text);
    if (file?.format !== FORMAT) throw new ImportError("format");
    if (file.version !== VERSION) throw new ImportError("version");
    if (!Array.isArray(file.records) || !file.records.every(isRecord)) {
      throw new ImportError("format");
    }
    /** @type {string[]} */
    const addedKeys = [];
    let conflictCount = 0;
    try {
      for (const record of /** @type {ProgressRecord[]} */ (file.records)) {
        const key = getKey(record.label, record.part);
        const existing = this.readRecord(key);
        if (!existing) {
          this.writeRecord(record);
          addedKeys.push(key);
        } else if (existing.time !== record.time) conflictCount += 1;
      }
    } catch (error) {
      for (const key of addedKeys) this.#getStorage().removeItem(key);
      throw error;
    }
    return { addedCount: addedKeys.length, conflictCount };
  }

  deleteRecords() {
    for (const key of this.#listKeys()) this.#getStorage().removeItem(key);
  }

  #listKeys() {
    const storage = this.#getStorage();
    return Array.from({ length: storage.length }, (_item, index) => storage.key(index) ?? "")
      .filter((key) => key.startsWith(KEY_PREFIX))
      .sort();
  }
}

/**
 * @typedef {"done" | "retry" | "changed" | "started" | "new"} ExerciseStatus
 *
 * @param {Record<string, string>} fingerprints The current fingerprint of each graded part.
 * @param {ProgressRecord[]} records The exercise's records.
 * @returns {ExerciseStatus}
 */
export function getExerciseStatus(fingerprints, records) {
  const verdicts = Object.entries(fingerprints).map(([part, fingerprint]) => {
    const record = records.find((candidate) => candidate.part === part);
    return record?.verdict && (record.fingerprint === fingerprint ? record.verdict : "changed");
  });
  if (verdicts.length && verdicts.every((verdict) => verdict === "correct")) return "done";
  if (verdicts.includes("incorrect") || verdicts.includes("imprecise")) return "retry";
  if (verdicts.includes("changed")) return "changed";
  return verdicts.some((verdict) => verdict !== undefined) ? "started" : "new";
}
