"""Private-use characters that carry "this text is asserted or given" through the parser.

Marked text is `_OPEN text [index] _CLOSE`. The index, one character, refers to `Page.assertions`;
given text has none. Markers do not nest.
"""

import re

_OPEN, _CLOSE = "\ue000", "\ue001"
_FIRST_INDEX = 0xF0000  # Supplementary Private Use Area-A
_INDEX = re.compile("[\U000f0000-\U000ffffd]")
_MARKER = re.compile(f"[{_OPEN}{_CLOSE}]|{_INDEX.pattern}")


def get_markers(assertion_index: int | None) -> tuple[str, str]:
    """Return the opening and closing marker of an assertion, or of given text for None."""
    index = "" if assertion_index is None else chr(_FIRST_INDEX + assertion_index)
    return _OPEN, index + _CLOSE


def add_markers(text: str, assertion_index: int | None) -> str:
    return text.join(get_markers(assertion_index))


def strip_markers(text: str) -> str:
    return _MARKER.sub("", text)


def get_assertion_indices(text: str) -> list[int]:
    """Return the indices into `Page.assertions` of the asserted numbers in `text`."""
    return [ord(character) - _FIRST_INDEX for character in _INDEX.findall(text)]
