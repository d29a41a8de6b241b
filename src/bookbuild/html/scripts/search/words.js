// @ts-check
// Korean and English word rules: normalization, stemming and stop words.

const PARTICLE =
  "이?라는|이?라고|이?란|이?랑|이?나|이?며|이?면|이?다|인가요?|인지|인데|입니다|이야|이에요|예요|으?로[서써]?|에서|에게|" +
  "부터|까지|보다|처럼|마다|하고|[은는이가을를의에와과도만들좀]";
const VERB = "[하되](?:다|는|기|면|고|여|지|나요?|는지|는가|는데|려면|는법)|[한된]다|[합됩]니다|[해돼](?:요|서|야|줘)?|[한할함된될됨]";
const SUFFIX = new RegExp(`^(?:${VERB})?(?:${PARTICLE}){0,3}$`);
const CONJUGATION = /(?<=[가-힣]{2})(?:나요|[어아]요|는데|려면|[요면고지기다])$/;
const STOP_WORDS = new Set(
  `뜻 정의 의미 개념 설명 공식 방법 법 이유 차이 차이점 관계 비교 대해 대해서 대한 관련 예 예시 예제 요약 정리 원리 이해 질문 사용
  왜 어떻게 어떤 어떨 언제 어디 어디서 얼마 얼마나 무엇 무슨 뭐 뭘 뭔 뭐야 뭐임 뭐지 뭐예요 뭐에요 뭔가 뭔가요 뭔지 뭔데 몇
  쉽게 쉬운 간단히 간단 자세히 너무 아주 정말 진짜 도대체 대체 그냥 제발 혹시 다시 자꾸 계속 잘 안 못 더 꼭 좀 때 것 거 건 게 수 그 및
  그리고 알고 궁금 필요 중요 다른 달라 달라요 다른가요 구하는 구해 구해요 구하기 구하나요 구하는법 쓰는 써 써요 쓰나요 있는 있어 있어요 있나요
  what why how when where which is are do does can the a an of to in for and or vs i me you it about between
  explain tell please mean means meaning definition difference work works use`.split(/\s+/),
);
const REQUEST = /(?:줘|줘요|주세요|줄래|싶어요?|싶다|모르겠[가-힣]*|헷갈[가-힣]*)$/;

/**
 * Return `text` composed, in lower case, and without spaces or punctuation.
 * @param {string} text
 */
export const normalizeName = (text) => text.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * Return the words of `text`. A mathematical operator is a word, and so is np.linalg.solve.
 * @param {string} text
 */
export function splitWords(text) {
  // NFKC would turn a lone jamo into a combining one, and ² or ½ is matched as its digits.
  const composed = text.replace(/[^ㄱ-ㅣ]+/g, (run) => run.normalize("NFKC")).replaceAll("∆", "Δ");
  return [...(composed.match(/[\p{L}\p{N}]+(?:[._][\p{L}\p{N}]+)*|(?![<=>|~+])[\p{Sm}‖]/gu) ?? [])];
}

/**
 * Return `word`, then each shorter stem that leaves only particles or an ending of 하다.
 * @param {string} word
 */
export function getStems(word) {
  const stems = [word];
  for (let length = word.length - 1; length >= Math.max(1, word.length - 8); length--) {
    if (SUFFIX.test(word.slice(length))) stems.push(word.slice(0, length));
  }
  return stems;
}

/** @param {string} word */
export const stripConjugation = (word) => word.replace(CONJUGATION, "");

/** @param {string} word */
export const isSingleSyllable = (word) => /^[가-힣]$/.test(word);

/** @param {string} word */
export const isNumber = (word) => /^\d+(?:\.\d+)*$/.test(word);

/** @param {string} word */
export const isSymbol = (word) => /^[\p{Sm}‖\p{Script=Greek}]$/u.test(word);

/** @param {string} word */
export function isStopWord(word) {
  return SUFFIX.test(word) || REQUEST.test(word) || getStems(word.toLowerCase()).some((stem) => STOP_WORDS.has(stem));
}
