import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  getExerciseStatus,
  getKey,
  ProgressStore,
} from "../../../src/bookbuild/html/scripts/progress-store.js";

const SAMPLE = readFileSync(new URL("../../support/progress_v1.json", import.meta.url), "utf8");

function createStore({ maxItemCount = Infinity, items = new Map() } = {}) {
  const storage = {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if (items.size >= maxItemCount) throw new DOMException("", "QuotaExceededError");
      items.set(key, value);
    },
  };
  return new ProgressStore(() => storage);
}

function createRecord(fields) {
  const defaults = { label: "ex-a", part: "answer-1", input: ["1"], verdict: "correct" };
  return { ...defaults, fingerprint: "f", time: 1, ...fields };
}

test("the version 1 sample is imported whole and exported unchanged", () => {
  const store = createStore();
  assert.deepEqual(store.importRecords(SAMPLE), { addedCount: 7, conflictCount: 0 });
  assert.equal(store.exportRecords(), SAMPLE);
  assert.deepEqual(store.importRecords(SAMPLE), { addedCount: 0, conflictCount: 0 });
});

test("records under version 1 storage keys are read", () => {
  const { records } = JSON.parse(SAMPLE);
  const entries = records.map((record) => [
    `bookbuild-progress:1:${record.label}:${record.part}`,
    JSON.stringify(record),
  ]);
  assert.deepEqual(createStore({ items: new Map(entries) }).listRecords(), records);
});

test("an import keeps an existing record", () => {
  const store = createStore();
  const existing = createRecord({ label: "ex-good-line-code", part: "code", verdict: null });
  store.writeRecord(existing);
  assert.deepEqual(store.importRecords(SAMPLE), { addedCount: 6, conflictCount: 1 });
  assert.deepEqual(store.readRecord(getKey("ex-good-line-code", "code")), existing);
});

for (const [name, text, reason] of [
  ["truncated JSON", SAMPLE.slice(0, -20), "format"],
  ["null", "null", "format"],
  ["another format", '{"version": 1, "records": []}', "format"],
  ["a later version", SAMPLE.replace('"version": 1', '"version": 2'), "version"],
  ["an unknown verdict in the last record", SAMPLE.replace('"invalid"', '"good"'), "format"],
  ["an input that is not text", SAMPLE.replace('"√2"', "{}"), "format"],
]) {
  test(`importing ${name} is rejected and writes nothing`, () => {
    const store = createStore();
    assert.throws(() => store.importRecords(text), { reason });
    assert.deepEqual(store.listRecords(), []);
  });
}

test("an import that exceeds the quota is rolled back", () => {
  const store = createStore({ maxItemCount: 3 });
  store.writeRecord(createRecord());
  assert.throws(() => store.importRecords(SAMPLE), { name: "QuotaExceededError" });
  assert.deepEqual(store.listRecords(), [createRecord()]);
});

test("a corrupt record does not hide the others", () => {
  const store = createStore({ items: new Map([[getKey("ex-b", "code"), "{"]]) });
  store.writeRecord(createRecord());
  assert.deepEqual(store.listRecords(), [createRecord()]);
});

test("an empty draft deletes its record", () => {
  const store = createStore();
  store.writeRecord(createRecord());
  store.writeRecord(createRecord({ input: [""], verdict: null }));
  assert.deepEqual(store.listRecords(), []);
});

test("a reset leaves the origin's other keys", () => {
  const items = new Map([["theme", "dark"]]);
  const store = createStore({ items });
  store.importRecords(SAMPLE);
  store.deleteRecords();
  assert.deepEqual([...items.keys()], ["theme"]);
});

for (const [expected, ...records] of [
  ["new"],
  ["new", { part: "answer-3", verdict: null }],
  ["started", {}],
  ["started", {}, { part: "code", verdict: null }],
  ["retry", {}, { part: "code", verdict: "incorrect" }],
  ["retry", { verdict: "imprecise" }],
  ["changed", {}, { part: "code", fingerprint: "old" }],
  ["done", {}, { part: "code" }],
]) {
  test(`an exercise of two parts with records ${JSON.stringify(records)} is ${expected}`, () => {
    const fingerprints = { "answer-1": "f", code: "f" };
    assert.equal(getExerciseStatus(fingerprints, records.map(createRecord)), expected);
  });
}
