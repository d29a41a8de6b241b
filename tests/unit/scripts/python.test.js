import assert from "node:assert/strict";
import { test } from "node:test";

import { LoadError, PythonClient } from "../../../src/bookbuild/html/scripts/python/client.js";
import { getErrorHint } from "../../../src/bookbuild/html/scripts/python/error-hints.js";
import { computeTicks } from "../../../src/bookbuild/html/scripts/python/plot.js";

const listener = { onProgress() {}, onStart() {}, onOutput() {} };

function createClient() {
  const workers = [];
  const client = new PythonClient(() => {
    const worker = {
      requests: [],
      isTerminated: false,
      postMessage: (request) => worker.requests.push(request),
      terminate: () => (worker.isTerminated = true),
      emit: (data) => worker.onmessage({ data }),
    };
    workers.push(worker);
    return worker;
  });
  return { client, workers };
}

test("a run that supersedes another during the download keeps the worker", async () => {
  const { client, workers } = createClient();
  const runs = ["first", "second"].map((request) => client.runRequest(request, listener));
  workers[0].emit({ type: "ready" });
  workers[0].emit({ type: "result", result: 7 });
  assert.deepEqual(await Promise.all(runs), [null, 7]);
  assert.deepEqual(workers.map((worker) => worker.requests), [["second"]]);
});

test("a late result of a terminated worker is ignored", async () => {
  const { client, workers } = createClient();
  client.runRequest("first", listener);
  workers[0].emit({ type: "ready" });
  const run = client.runRequest("second", listener);
  workers[0].emit({ type: "result", result: "stale" });
  workers[1].emit({ type: "ready" });
  workers[1].emit({ type: "result", result: "fresh" });
  assert.equal(await run, "fresh");
  assert.ok(workers[0].isTerminated);
});

test("a failed start rejects the run, and the next run starts a new worker", async () => {
  const { client, workers } = createClient();
  const run = client.runRequest("first", listener);
  workers[0].emit({ type: "failure", message: "HTTP 404" });
  await assert.rejects(run, LoadError);
  client.runRequest("second", listener);
  assert.equal(workers.length, 2);
});

test("ticks are round numbers", () => {
  assert.deepEqual(computeTicks([0.1, null, 0.58]), [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]);
});

for (const values of [[], [null], [0], [5, 5], [1, 1 + 2e-16], [-1e300, 1e300], [1e-200, 2e-200]]) {
  test(`ticks cover [${values}]`, () => {
    const ticks = computeTicks(values);
    assert.ok(ticks.length >= 2 && ticks.length <= 7 && ticks.every(Number.isFinite));
    assert.ok(values.every((value) => value === null || (ticks[0] <= value && value <= ticks.at(-1))));
  });
}

for (const [type, message, expected] of [
  ["SyntaxError", "invalid character '“' (U+201C)", /English keyboard/],
  ["NameError", "name 'z' is not defined", /x, y$/],
  ["TypeError", "unsupported operand type(s) for *: 'float' and 'ellipsis'", /Replace each/],
  ["TypeError", "unsupported operand type(s) for -: 'list' and 'list'", /np\.array/],
  ["TypeError", "'tuple' object is not callable", /not a function/],
  ["TypeError", "unsupported operand type(s) for ^: 'float' and 'int'", /power/],
]) {
  test(`${type}: ${message} gets its hint`, () => {
    assert.match(getErrorHint({ type, message, lines: [] }, ["x", "y"]), expected);
  });
}
