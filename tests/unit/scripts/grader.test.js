import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

import { gradeAnswer, gradeField } from "../../../src/bookbuild/html/scripts/grader.js";
import { parseQuantity } from "../../../src/bookbuild/html/scripts/quantity.js";

// Each box lists its inputs by expected verdict, or by "verdict/reason".
const BOXES = {
  "exactly 0.1": {
    target: [0.1, 0],
    correct: ["0.1", ".1", "1/10", "10%", "1e-1", "0.100", "p = 0.1", "10분의 1", "1 - 0.9", "10^-1"],
    incorrect: ["1/9", "0.05", "0.14", "0.1001", "0.1%", "10", "0", "-0.1"],
  },
  "exactly 0.8": {
    target: [0.8, 0],
    correct: ["0.8", "4/5", "⅘", "80 %", "０．８", " 8 / 10 ", "+0.80", "0.8이다.", "4÷5"],
    incorrect: ["5/6", "3/4", "1", "0.83", "0.79"],
  },
  "exactly 43/96": {
    target: [43 / 96, 0],
    correct: ["43/96", "86/192", String.raw`\frac{43}{96}`, "1 - 53/96"],
    "imprecise/digits": ["0.448", "0.45", "0.44792", "44.8%"],
    incorrect: ["44/96", "0.4481", "0.4"],
  },
  "exactly 0": {
    target: [0, 0],
    correct: ["0", "-0", "0.0", "0/3", "0.1 + 0.2 - 0.3", "ln 1"],
    incorrect: ["0.1", "1e-20", "1"],
  },
  "exactly 9": {
    target: [9, 0],
    correct: [
      ...["k=9", "9채", "k = 9개", "θ₁ = 9", "P(X=1) = 9", "∂f/∂y=9", "답: 9", "= 9", "9.", "9번째"],
      ...["3²", "3^2", "3**2", "√81", "루트 81", "sqrt(81)", "3√9", "(1+2)(5-2)", "18-3^2"],
      ...["log2(512)", "log₂512", "log_2 512", "log_{2}(512)", "log2 512", "log10(1e9)"],
      ...["log 512 / log 2", "exp(2 ln 3)", "e^(ln 9)", "np.sqrt(81)", "9π/pi"],
    ],
    incorrect: ["-3^2", "9.4", "8", "9만", "9%", "3^2^2"],
    "invalid/syntax": ["k>=9", "k != 9", "k+1=9", "2k=9", "k=8, k=9", "9 이상", "9x", "9제곱", "9!"],
  },
  "exactly -2": {
    target: [-2, 0],
    correct: ["-2", "−2", "- 2", "–2.0", "-4/2", "4/-2", "(-2)"],
    incorrect: ["2", "-2.3"],
  },
  "exactly 30,730": {
    target: [30730, 0],
    correct: ["30,730", "30730개", "3만 730", "3만730개", "3.073만", "3만 7백 3십", "3.073×10⁴"],
    incorrect: ["3만", "30.730", "30731"],
    "invalid/syntax": ["30,73", "3만만", "3만-730", "30 730"],
  },
  "0.099 in percent": {
    target: [0.099099, 0.0005],
    unit: "%",
    correct: ["0.099%", "0.099", "0.0991 %", "f = 0.099퍼센트"],
    incorrect: ["9.9%", "9.9", "0.00099%"],
    "imprecise/unit": ["0.00099"],
    "imprecise/digits": ["0.1%"],
  },
  "202.7 rounded to 203": {
    target: [202.7, 0.5],
    correct: ["203", "202.7", "약 203배", "202.2", "203.2", "2027/10"],
    "imprecise/digits": ["202", "203.4"],
    incorrect: ["204", "201", "405/2 + 1"],
  },
  "0.6038 rounded to 0.604": {
    target: [0.60377, 0.0005],
    correct: ["약 0.604", "≈0.604", "~0.604", "0.604 정도", "60.4%", "32/53"],
    "imprecise/digits": ["0.6", "0.60", "0.603"],
    incorrect: ["3/5", "0.600", "0.605", "0.604%"],
  },
  "0.125 rounded to two decimals": {
    target: [0.125, 0.005],
    correct: ["0.12", "0.13", "1/8"],
    incorrect: ["0.11", "0.14"],
  },
  "ln 2 rounded to 0.693": {
    target: [Math.LN2, 0.0005],
    correct: ["ln 2", "ln2", "LN(2)", "log 2", "log2", "-ln(1/2)", "ln 4/2", "ln 2^2 / 2"],
    incorrect: ["log10(2)", "log2(2)", "ln(2)^2"],
  },
  "5.6e-10": {
    target: [5.62e-10, 5e-12],
    correct: ["5.6e-10", "5.61E-10", "5.6 x 10^-10", "5.6*10**(-10)", "5.6×10⁻¹⁰"],
    "imprecise/digits": ["6e-10"],
    incorrect: ["5.6", "5.6e-9", "0"],
  },
  "6 bits": {
    target: [6, 0],
    unit: "비트",
    correct: ["6", "6비트", "6 bits", "log2(64) 비트"],
    incorrect: ["6내트", "6 nats", "6°", "6바이트", "ln 64"],
    "imprecise/unit": ["ln 64 내트"],
    "invalid/base": ["log 64"],
  },
  "60 degrees": {
    target: [60, 0],
    unit: "도",
    correct: ["60°", "60도", "60º", "θ = 60 deg", "60도 정도", "60"],
    incorrect: ["60 rad", "60라디안"],
    "imprecise/unit": ["π/3 rad"],
  },
  "3.2 myriads": {
    target: [3.2, 0],
    unit: "만",
    correct: ["3.2", "3.2만", "3.2만 달러", "3만 2천 달러"],
    incorrect: ["3.2천", "32000만"],
    "imprecise/unit": ["32,000달러"],
  },
  infinity: {
    target: ["Infinity", 0],
    correct: ["∞", "inf", "무한대", "+∞"],
    incorrect: ["-∞", "1e308"],
    "invalid/syntax": ["1/0", "1e999"],
  },
  "exactly 0.5": {
    target: [0.5, 0],
    "invalid/empty": ["", "  "],
    "invalid/parentheses": ["1/2π", "1/2 ln 2", "√2π", "1 - 50%"],
    "invalid/syntax": [
      ...["모름", "0,5", "0,500", "1 2", "1 1/2", "1½", ".", "3/", "(1/2", "1/2)", "0.5.5", "1/(1/0)"],
      ...["√-1", "ln 0", "log_1 2", "9^9^9^9", "<b>0.5</b>", "alert(1)", "constructor", "0.5 또는 1"],
      `0.5${"0".repeat(100)}`,
      "(".repeat(1e6),
    ],
  },
};

for (const [name, { target, unit, ...inputsByGrade }] of Object.entries(BOXES)) {
  describe(name, () => {
    for (const [expected, inputs] of Object.entries(inputsByGrade)) {
      for (const input of inputs) {
        test(`${JSON.stringify(input.slice(0, 30))} is ${expected}`, () => {
          const { verdict, reason } = gradeField(input, target, unit);
          assert.equal(reason ? `${verdict}/${reason}` : verdict, expected);
        });
      }
    }
  });
}

describe("an answer of several fields", () => {
  const toExactTargets = (...values) => values.map((value) => [value, 0]);
  const key = { targets: toExactTargets(1, 0.25), mistakes: [toExactTargets(-1, -0.25)] };

  for (const [inputs, verdict, mistakeIndex] of [
    [["1", "1/4"], "correct"],
    [["1/4", "1"], "incorrect"],
    [["-1", "1/4"], "incorrect"],
    [["-1", "-1/4"], "incorrect", 0],
    [["2", ""], "invalid"],
    [["1"], "invalid"],
  ]) {
    test(`(${inputs}) is ${verdict}`, () => {
      const grade = gradeAnswer(inputs, key);
      assert.deepEqual([grade.verdict, grade.mistakeIndex], [verdict, mistakeIndex]);
    });
  }
});

test("a known mistake takes precedence over a close value", () => {
  const key = { targets: [[0.96, 0.005]], mistakes: [[[1, 0.005]]] };
  assert.equal(gradeAnswer(["1"], key).mistakeIndex, 0);
});

describe("the number grammar that the build shares", () => {
  const path = new URL("../../support/number_vectors.json", import.meta.url);
  const { valid, invalid } = JSON.parse(readFileSync(path, "utf8"));

  for (const { text, value, unit } of valid) {
    test(`${text} is ${value}`, () => {
      assert.equal(gradeField(text, [value, 0]).verdict, "correct");
      const { step } = parseQuantity(text);
      if (!/[만억]/.test(text)) assert.ok(Math.abs((step ?? 0) - unit) <= 1e-12 * unit);
    });
  }
  // A reader, unlike an author, may write "1.", as NumPy prints it, and "1e" for 1 × e.
  for (const text of invalid.filter((candidate) => !["1.", "1e"].includes(candidate))) {
    test(`${JSON.stringify(text)} is invalid`, () => {
      assert.equal(gradeField(text, [1, 0]).verdict, "invalid");
    });
  }
});
