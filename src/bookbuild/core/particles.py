"""Korean particles, whose form depends on the last sound of the preceding number."""

import re
import unicodedata

_DIGIT_NAMES = "영일이삼사오육칠팔구"
_NO_FINAL, _RIEUL_FINAL = 0, 8  # indices of a Hangul syllable's final consonant

# (after a consonant, after a vowel, pattern of the rest of the word). The rest is listed so that
# a counter such as 가지 is not read as a particle.
_ADDED_PARTICLE = "(?:는|도|만|의|서|서는|써|부터|부터의)?"
_PARTICLES = (
    ("은", "는", ""),
    ("이", "가", ""),
    ("을", "를", ""),
    ("과", "와", _ADDED_PARTICLE),
    ("으로", "로", _ADDED_PARTICLE),
)
# (full, contracted). The full copula is correct after any sound, the contracted after a vowel.
_COPULAS = (
    ("이", "", "(?:다|고|며|면|면서|므로|지만|니|니까|나|든|란|랑|라|라고|라는|라면|라서|라도)"),
    ("이었", "였", "[가-힣]+"),
    ("이어", "여", "(?:서|야|도)"),
)


def correct_particle(number_text: str, following_text: str) -> str:
    """Return `following_text` with its leading particle in the form that `number_text` takes.

    `number_text` is a number, a vector or a LaTeX matrix, or a Korean word. Closing `$`, `*` and
    backticks may precede the particle.
    """
    final = _get_final_consonant(number_text)
    if final is None:
        return following_text
    word = following_text.lstrip("$*`")
    markup = following_text.removesuffix(word)
    for after_consonant, after_vowel, rest in _PARTICLES:
        if match := re.match(f"(?:{after_consonant}|{after_vowel})(?={rest}(?![가-힣]))", word):
            is_open = final == _NO_FINAL or (final == _RIEUL_FINAL and after_vowel == "로")
            return markup + (after_vowel if is_open else after_consonant) + word[match.end() :]
    for full, contracted, rest in _COPULAS:
        if final != _NO_FINAL and re.match(f"{contracted}{rest}(?![가-힣])", word):
            return markup + full + word.removeprefix(contracted)
    return following_text


def _get_final_consonant(number_text: str) -> int | None:
    syllable = _get_last_syllable(number_text)
    return None if syllable is None else (ord(syllable) - ord("가")) % 28


def _get_last_syllable(number_text: str) -> str | None:
    """Return the last syllable of `number_text` as it is read aloud, or None if it is unknown."""
    text = re.sub(r"\\end\{\w+\}|\\right|\{,\}|\\,|(?<=\d),(?=\d{3})", "", number_text)
    text = unicodedata.normalize("NFC", text).rstrip(" \n$*`)]")
    if text.endswith(("%", "∞", r"\infty", "inf")):
        return "트" if text.endswith("%") else "대"  # 퍼센트, 무한대
    if re.search(r"(?:\^\{?[-−+]?\d+\}?|[⁰¹²³⁴-⁹])$", text):
        return "곱"  # 제곱
    # A fraction is read denominator first.
    text = re.sub(r"(?<=\d)/\d+$|(?<=\})\{[\d.]+\}$|(?<=frac\d)\d$", "", text).rstrip("}")
    if match := re.search(r"(\.?)(\d+)$", text):
        point, digits = match.groups()
        zero_count = len(digits) - len(digits.rstrip("0"))
        if not point and int(digits) and 12 <= zero_count < 16:
            return "조"
        return _DIGIT_NAMES[int(digits[-1])]  # 십, 백, 천, 만 and 억 take the same particles as 영
    return text[-1] if re.search("[가-힣]$", text) else None
