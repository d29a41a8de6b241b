// @ts-check
// The units and counters that may follow a typed number.

/**
 * @typedef {object} Unit
 * @property {string} dimension "ratio" for a unit that only scales the number.
 * @property {number} scale The size of the unit within its dimension.
 */

/** @type {[spellings: string, dimension: string, scale: number][]} */
const UNIT_TABLE = [
  ["% %p 퍼센트 퍼센트포인트 프로", "ratio", 0.01],
  ["천", "ratio", 1e3],
  ["만", "ratio", 1e4],
  ["백만", "ratio", 1e6],
  ["억", "ratio", 1e8],
  ["비트 bit bits", "information", 1],
  ["내트 나트 nat nats", "information", Math.LOG2E],
  ["바이트 byte bytes", "information", 8],
  ["도 ° deg", "angle", 1],
  ["라디안 rad", "angle", 180 / Math.PI],
  ["mm", "length", 0.001],
  ["cm", "length", 0.01],
  ["m 미터", "length", 1],
  ["km", "length", 1000],
  ["g 그램", "mass", 1],
  ["kg", "mass", 1000],
  ["밀리초 ms", "time", 0.001],
  ["초", "time", 1],
  ["분", "time", 60],
  ["시간", "time", 3600],
  ["일", "time", 86400],
];

/** @type {Map<string, Unit>} */
export const UNITS = new Map(
  UNIT_TABLE.flatMap(([spellings, dimension, scale]) =>
    spellings.split(" ").map((spelling) => [spelling, { dimension, scale }]),
  ),
);

// An allowlist, because other words change the meaning: 3 이상, 3제곱, 2x.
export const COUNTERS = `개 개국 가지 나라 번 번째 째 회 명 사람 배 장 쌍 점 차 차원 등 위 원 달러 년 세 살
  채 종 종류 자리 자루 봉지 건 병 층 겹 묶음 조각 칸 행 열 항 곳 곡 편 통 권 대 마리 송이 판 문제 문항 글자 단어 걸음 단계 스텝 바퀴 픽셀 샘플 에포크 에폭
  epoch epochs`.split(/\s+/);
