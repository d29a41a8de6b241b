import assert from "node:assert/strict";
import { test } from "node:test";

import { convertToHangul, convertToKeystrokes } from "../../../src/bookbuild/html/scripts/search/hangul.js";
import { SearchEngine } from "../../../src/bookbuild/html/scripts/search/search-engine.js";
import { getEditDistance } from "../../../src/bookbuild/html/scripts/search/spelling.js";

function createPage(docname, number, passage, overrides = {}) {
  const passages = [{ anchor: "top", title: "", is_exercise: false, code: [], folds: {}, ...passage }];
  return { docname, number, title: docname, passages, targets: [], symbols: [], ...overrides };
}

function createTerm(name, english, docname) {
  return { name, english: [english], variants: [], definition: "", entry: ["glossary", name], locations: [[docname, "top"]] };
}

const engine = new SearchEngine({
  pages: [
    createPage("variance", "1.1", { prose: ["분산(variance)은 19.2, 9.25 또는 1.9.2다."] }),
    createPage("divergence", "1.2", { prose: ["발산(divergence)은 9.2에서 시작한다.", "부분 산출", "윷을 던진다. 윷을 줍는다."] }),
    createPage(
      "exercises",
      "1.3",
      { title: "주사위", is_exercise: true, prose: ["동전을 던진다.", "동전과 주사위는 대칭이다."], folds: { "prose:1": "fold-1" } },
      {
        targets: [
          { kind: "figure", number: "1.3.1", name: "그림 1.3.1", anchor: "figure", text: "" },
          { kind: "exercise", number: "1.3.1", name: "연습문제 1.3.1", anchor: "exercise", text: "" },
          { kind: "section", number: "1.3.1", name: "1.3.1절", anchor: "section", text: "" },
        ],
      },
    ),
    createPage("symbols", "", { prose: ["∂f/∂x"] }, { symbols: [{ formulas: ["∂f/∂x"], location: ["divergence", "top"] }] }),
  ],
  terms: [createTerm("분산", "variance", "variance"), createTerm("발산", "divergence", "divergence")],
  functions: [],
});

const findDocnames = (query) => engine.search(query, 6).results.map(({ page }) => page.docname);
const findAnchors = (query) => engine.search(query, 6).results.flatMap(({ hits }) => hits.map(({ anchor }) => anchor));

test("every syllable survives conversion to keystrokes and back", () => {
  const syllables = Array.from({ length: 11172 }, (_value, offset) => String.fromCharCode(0xac00 + offset)).join("");
  assert.equal(convertToHangul(convertToKeystrokes(syllables)), syllables);
  assert.equal(convertToKeystrokes("고윳값 ㅄㅢ"), "rhdbtrkqt qtml");
  assert.equal(convertToHangul("entropy"), undefined);
});

test("edit distance counts a transposition once and stops at the limit", () => {
  assert.equal(getEditDistance("gradinet", "gradient", 2), 1);
  assert.equal(getEditDistance("gradiant", "radient", 2), 2);
  assert.equal(getEditDistance("gradiant", "radient", 1), Infinity);
});

for (const query of ["분삼", "qnstks", "QNSTKS", "varience", "ㅍㅁ갸뭋ㄷ", "분사ㄴ"]) {
  test(`${query} is corrected and reported`, () => {
    assert.deepEqual(findDocnames(query), ["variance"]);
    assert.match(engine.search(query, 6).corrections.join(), /^(분산|variance)$/);
  });
}

test("stop words and particles are dropped without a correction", () => {
  const { corrections, ignoredWords, term } = engine.search("분산이 뭔지 쉽게 알려줘", 6);
  assert.deepEqual([corrections, ignoredWords, term.name], [[], [], "분산"]);
});

test("a word that the book lacks is reported as ignored", () => {
  assert.deepEqual(engine.search("분산 냉장고", 6).ignoredWords, ["냉장고"]);
  assert.deepEqual(findDocnames("분산 냉장고"), ["variance"]);
  assert.deepEqual(findDocnames("동전 냉장고"), []);
});

test("ambiguous initial consonants find each term", () => {
  for (const query of ["ㅂㅅ", "ㅄ"]) assert.deepEqual(findDocnames(query).sort(), ["divergence", "variance"]);
});

test("9.2 matches neither 19.2, 9.25 nor 1.9.2", () => {
  assert.deepEqual(findDocnames("9.2"), ["divergence"]);
  assert.deepEqual(findDocnames("92"), []);
});

test("a number finds the kind that the query names, or every kind", () => {
  assert.deepEqual(findAnchors("1.3.1"), ["section", "figure", "exercise"]);
  assert.deepEqual(findAnchors("1.3.1절을"), ["section"]);
  assert.deepEqual(findAnchors("그림1.3.1"), ["figure"]);
  assert.deepEqual(findAnchors("문제 1.3.1번 풀이"), ["exercise"]);
  assert.deepEqual(findAnchors("fig. 1.3.1"), ["figure"]);
  assert.deepEqual(findAnchors("그림 1.3.9"), []);
  assert.deepEqual(findDocnames("1.3.1절 분산"), ["exercises", "variance"]);
});

test("a symbol finds its teaching section before the symbol table", () => {
  for (const query of ["∂", "∂f/∂x", "∂g/∂t", "∂가 뭐야"]) assert.deepEqual(findDocnames(query), ["divergence", "symbols"]);
});

test("a hit links to a fold only if the match is nowhere else in its passage", () => {
  assert.deepEqual(findAnchors("대칭"), ["fold-1"]);
  assert.deepEqual(findAnchors("동전"), ["top"]);
  assert.deepEqual(findAnchors("주사위"), ["top"]);
});

test("queries without words find nothing", () => {
  for (const query of ["", " ", "$&", "([*\\", "😀", "ㄱ", "ㅠㅠ", "\ud800"]) assert.deepEqual(findDocnames(query), []);
});
