// @ts-check
// Hangul as keystrokes on the standard two-set (두벌식) keyboard.

// In Unicode's order of the jamo in a syllable.
const INITIAL_KEYS = "r R s e E f a q Q t T d w W c z x v g".split(" ");
const VOWEL_KEYS = "k o i O j p u P h hk ho hl y n nj np nl b m ml l".split(" ");
const FINAL_KEYS = " r R rt s sw sg e f fr fa fq ft fx fv fg a q qt t T d w c z x v g".split(" ");
// From ㄱ (U+3131) to ㅣ (U+3163).
const JAMO_KEYS = [..."r R rt s sw sg e E f fr fa fq ft fx fv fg a q Q qt t T d w W c z x v g".split(" "), ...VOWEL_KEYS];

/** @param {string[]} keys */
const joinAlternatives = (keys) => keys.toSorted((a, b) => b.length - a.length).join("|");
const VOWEL = joinAlternatives(VOWEL_KEYS);
const SYLLABLE = new RegExp(`(${INITIAL_KEYS.join("|")})(${VOWEL})(${joinAlternatives(FINAL_KEYS)})(?!${VOWEL})`, "g");

/** @param {string} syllable */
function splitSyllable(syllable) {
  const offset = syllable.charCodeAt(0) - 0xac00;
  return [INITIAL_KEYS[Math.floor(offset / 588)], VOWEL_KEYS[Math.floor(offset / 28) % 21], FINAL_KEYS[offset % 28]];
}

/**
 * Return the keys that type `text`: 분산 gives qnstks. Other characters are unchanged.
 * @param {string} text
 */
export function convertToKeystrokes(text) {
  return text.replace(/[가-힣ㄱ-ㅣ]/g, (letter) => JAMO_KEYS[letter.charCodeAt(0) - 0x3131] ?? splitSyllable(letter).join(""));
}

/**
 * Return the syllables that `keystrokes` type, or undefined if a key is left over.
 * @param {string} keystrokes
 */
export function convertToHangul(keystrokes) {
  const text = keystrokes
    .replace(/[^QWERTOP]/g, (key) => key.toLowerCase()) // Shift changes only these seven keys
    .replace(SYLLABLE, (_match, initial, vowel, final) => {
      const offset = INITIAL_KEYS.indexOf(initial) * 588 + VOWEL_KEYS.indexOf(vowel) * 28 + FINAL_KEYS.indexOf(final);
      return String.fromCharCode(0xac00 + offset);
    });
  return /[a-z]/i.test(text) ? undefined : text;
}

/**
 * Return the keystrokes of each syllable's initial consonant: 분산 gives qt, as ㅂㅅ and ㅄ do.
 * @param {string} text
 */
export function getInitialKeystrokes(text) {
  return convertToKeystrokes(text.replace(/[가-힣]/g, (syllable) => splitSyllable(syllable)[0]));
}
