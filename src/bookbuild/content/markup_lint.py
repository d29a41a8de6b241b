"""Rejects Markdown delimiters that remain in the parsed page, and pages without one title."""

import re
from pathlib import Path

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.application import Sphinx
from sphinx.util import logging

logger = logging.getLogger(__name__)

_VERBATIM = (nodes.literal, nodes.FixedTextElement, nodes.math, nodes.raw, nodes.system_message)
_ADVICE = {
    r"\*\*": "bold did not close; keep brackets and % outside it: **term**(gloss)",
    r"(?<![\w*])\*[^\s*][^*\n]*[^\s\w*]\*(?=\w)": "emphasis did not close; end it with a letter",
    r"(?<!\w)__?[^\W_][^_\n]*_+(?=[가-힣])": "_ cannot close inside a word; use * or **",
    "`": "a code span or a role did not close",
    ":::": "a directive did not close; an outer one needs more colons than an inner one",
}
_MARKUP = re.compile("|".join(f"({pattern})" for pattern in _ADVICE))


def _is_prose(node: nodes.Node) -> bool:
    while node.parent is not None:
        node = node.parent
        if isinstance(node, _VERBATIM):
            return False
    return True


def _find_location(node: nodes.Node, delimiter: str) -> str | None:
    """Return the location of `delimiter`, or None if the source escapes it.

    docutils records only the first line of a paragraph, and no line for a table cell.
    """
    source, start = get_source_line(node)
    start = start or 1
    if source and Path(source).is_file():
        lines = Path(source).read_text(encoding="utf-8-sig").split("\n")
        for number, line in enumerate(lines[start - 1 :], start):
            if delimiter in line.replace("\\", ""):
                return None if f"\\{delimiter[0]}" in line else f"{source}:{number}"
    return f"{source}:{start}"


def _check_delimiters(app: Sphinx, doctree: nodes.document) -> None:
    for text in doctree.findall(nodes.Text):
        match = _MARKUP.search(text)
        if match and _is_prose(text) and (location := _find_location(text.parent, match[0])):
            advice = next(a for a, hit in zip(_ADVICE.values(), match.groups(), strict=True) if hit)
            excerpt = text[max(0, match.start() - 20) : match.end() + 20]
            message = f"{match[0]} is shown literally in '{excerpt}': {advice}"
            logger.warning(message, type="bookbuild", subtype="markup", location=location)


def _check_title(app: Sphinx, doctree: nodes.document) -> None:
    """The menu would show <no title>, or a second title would take the next page's number."""
    sections = [node for node in doctree.children if isinstance(node, nodes.section)]
    if len(sections) != 1:
        location = sections[1] if sections else (app.env.docname, 1)
        message = "a page needs one `# title`; its sections start with ##"
        logger.warning(message, type="bookbuild", subtype="title", location=location)


def register(app: Sphinx) -> None:
    app.connect("doctree-read", _check_delimiters)
    app.connect("doctree-read", _check_title)
