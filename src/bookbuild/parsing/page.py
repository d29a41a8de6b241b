"""The first pass: a page's Markdown, split into what runs and what is checked."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from bookbuild.core.diagnostics import Diagnostic, indent_detail
from bookbuild.core.hashing import hash_values
from bookbuild.parsing.assertions import Assertion, apply_edits, parse_annotations
from bookbuild.parsing.expressions import find_restated_literals
from bookbuild.parsing.markup_errors import find_markup_errors
from bookbuild.parsing.source_map import Fence, SourceMap
from bookbuild.parsing.unchecked_numbers import find_unchecked_numbers

_BLOCK_NAMES = {"code-exercise", "drill"}
_FIGURE_OPTIONS = {"figure", "caption", "alt"}
_CELL_OPTIONS = {"tags", "mystnb", *_FIGURE_OPTIONS}
_UNCHECKED_TAGS = {"skip-execution", "raises-exception"}


@dataclass(frozen=True)
class Cell:
    start: int  # the index of the opening fence among the page's lines
    code_start: int
    end: int
    code: str
    options: dict[str, Any]


@dataclass(frozen=True)
class Block:
    """A top-level fence whose directive needs a value from the page's kernel."""

    name: str
    start: int  # the index of the opening fence among the page's lines
    content: str  # the raw body, with its options
    cell_count: int  # the number of cells that run before it
    arguments: tuple[int, ...] = ()  # further arguments of its handler's `run_block`


@dataclass
class Page:
    path: str  # relative to the book's root
    text: str
    lines: list[str] = field(default_factory=list)  # with markers in place of annotations
    body_start: int = 0  # the index of the first line after the front matter
    metadata: dict[str, Any] = field(default_factory=dict)
    cells: list[Cell] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    assertions: list[Assertion] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    @cached_property
    def text_hash(self) -> str:
        return hash_values(self.text)

    @property
    def expressions(self) -> list[str]:
        return sorted({assertion.expression for assertion in self.assertions})

    def iter_segments(self) -> Iterator[Cell | tuple[int, str]]:
        """The page in order: cells, and the Markdown between them with its first line's index."""
        position = self.body_start
        for cell in self.cells:
            yield position, "\n".join(self.lines[position : cell.start])
            yield cell
            position = cell.end
        yield position, "\n".join(self.lines[position:])

    def add_diagnostic(self, index: int, message: str, detail: str = "") -> None:
        self.diagnostics.append(Diagnostic(self.path, index + 1, message, indent_detail(detail)))


def read_page(root: Path, path: str) -> Page:
    try:
        return parse_page(path, (root / path).read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        return Page(path, "", diagnostics=[Diagnostic(path, 1, "is not UTF-8; save it as UTF-8")])


def parse_page(path: str, text: str) -> Page:
    page, source = Page(path, text), SourceMap(text)
    annotations = parse_annotations(source)
    page.lines = apply_edits(text, annotations.edits).split("\n")
    page.assertions = annotations.assertions
    if (token := source.front_matter) and token.map:
        page.body_start, page.metadata = token.map[1], _parse_yaml(page, 0, token.content)
        for key in sorted({"mystnb", "execution"} & set(page.metadata)):
            page.add_diagnostic(0, f"front matter `{key}` may not change how a page runs")
            del page.metadata[key]
    fences = [fence for fence in source.fences if fence.is_top_level]
    page.cells = [_parse_cell(page, fence) for fence in fences if fence.name == "code-cell"]
    for fence in fences:
        if fence.name in _BLOCK_NAMES:
            count = sum(fence.name == "drill" or cell.start < fence.start for cell in page.cells)
            page.blocks.append(Block(fence.name, fence.start, fence.content, count))
    errors = [*annotations.errors, *find_markup_errors(source)]
    for offset, number in find_unchecked_numbers(source, annotations.covered):
        advice = "add {=expression}, or {given} if no cell uses or computes it"
        errors.append(
            (offset, f"unchecked number {number} (column {source.get_column(offset)}): {advice}")
        )
    for assertion in _find_restated_results(page, source.fences):
        message = (
            f"{{={assertion.expression}}} is circular: this result is a literal in its cell, "
            "which nothing verifies; compute it, or check it with `assert`"
        )
        errors.append((assertion.annotation.start, message))
    for offset, message in sorted(errors):
        page.add_diagnostic(source.get_line_index(offset), message)
    return page


def _find_restated_results(page: Page, fences: list[Fence]) -> list[Assertion]:
    """Return the assertions of answers and solutions that only read back a cell's literal."""
    starts = [fence.start for fence in fences if fence.name == "solution-start"]
    ends = [fence.end for fence in fences if fence.name == "solution-end"]
    ranges = [*zip(starts, ends, strict=False)]
    ranges += [(fence.start, fence.end) for fence in fences if fence.name in ("answer", "solution")]
    sources = [cell.code for cell in page.cells]
    block_texts = [block.content for block in page.blocks]
    restated = find_restated_literals(sources, block_texts, page.expressions)
    return [
        assertion
        for assertion in page.assertions
        if assertion.expression in restated
        and any(start < assertion.line <= end for start, end in ranges)
    ]


def _parse_cell(page: Page, fence: Fence) -> Cell:
    code = "\n".join(fence.content.split("\n")[fence.body_start - fence.start - 1 :]).rstrip()
    options = _parse_cell_options(page, fence.start, fence.body_start)
    return Cell(fence.start, fence.body_start, fence.end, code, options)


def _parse_cell_options(page: Page, start: int, code_start: int) -> dict[str, Any]:
    lines = [line for line in page.lines[start + 1 : code_start] if line != "---"]
    options = _parse_yaml(page, start, "\n".join(line.removeprefix(":") for line in lines))
    tags = options.setdefault("tags", [])
    if not isinstance(tags, list):
        page.add_diagnostic(start, "tags must be a list, as in `:tags: [hide-input]`")
        tags = options["tags"] = []
    for tag in sorted(_UNCHECKED_TAGS.intersection(map(str, tags))):
        page.add_diagnostic(
            start, f"the tag `{tag}` is not allowed: every cell must run, and succeed"
        )
    for name in sorted(map(str, options.keys() - _CELL_OPTIONS)):
        page.add_diagnostic(start, f"unknown cell option `{name}`; known: {sorted(_CELL_OPTIONS)}")
    text_options = {name for name in _FIGURE_OPTIONS if isinstance(options.get(name), str)}
    if options.keys() & _FIGURE_OPTIONS and text_options != _FIGURE_OPTIONS:
        page.add_diagnostic(start, "a figure needs text for each of :figure:, :caption: and :alt:")
        options.pop("figure", None)
    return options


def _parse_yaml(page: Page, index: int, text: str) -> dict[str, Any]:
    try:
        value = yaml.load(text, yaml.CSafeLoader) or {}
    except yaml.YAMLError as error:
        value = error
    if isinstance(value, dict):
        return value
    page.add_diagnostic(
        index, "the options are not a YAML mapping; put the value in 'quotes'", str(value)
    )
    return {}
