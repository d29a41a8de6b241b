"""Finds the numbers that a reader sees and that are neither asserted, given nor structural."""

import re
from collections.abc import Iterable, Iterator

from bookbuild.core.number_literals import UNSIGNED_NUMBER
from bookbuild.parsing.source_map import Kind, SourceMap, Span

# The alternatives after the grammar cover non-ASCII digits and vulgar fractions.
_CANDIDATE = re.compile(rf"{UNSIGNED_NUMBER}|\d+|[¼¾⅐-⅞]", re.VERBOSE)
_SMALL_NUMBER = re.compile(r"[012](?:/[12])?|\\[dt]?frac(?:\{-?[12]\}\{[12]\}|12)|\\infty|∞|inf")
_YEAR = r"(?:1[5-9]|20)\d\d"
_NAME = r"(?<!\d)[A-Za-zΑ-ω_][A-Za-z0-9_]*+(?!\.\d)"
_PROSE_STRUCTURE = re.compile(
    rf"""https?://[!-~]+
    | v\d+(?:\.\d+)+ | [A-Z]{{2,}}-\d++(?![.,]\d) | {_NAME}  # v1.2, CIFAR-10, L2, float64
    | \^\d++(?!\.\d)  # an exponent
    | (?<![\d.,])(?:
        \d+(?:\.\d+){{2,}}  # a version
      | (?:{_YEAR}[-–~])?{_YEAR}년(?:\ \d\d?월(?:\ \d\d?일)?)? | {_YEAR}-\d\d-\d\d
      | (?:(?<=[A-Za-z.],\ )|(?<=[A-Za-z.」』]\()|(?<=[A-Za-z.]\ \()){_YEAR}(?=\))  # (Author, 2019)
      | (?<=제)\d+[장판] | \d+(?:\.\d+)?[절강]
      | (?:(?<=(?:그림|강의)\ )|(?<=표\ ))\d+[-.]\d+(?![.\d])
      | [012](?=만큼|조[각건합]) | 0(?=만)  # not the units 만 and 조
    )""",
    re.VERBOSE,
)
_LATEX_STRUCTURE = re.compile(
    r"""\\\\\[[^]]*\] | \\sqrt\[\d+\] | \\m?kern\s*-?[\d.]+[a-z]{2}
    | \\(?:[hv]space\*?|[hv]?phantom|tag\*?|label|(?:eq)?ref|(?:text)?color
      |begin\{align(?:ed)?at\*?\})
      \{[^{}]*\}
    | \\(?:text[a-z]*|mathrm|mathtt|operatorname)\{[A-Za-z][A-Za-z0-9]*\}
    | \#\d | command\*?\{?\\[A-Za-z]+\}?\[\d\]  # a macro's parameter, and their count
    """,
    re.VERBOSE,
)
_LATEX_TEXT = re.compile(r"(?<=\\text\{)[^{}]*")
_SCRIPT = re.compile(r"(?<!\\)[_^]\s*(?:\d|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})")
_BRACE_LABEL = re.compile(r"[_^]\s*\{\s*(?:=|\\approx)|.*\\text", re.DOTALL)


def find_unchecked_numbers(source: SourceMap, covered: Iterable[Span]) -> Iterator[tuple[int, str]]:
    """Yield the offset and text of each number outside `covered` that needs an annotation."""
    characters = list(source.text)
    for span in covered:
        characters[span.start : span.end] = " " * (span.end - span.start)
    page_text = "".join(characters)
    for kind in (Kind.PROSE, Kind.MATH):
        for span in source.iter_spans(kind):
            text = page_text[span.start : span.end]
            for start, number in find_numbers(text, is_math=kind == Kind.MATH):
                offset = span.start + start
                if not source.is_given(offset) and not _is_link_identifier(source, offset, number):
                    yield offset, number


def find_numbers(text: str, *, is_math: bool) -> Iterator[tuple[int, str]]:
    """Yield the index and text of each number in `text` that is not structural."""
    if not re.search(r"[\d¼¾⅐-⅞]", text):
        return
    scripts: list[range] = []
    if is_math:
        text = _LATEX_STRUCTURE.sub(_blank_match, text)
        text = _LATEX_TEXT.sub(lambda match: _PROSE_STRUCTURE.sub(_blank_match, match[0]), text)
        scripts = [range(*match.span()) for match in _SCRIPT.finditer(text)]
    else:
        text = _PROSE_STRUCTURE.sub(_blank_match, text)
    position = 0
    while match := _CANDIDATE.search(text, position):
        position = match.end()
        script = next((script for script in scripts if match.start() in script), None)
        if script and position > script.stop:  # x^2/3 is not the fraction 2/3
            position = script.stop
        elif (
            script
            and "." not in match[0]
            and not _BRACE_LABEL.match(text[script.start : script.stop])
        ):
            continue
        elif not _SMALL_NUMBER.fullmatch(match[0]):
            yield match.start(), match[0]


def _is_link_identifier(source: SourceMap, offset: int, number: str) -> bool:
    """Return whether `number` is in a link's label and, as a whole number, in its destination."""
    pattern = rf"(?<!\d)0*{re.escape(number)}(?!\d)"
    return any(
        label.start <= offset < label.end
        and source.text[label.start] != "!"
        and re.search(pattern, destination)
        for label, destination in source.links
    )


def _blank_match(match: re.Match[str]) -> str:
    return " " * len(match[0])
