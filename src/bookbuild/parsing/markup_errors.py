"""Finds Markdown that parses, but not as its author meant."""

import re
from collections.abc import Iterator

from bookbuild.parsing.source_map import Kind, SourceMap, Span

_DISPLAY_ADVICE = "put $$ on lines of its own, with a blank line above the first"
_BAR_ADVICE = r"in a formula write \mid, \lvert x \rvert or \lVert x \rVert; in prose, \|"
_MONEY_ADVICE = r"for money, write \$"
_RAW_LATEX = re.compile(r"\\(?:[A-Za-z]{2,}|\((?=.*?\\\))|\[(?=.*?\\\]))", re.DOTALL)
_DELIMITER_ROW = re.compile(r"(?m)^[ >]*(?=.*\|)\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *$")
_OPERATOR_ASTERISK = re.compile(r"(?<=[A-Za-z0-9)])\*\*?(?=[A-Za-z0-9])|(?<=[\d)])\*(?=\()")
_OPENING_TAG = re.compile(r"<([A-Za-z][\w-]*)")
_TAGS_WITHOUT_END = {
    *("area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track"),
    *("wbr", "dd", "dt", "li", "option", "p", "tbody", "td", "th", "thead", "tr"),
}

type Errors = Iterator[tuple[int, str]]


def find_markup_errors(source: SourceMap) -> Errors:
    """Yield the offset and the message of each error."""
    text = source.filled_text
    table_errors = list(_check_tables(source, text))
    yield from table_errors
    broken_lines = {source.get_line_index(offset) for offset, _ in table_errors}
    for region in source.regions:
        if source.get_line_index(region.start) not in broken_lines:
            # Later errors in a region are usually consequences of its first.
            error = next(_check_region(source, text, region), None)
            yield from [error] if error else []
    for region in source.emphasized_regions:
        for match in _OPERATOR_ASTERISK.finditer(text, region.start, region.end):
            if source.kinds[match.start()] == Kind.PROSE:
                yield match.start(), r"* starts emphasis here; write a formula, a code span or \*"
                break
    for span in source.iter_spans(Kind.TAG):
        for tag in _OPENING_TAG.finditer(text, span.start, span.end):
            name, rest = tag[1].lower(), text[tag.end() :].lower()
            is_closed = f"</{name}" in rest or rest.partition(">")[0].endswith("/")
            if not is_closed and name not in _TAGS_WITHOUT_END:
                advice = r"write \<, a code span or a formula"
                yield tag.start(), f"<{tag[1]}> is read as an HTML tag and not shown; {advice}"
    for fence in source.fences:
        if fence.name in ("csv-table", "raw") and re.search(r"(?m)^:?(?:file|url):", fence.content):
            message = f"the numbers in the file of {{{fence.name}}} cannot be checked"
            offset = source.get_line_span(fence.start, fence.end).start
            yield offset, f"{message}; put its content in the page, or show it from a cell"


def _check_tables(source: SourceMap, text: str) -> Errors:
    for header, *rows in source.tables.values():
        for row in filter(None, [header, *rows]):
            start, line_index = row[0].start, source.get_line_index(row[0].start)
            line = source.get_line_span(line_index, line_index + 1)
            bars = [m.start() for m in re.compile(r"\|").finditer(text, line.start, line.end)]
            if len(row) > len(header):
                yield (
                    start,
                    f"the row has {len(row)} cells, the header {len(header)}; {_BAR_ADVICE}",
                )
            elif not bars:
                yield start, "this line is read as a table row; leave a blank line below the table"
            elif any(source.kinds[bar] == Kind.MATH for bar in bars):
                yield start, rf"\| in a table's formula becomes a single bar; {_BAR_ADVICE}"
            elif any(_count_prose_dollars(source, text, cell) for cell in row):
                yield start, f"a formula does not close in its cell; {_BAR_ADVICE}; {_MONEY_ADVICE}"


def _count_prose_dollars(source: SourceMap, text: str, span: Span) -> int:
    dollars = re.compile(r"\$").finditer(text, span.start, span.end)
    return sum(source.kinds[dollar.start()] == Kind.PROSE for dollar in dollars)


def _check_region(source: SourceMap, page_text: str, region: Span) -> Errors:
    text, kinds = page_text[region.start : region.end], source.kinds[region.start : region.end]
    if not re.search(r"[$\\|]", text):
        return
    for match in _DELIMITER_ROW.finditer(text):
        if kinds[match.end() - 1] == Kind.PROSE:
            message = "not a table: the header and this line differ in their number of cells"
            yield region.start + match.start(), f"{message}; {_BAR_ADVICE}"
    for match in re.finditer(r"(?<!\\)\$\$", text):
        if kinds[match.start()] in (Kind.PROSE, Kind.MATH):
            yield region.start + match.start(), f"not a display formula; {_DISPLAY_ADVICE}"
    for match in re.finditer(f"{Kind.DELIMITER}{Kind.MATH}+{Kind.DELIMITER}", kinds):
        formula = text[match.start() + 1 : match.end() - 1]
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        is_price = formula[0].isdigit() and (after.isdigit() or re.search(r"[가-힣] $", formula))
        if is_price or (before.isdigit() and re.match(r"[\s가-힣,.~]", formula)):
            yield region.start + match.start(), f"${formula}$ is read as a formula; {_MONEY_ADVICE}"
    for match in re.finditer(r"\$", text):
        if kinds[match.start()] == Kind.PROSE:
            yield region.start + match.start(), f"a formula does not close; {_MONEY_ADVICE}"
    for match in _RAW_LATEX.finditer(text):
        is_escaped = kinds[max(0, match.start() - 1)] == Kind.ESCAPE and match[0][1].isalpha()
        if kinds[match.start()] in (Kind.PROSE, Kind.ESCAPE) and not is_escaped:
            advice = "write $…$, or $$ … $$ around \\begin{aligned}; refer with {eq}`label`"
            yield region.start + match.start(), f"{match[0]} is not typeset in prose; {advice}"
