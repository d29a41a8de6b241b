// @ts-check
// A recursive-descent parser for the arithmetic that a reader types. Nothing is run as code.

const DIGITS = String.raw`(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)(?:\.\d*)?|\.\d+`;
const LITERAL = new RegExp(
  String.raw`^([-+]?) ?(${DIGITS})(?:e([-+]?\d+)| ?\* ?10\^(?:([-+]?\d+)|\(([-+]?\d+)\)))?$`,
);
const TOKEN = new RegExp(
  String.raw`\d+⁄\d+|(?:${DIGITS})(?:e[-+]?\d+)?|log(?:2|10)(?= ?[(√]| [\d.])|log_|log|ln|exp|\S`,
  "g",
);
const CONSTANTS = new Map([
  ["π", Math.PI],
  ["e", Math.E],
]);
const FUNCTIONS = new Map([
  ["√", Math.sqrt],
  ["exp", Math.exp],
  ["ln", Math.log],
  ["log2", Math.log2],
  ["log10", Math.log10],
]);
const SUPERSCRIPTS = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;

/** @type {[RegExp, string][]} */
const SPELLINGS = [
  [/\s+/g, " "],
  [/[−–—‐‒]/g, "-"],
  [/\{,\}|\\,(?=\d)/g, ","],
  [/\\[dt]?frac(\d)(\d)/g, "($1/$2)"],
  [/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, "(($1)/($2))"],
  [/\\(?:times|cdot)|[×·⋅∙]|(?<=\d ?)x(?= ?10\^)/g, "*"],
  [/\\,|\\(?=[a-z%])|\$|\b(?:np|math)\./g, ""],
  [/\*\*/g, "^"],
  [/÷/g, "/"],
  [/[{[]/g, "("],
  [/[}\]]/g, ")"],
  [/sqrt|루트/g, "√"],
  [/pi|파이/g, "π"],
  [/inf(?:inity|ty)?|무한대?/g, "∞"],
  [/(\d+) ?분의 ?(\d+)/g, "($2/$1)"],
];

export class ParseError extends Error {
  /** @param {"syntax" | "parentheses"} reason */
  constructor(reason) {
    super(`the expression is invalid: ${reason}`);
    this.reason = reason;
  }
}

/**
 * Reduce the Unicode, LaTeX, Python and Korean spellings of each symbol to one.
 * @param {string} text
 */
export function normalizeText(text) {
  // NFKC alone would turn 2³ into 23, log₂8 into log28 and 1½ into 11⁄2.
  const separated = text
    .replace(SUPERSCRIPTS, "^($&)")
    .replace(/[₀-₉]+/g, "_($&)")
    .replace(/[¼-¾⅐-⅞]/g, " $& ")
    .replace(/(?<=\d)[\u2009\u202f](?=\d)/g, ",")
    .replace(/[º˚]/g, "°");
  return SPELLINGS.reduce(
    (result, [pattern, replacement]) => result.replace(pattern, replacement),
    separated.normalize("NFKC").toLowerCase(),
  ).trim();
}

/**
 * @param {string} text Normalized text.
 * @returns {{value: number, step: number} | null} `step` is the value of the last digit. Null
 *   unless the text is one decimal, with or without an exponent.
 */
export function parseDecimal(text) {
  const match = LITERAL.exec(text);
  if (!match) return null;
  const [, sign, digits, ...exponents] = match;
  const exponent = Number(exponents.find(Boolean) ?? 0);
  const value = Number(`${sign}${digits.replaceAll(",", "")}e${exponent}`);
  const decimalCount = digits.split(".")[1]?.length ?? 0;
  return Number.isFinite(value) ? { value, step: Number(`1e${exponent - decimalCount}`) } : null;
}

/**
 * @param {string} text Normalized text, whose length the caller bounds.
 * @param {number} logBase The base of a `log` that states none.
 * @returns {number}
 * @throws {ParseError}
 */
export function evaluateExpression(text, logBase) {
  if (/^[-+]? ?∞$/.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  const tokens = text.match(TOKEN) ?? [];
  let index = 0;

  /** @param {string} token */
  function consumeToken(token) {
    const isNext = tokens[index] === token;
    if (isNext) index += 1;
    return isNext;
  }

  /** @param {number} value */
  function requireFinite(value) {
    if (!Number.isFinite(value)) throw new ParseError("syntax");
    return value;
  }

  /** @returns {number} */
  function parseSum() {
    let value = parseProduct();
    for (;;) {
      if (consumeToken("+")) value += parseProduct();
      else if (consumeToken("-")) value -= parseProduct();
      else return requireFinite(value);
    }
  }

  function parseProduct() {
    let value = parseSigned();
    let isAfterDivision = false;
    for (;;) {
      if (consumeToken("*")) {
        value *= parseSigned();
        isAfterDivision = false;
      } else if (consumeToken("/")) {
        value /= parseSigned();
        isAfterDivision = true;
      } else if (/^[(√πa-z]/.test(tokens[index] ?? "")) {
        const factor = parsePower();
        // 1/2π is written for both 1/(2π) and π/2.
        if (isAfterDivision) throw new ParseError("parentheses");
        value *= factor;
      } else return value;
    }
  }

  /** @returns {number} */
  function parseSigned() {
    if (consumeToken("-")) return -parsePower();
    consumeToken("+");
    return parsePower();
  }

  /** @returns {number} */
  function parsePower() {
    const base = parseAtom();
    return requireFinite(consumeToken("^") ? base ** parseSigned() : base);
  }

  /** ln(2)^2 is a square of a logarithm, and ln 2^2 a logarithm of a square. */
  function parseArgument() {
    if (tokens[index] === "(") return parseAtom();
    const value = parsePower();
    // √2π is written for both √(2π) and π√2.
    if (CONSTANTS.has(tokens[index])) throw new ParseError("parentheses");
    return value;
  }

  /** @returns {number} */
  function parseAtom() {
    const token = tokens[index++] ?? "";
    if (token === "(") {
      const value = parseSum();
      if (!consumeToken(")")) throw new ParseError("syntax");
      return value;
    }
    if (token === "log" || token === "log_") {
      const base = token === "log" ? logBase : parseAtom();
      return requireFinite(Math.log(parseArgument()) / requireFinite(Math.log(base)));
    }
    const apply = FUNCTIONS.get(token);
    if (apply) return requireFinite(apply(parseArgument()));
    const [numerator, denominator = "1"] = token.split("⁄");
    const number = (parseDecimal(numerator)?.value ?? NaN) / Number(denominator);
    return requireFinite(CONSTANTS.get(token) ?? number);
  }

  const value = parseSum();
  if (index < tokens.length) throw new ParseError("syntax");
  return value;
}
