// Runs the requests on standard input in one interpreter, which a built site provides.
// Usage: node run_in_pyodide.js SITE/_static/python

import { readFile } from "node:fs/promises";
import path from "node:path";
import { json } from "node:stream/consumers";

import { startInterpreter } from "../../src/bookbuild/html/scripts/python/interpreter.js";

// Node.js would print Pyodide's whole minified source line before the message.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const resolvePath = (name) => path.resolve(process.argv[2], name);
const manifest = JSON.parse(await readFile(resolvePath("manifest.json"), "utf8"));
const archives = manifest.archives.map(async (name) => new Uint8Array(await readFile(resolvePath(name))).buffer);
const runRequest = await startInterpreter(`${resolvePath(manifest.directory)}/`, archives);
const results = (await json(process.stdin)).map((request) => {
  let output = "";
  const result = runRequest(request, (text) => void (output += text));
  return { ...result, output };
});
console.log(JSON.stringify(results));
