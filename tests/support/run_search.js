// Usage: node run_search.js INDEX < queries.json. Prints each query's first results as JSON.
import { readFileSync } from "node:fs";

import { SearchEngine } from "../../src/bookbuild/html/scripts/search/search-engine.js";

const engine = new SearchEngine(JSON.parse(readFileSync(process.argv[2], "utf8")));
const responses = JSON.parse(readFileSync(0, "utf8")).map((query) => {
  const { results, corrections } = engine.search(query, 3);
  return {
    corrections,
    results: results.map(({ page, hits }) => ({ docname: page.docname, title: page.title, hits })),
  };
});
console.log(JSON.stringify(responses));
