"""Classifies every character of a page by the markdown-it token that it belongs to."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.helpers import parseLinkLabel
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.attrs import attrs_block_plugin
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from bookbuild.core.number_literals import MINUS_SIGNS

ANNOTATION = re.compile(r"(?<!\\)\{(?:=(?P<expression>[^{}`\n]+)|given)\}")
HIDDEN_CHARACTER = "\0"

# Replaces each character of an annotation, whose expression is not Markdown, before tokenizing.
FILLER = "\ue003"
_DRILL_PLACEHOLDER = re.compile(r"<<.+?>>")
_DIRECTIVE = re.compile(r"\s*\{([^}\s]+)\}(.*)")
_OPTIONS = re.compile(r"(?:---\n(?s:.*?)\n---\n|(?: *:[\w-]+:.*\n(?:: .*\n)*)*)\n*")
_TEXT_OPTION = re.compile(r"(?m)^:?( *)(?:caption|alt|header):(.*(?:\n:?\1 +.*)*)")
_ROW_PREFIX = re.compile(r"[\s>]*(?:(?:[-*+:]|\d+[.)])\s+)*")
_HTML_MARKUP = re.compile(r"(?is)<!--.*?-->|<(script|style|pre|code)\b.*?</\1>|<[^>]*>|&#?\w+;")
_HTML_TEXT_ATTRIBUTE = re.compile(r"""\s(?:alt|title)=(["'])(.*?)\1""")
_CODE_DIRECTIVES = {"code-cell", "code-block", "code", "sourcecode", "code-exercise", "raw-cell"}
_DIRECTIVES_WITH_NAME_ARGUMENT = {
    *_CODE_DIRECTIVES,
    *("figure", "image", "include", "literalinclude", "raw", "source", "solution-start"),
}
_TEXT_ROLES = {"abbr", "dfn", "emphasis", "strong"}


class Kind(StrEnum):
    HIDDEN = " "  # block markup, code blocks, comments, labels and link destinations
    PROSE = "p"
    MATH = "m"
    CODE = "c"  # a code span
    DELIMITER = "d"  # the dollar signs of a formula
    ESCAPE = "e"  # a backslash and the punctuation that it escapes
    TAG = "t"  # an HTML tag


@dataclass(frozen=True, order=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True)
class Fence:
    """A directive. `start` and `end` are line indices; `body_start` is the first after options."""

    name: str
    start: int
    body_start: int
    end: int
    content: str
    is_top_level: bool


class SourceMap:
    """The result of tokenizing `text`. Spans are offsets into `text`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.filled_text = _fill_matches(ANNOTATION, text)
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._kinds = bytearray(Kind.HIDDEN.encode() * len(text))
        self._given = bytearray(len(text))
        self._env: dict[str, Any] = {}
        self._inlines: list[Span] = []
        self.regions: list[Span] = []  # paragraphs, headings, cells, captions, display formulas
        self.fences: list[Fence] = []
        self.front_matter: Token | None = None
        self.tables: dict[int, list[list[Span]]] = {}  # rows of cells, by the header's line index
        self.annotated_blocks: dict[int, Span] = {}  # by the index of the annotation line above
        self.interrupting_lines: set[int] = set()  # annotation lines directly below text
        self.links: list[tuple[Span, str]] = []  # the label and the destination
        self.emphasized_regions: list[Span] = []
        self.drills: list[Span] = []
        self._scan_blocks(self.filled_text, 0, parent=None)
        for span in self._inlines:  # after all blocks, which define the link references
            self._scan_inline(span)
        self.regions = sorted([*self.regions, *self._inlines])
        self.kinds = self._kinds.decode()

    def get_line_index(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset) - 1

    def get_column(self, offset: int) -> int:
        return offset - self._line_starts[self.get_line_index(offset)] + 1

    def get_line_span(self, start: int, end: int) -> Span:
        """Return the span of the lines with indices from `start` to `end - 1`."""
        return Span(self._line_starts[start], self._line_starts[end] - 1)

    def get_region(self, offset: int) -> Span:
        return self.regions[bisect_right(self.regions, offset, key=lambda span: span.start) - 1]

    def get_visible_text(self, start: int, end: int) -> str:
        """Return `text[start:end]` with HIDDEN_CHARACTER for each character that is not shown."""
        return self._mask(self.text[start:end], self.kinds[start:end], HIDDEN_CHARACTER)

    def iter_spans(self, kind: Kind) -> Iterator[Span]:
        return (Span(*match.span()) for match in re.finditer(f"{kind}+", self.kinds))

    def set_given(self, span: Span, is_given: bool = True) -> None:
        self._given[span.start : span.end] = bytes([is_given]) * (span.end - span.start)

    def is_given(self, offset: int) -> bool:
        return bool(self._given[offset])

    @staticmethod
    def _mask(text: str, kinds: str, character: str) -> str:
        for match in re.finditer(f"[{Kind.HIDDEN}{Kind.TAG}]+", kinds):
            text = text[: match.start()] + character * len(match[0]) + text[match.end() :]
        return text

    def _set_kind(self, start: int, end: int, kind: Kind) -> None:
        self._kinds[start:end] = kind.encode() * (end - start)

    def _scan_blocks(self, text: str, first_line: int, parent: str | None) -> None:
        """Tokenize `text`, whose lines are suffixes of the page's lines from `first_line` on."""
        tokens: list[Token] = []
        if parent is not None:  # a leading newline disables the front matter rule
            text, first_line = "\n" + text, first_line - 1
        _PARSER.block.parse(text, _PARSER, self._env, tokens)
        rows: list[list[Span]] = []
        for index, token in enumerate(tokens):
            if not token.map:
                continue
            start, end = first_line + token.map[0], first_line + token.map[1]
            if index and tokens[index - 1].type == "annotation":
                self._add_annotated_block(tokens[index - 1], token, first_line)
            match token.type:
                case "front_matter":
                    self.front_matter = token
                case "table_open":
                    rows = self.tables[start] = []
                case "tr_open":
                    rows.append(self._split_table_row(start))
                case "inline" if tokens[index - 1].type not in ("th_open", "td_open"):
                    self._inlines.append(self._locate_lines(token.content, start))
                case "annotation":
                    self.regions.append(self._locate_lines(token.content, start))
                    above = tokens[max(0, index - 3)]  # paragraph_open, inline, paragraph_close
                    if (
                        above.type == "paragraph_open"
                        and above.map
                        and above.map[1] == token.map[0]
                    ):
                        self.interrupting_lines.add(start)
                case "math_block" | "math_block_label":
                    lines = self.get_line_span(start, end)
                    opening = self.filled_text.index("$$", lines.start) + 2
                    self._add_formula(opening, self.filled_text.rindex("$$", 0, lines.end))
                case "html_block":
                    self._add_html(self._locate_lines(token.content, start))
                case "fence" | "colon_fence":
                    self._scan_fence(token, start, end, parent is None and not token.level)
                case "bullet_list_open" if parent == "answer":  # feedback is not the statement
                    self._limit_given_statement(start, end)

    def _add_annotated_block(self, annotation: Token, block: Token, first_line: int) -> None:
        if annotation.map and block.map and annotation.map[1] == block.map[0]:
            start, end = (first_line + line for line in block.map)
            self.annotated_blocks[start - 1] = self.get_line_span(start, end)

    def _limit_given_statement(self, start: int, end: int) -> None:
        if not any(drill.start <= self._line_starts[start] < drill.end for drill in self.drills):
            self.set_given(self.get_line_span(start, end), False)

    def _scan_fence(self, token: Token, start: int, end: int, is_top_level: bool) -> None:
        directive = _DIRECTIVE.fullmatch(token.info)
        if not directive:
            if token.type == "colon_fence":  # a div
                self._scan_blocks(token.content, start + 1, "div")
            return
        name, argument = directive[1], directive[2].strip()
        options = match[0] if (match := _OPTIONS.match(token.content)) else ""
        body, body_start = token.content.removeprefix(options), start + 1 + options.count("\n")
        content = self._restore_annotations(token.content, start + 1)
        self.fences.append(Fence(name, start, body_start, end, content, is_top_level))
        span = self.get_line_span(start, end)
        if name == "drill":
            self.drills.append(span)
            texts = (argument, body, self.filled_text[span.start : span.end])
            argument, body, filled = (_fill_matches(_DRILL_PLACEHOLDER, text) for text in texts)
            self.filled_text = (
                self.filled_text[: span.start] + filled + self.filled_text[span.end :]
            )
        if name == "drill" or (name == "exercise" and re.search(r"(?m)^ *:?given:", options)):
            self.set_given(span)
        elif name in ("hints", "solution"):
            self._limit_given_statement(start, end)
        for option in _TEXT_OPTION.finditer(options):
            line = start + 1 + options.count("\n", 0, option.start())
            self._inlines.append(self._locate_lines(option[2], line))
        if name == "math":
            for text, line in ((argument, start), (body, body_start)):
                formula = self._locate_lines(text, line)
                self._add_formula(formula.start, formula.end)
            return
        if argument and name not in _DIRECTIVES_WITH_NAME_ARGUMENT:
            self._inlines.append(self._locate_lines(argument, start))
        if name in ("raw", "eval-rst"):  # not Markdown: all of the text counts as prose
            self._add_html(self._locate_lines(body, body_start))
        elif name not in _CODE_DIRECTIVES and body:
            self._scan_blocks(body, body_start, name)

    def _restore_annotations(self, content: str, first_line: int) -> str:
        lines = content.split("\n")
        for index, line in enumerate(lines):
            if FILLER in line:
                end = self._line_starts[first_line + index + 1] - 1
                stripped = line.lstrip()
                lines[index] = line.removesuffix(stripped) + self.text[end - len(stripped) : end]
        return "\n".join(lines)

    def _locate_lines(self, content: str, first_line: int) -> Span:
        """Mark the lines of a token's `content` as prose, and return their whole span."""
        offsets: list[int] = []
        for index, line in enumerate(content.split("\n"), first_line):
            if line := line.strip():
                bounds = self._line_starts[index : index + 2]
                start = max(self.filled_text.rfind(line, *bounds), bounds[0])
                if offsets:
                    self._set_kind(bounds[0] - 1, bounds[0], Kind.PROSE)
                offsets += [start, min(start + len(line), bounds[1] - 1)]
                self._set_kind(start, offsets[-1], Kind.PROSE)
        return Span(offsets[0], offsets[-1]) if offsets else Span(0, 0)

    def _split_table_row(self, line_index: int) -> list[Span]:
        """Return all cells of a row, including any excess that markdown-it drops."""
        line = self.get_line_span(line_index, line_index + 1)
        prefix = _ROW_PREFIX.match(self.filled_text, line.start, line.end)
        start = (
            prefix.end()
            if prefix and self.filled_text.startswith("|", prefix.end())
            else line.start
        )
        row = self.filled_text[start : line.end]
        cells = []
        for text in re.split(r"(?<!\\)\|", row):
            cell_start = start + (1 if text.isspace() else len(text) - len(text.lstrip()))
            cells.append(Span(cell_start, cell_start + len(text.strip())))
            start += len(text) + 1
        cells = cells[row.startswith("|") : -1 if cells[-1].start == cells[-1].end else None]
        for cell in cells:
            self._set_kind(cell.start, cell.end, Kind.PROSE)
        self._inlines += cells
        return cells

    def _add_formula(self, start: int, end: int) -> None:
        self._set_kind(start, end, Kind.MATH)
        for quote in re.compile(r"(?m)^ *>").finditer(self.filled_text, start, end):
            self._set_kind(*quote.span(), Kind.HIDDEN)
        self.regions.append(Span(start, end))

    def _add_html(self, span: Span) -> None:
        self._hide_html_markup(span.start, span.end)
        self.regions.append(span)

    def _hide_html_markup(self, start: int, end: int) -> None:
        for markup in _HTML_MARKUP.finditer(self.filled_text, start, end):
            is_tag = not markup[1] and not markup[0].startswith(("<!", "&"))
            self._set_kind(*markup.span(), Kind.TAG if is_tag else Kind.HIDDEN)
            for text in (
                _HTML_TEXT_ATTRIBUTE.finditer(self.filled_text, *markup.span()) if is_tag else ()
            ):
                self._set_kind(*text.span(2), Kind.PROSE)

    def _scan_inline(self, span: Span) -> None:
        kinds = self._kinds[span.start : span.end].decode()
        source = self._mask(self.filled_text[span.start : span.end], kinds, " ")
        if not re.search(r"[$`<\[&\\*]", source):
            return
        matches: list[tuple[Token, int, int, int]] = []
        env = self._env | {"source": source, "matches": matches}
        tokens = _PARSER.inline.parse(source, _PARSER, env, [])
        if any(token.type in ("em_open", "strong_open") for token in tokens):
            self.emphasized_regions.append(span)
        for token, *offsets in matches:
            self._classify_inline(token, *(span.start + offset for offset in offsets))

    def _classify_inline(self, token: Token, start: int, end: int, label_end: int) -> None:
        match token.type:
            case "math_inline":
                self._set_kind(start, end, Kind.DELIMITER)
                self._set_kind(start + 1, end - 1, Kind.MATH)
            case "code_inline":
                self._set_kind(start, end, Kind.CODE)
            case "text_special" if token.info == "escape":
                if len(token.content) == 1:
                    self._set_kind(start, end, Kind.ESCAPE)
            case "html_inline":
                self._hide_html_markup(start, end)
            case "link_close" | "image" if token.markup != "autolink":
                title = re.search(r"""\s(["']).*\1\s*\)$""", self.filled_text[label_end:end])
                destination_end = label_end + title.start() if title else end
                self._set_kind(label_end, destination_end, Kind.HIDDEN)
                self._set_kind(start, self.filled_text.index("[", start) + 1, Kind.HIDDEN)
                self.links.append((Span(start, label_end), self.text[label_end:destination_end]))
            case "myst_role":
                self._set_kind(start, end, Kind.HIDDEN)
                content_end = len(self.filled_text[start:end].rstrip("`")) + start
                content_start = content_end - len(token.content)
                if token.meta["name"] == "math":
                    self._set_kind(content_start, content_end, Kind.MATH)
                elif token.meta["name"] in _TEXT_ROLES:
                    self._set_kind(content_start, content_end, Kind.PROSE)
                elif title := re.fullmatch(r"(.*)<[^<>]*>", token.content):
                    self._set_kind(content_start, content_start + len(title[1]), Kind.PROSE)
            case _:  # an autolink, a footnote reference or an entity
                if token.content not in MINUS_SIGNS or not token.content:
                    self._set_kind(start, end, Kind.HIDDEN)


def _fill_matches(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: FILLER * len(match[0]), text)


def _parse_annotation_line(state: StateBlock, start_line: int, _: int, silent: bool) -> bool:
    """The block rule for a line that holds only an annotation."""
    start = state.bMarks[start_line] + state.tShift[start_line]
    line = state.src[start : state.eMarks[start_line]].rstrip()
    if line.strip(FILLER) or not line or state.is_code_block(start_line):
        return False
    if not silent:
        token = state.push("annotation", "", 0)
        token.content, token.map, state.line = line, [start_line, start_line + 1], start_line + 1
    return True


def _record_offsets(rule: RuleFuncInlineType) -> RuleFuncInlineType:
    """Wrap an inline rule to record where it matched: markdown-it's inline tokens have no map."""

    def run_rule(state: StateInline, silent: bool) -> bool:
        start, token_count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if len(state.tokens) > token_count and state.src is state.env["source"]:
            token, label_end = state.tokens[-1], start
            if token.type in ("link_close", "image") and token.markup != "autolink":
                label_end = parseLinkLabel(state, state.src.index("[", start))
            state.env["matches"].append((token, start, state.pos, label_end))
        return True

    return run_rule


def _create_parser() -> MarkdownIt:
    """Return a parser with MyST's syntax and the extensions that a book enables."""
    parser = MarkdownIt().enable("table").use(footnote_plugin).disable("footnote_inline")
    for plugin in (front_matter_plugin, myst_block_plugin, myst_role_plugin, dollarmath_plugin):
        parser.use(plugin)
    parser.use(colon_fence_plugin).use(deflist_plugin).use(attrs_block_plugin)
    interrupts: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote"]}
    parser.block.ruler.before("table", "annotation", _parse_annotation_line, interrupts)
    rules = parser.inline.ruler
    for name, rule in zip(rules.get_active_rules(), rules.getRules(""), strict=True):
        if name not in ("text", "newline", "emphasis"):
            rules.at(name, _record_offsets(rule))
    return parser


_PARSER = _create_parser()
