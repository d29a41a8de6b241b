// Reads a JSON list of [inputs, key] from stdin, and writes the list of their grades to stdout.

import { json } from "node:stream/consumers";

import { gradeAnswer } from "../../src/bookbuild/html/scripts/grader.js";

const cases = await json(process.stdin);
console.log(JSON.stringify(cases.map(([inputs, key]) => gradeAnswer(inputs, key))));
