// @ts-check
// Queries that cite a number: 9.2.4절, 연습문제 9.1.3, 그림 5.3.2, 식 (9.2.1), 제9장.

import { getStems, isStopWord, normalizeName } from "./words.js";

/** @import { Page, Target } from "./types.js" */

const CITATION_WORD = /^(?:번|연습|풀이|정?답|해설|힌트)/;

/**
 * Return whether `word` is the name of the target's kind, or the start or end of that name.
 * @param {string} word
 * @param {Target} target
 */
function isKindName(word, { kind, name, number }) {
  const names = [kind, normalizeName(name.replace(number, "")), ...(kind === "section" ? ["장", "절", "단원", "챕터", "chapter"] : [])];
  return getStems(word.toLowerCase()).some((stem) =>
    names.some((each) => each === stem || (stem.length > 1 && (each.startsWith(stem) || each.endsWith(stem)))),
  );
}

/**
 * Return the targets that `words` cite, sections first, and the words left to search for in the text.
 * @param {Page[]} pages
 * @param {string[]} words
 */
export function findNumberedTargets(pages, words) {
  const phrase = words.join(" ").replace(/^제 ?(?=\d)/, "").replace(/(\d+) ?장 ?(\d+) ?절/, "$1.$2 절");
  const number = phrase.match(/\d+(?:\.\d+)*/)?.[0] ?? "";
  const otherWords = phrase.replace(number, " ").split(/[ .]+/).filter(Boolean);
  const candidates = pages
    .flatMap((page) => page.targets.filter((target) => target.number === number).map((target) => ({ page, target })))
    .sort((a, b) => Number(b.target.kind === "section") - Number(a.target.kind === "section"));
  const named = candidates.filter(({ target }) => otherWords.some((word) => isKindName(word, target)));
  // 정리 and 정의 are stop words, but beside a number they name a kind.
  const isBareNumber = otherWords.every((word) => word !== "정리" && word !== "정의" && isStopWord(word));
  if (!named.length) return { matches: isBareNumber ? candidates : [], remainingWords: words };
  const remainingWords = otherWords.filter((word) => !isKindName(word, named[0].target) && !isStopWord(word) && !CITATION_WORD.test(word));
  return { matches: named, remainingWords };
}
