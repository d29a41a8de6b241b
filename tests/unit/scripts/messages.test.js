import assert from "node:assert/strict";
import { test } from "node:test";

import { _ } from "../../../src/bookbuild/html/scripts/messages.js";

test("placeholders are filled once, with literal text", () => {
  assert.equal(_("{a} of {b}", { a: "{b} $&", b: 0 }), "{b} $& of 0");
});
