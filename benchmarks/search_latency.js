// Usage: node benchmarks/search_latency.js [_build/html]. Prints the index's size and the time per query.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { SearchEngine } from "../src/bookbuild/html/scripts/search/search-engine.js";

const indexBytes = readFileSync(`${process.argv[2] ?? "_build/html"}/_search/index.json`);
const table = readFileSync(new URL("../tests/support/search-queries.tsv", import.meta.url), "utf8");
const queries = table.trim().split("\n").slice(1).map((row) => row.split("\t")[0]);
// Unknown words are the slowest, as each is compared with the book's vocabulary.
queries.push("티셔츠 냉장고 자전거 고양이 피아노 운동화 손수건 도서관", "refrigerator bicycle handkerchief");

/** Return the CPU time of `callback` in milliseconds, which other processes do not inflate. */
function measureCpuTime(callback) {
  const start = process.threadCpuUsage();
  callback();
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1000;
}

const loadEngine = () => new SearchEngine(JSON.parse(indexBytes.toString()));
// Each query gets a new engine, so every time includes parsing the index and starts with empty caches.
const timings = queries
  .map((query) => ({ query, milliseconds: measureCpuTime(() => loadEngine().search(query, 6)) }))
  .sort((a, b) => a.milliseconds - b.milliseconds);

console.log(`Index: ${Math.round(gzipSync(indexBytes).length / 1000)} kB gzipped`);
console.log(`Median of ${timings.length} queries: ${timings[timings.length >> 1].milliseconds.toFixed(0)} ms`);
for (const { query, milliseconds } of timings.slice(-3)) console.log(`${milliseconds.toFixed(0)} ms: ${query}`);
