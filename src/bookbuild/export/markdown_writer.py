"""Writes a resolved page as plain Markdown and code."""

import base64
import mimetypes
import re
import textwrap
from collections.abc import Iterable, Iterator

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild.content import answers
from bookbuild.content import nodes as book_nodes
from bookbuild.content.code_exercises import code_exercise
from bookbuild.content.exercises import get_difficulty_names
from bookbuild.content.locations import format_node_number, format_section_number
from bookbuild.content.messages import _
from bookbuild.core.latex import normalize_latex
from bookbuild.core.latex_macros import FormulaError
from bookbuild.export.code_exercises import format_check_function, format_exercise_cell

_SPECIAL_CHARACTER = re.compile(r"[\\*_`$~<&]|\](?=\()")
_COLUMN_RULES = {"text-right": "---:", "text-center": ":---:"}
_INVISIBLE_NODES = (nodes.target, nodes.comment, nodes.label, nodes.system_message)
_HTML_TAGS: dict[type, str] = {nodes.subscript: "sub", nodes.superscript: "sup"}


class Code(str):
    """A block that is a code cell."""


class Heading(str):
    """A block that starts a new Markdown cell."""


class MarkdownWriter:
    """Each `visit_*` method yields the blocks of one node type and its subclasses."""

    def __init__(self, env: BuildEnvironment, docname: str, *, include_solutions: bool) -> None:
        self._env, self._docname, self._include_solutions = env, docname, include_solutions
        self._depth = 0
        self._has_check_function = False

    def visit_all(self, children: Iterable[nodes.Node]) -> Iterator[str]:
        for node in children:
            if isinstance(node, nodes.Element) and not isinstance(node, _INVISIBLE_NODES):
                methods = (getattr(self, f"visit_{t.__name__}", None) for t in type(node).__mro__)
                yield from next(filter(None, methods))(node)

    def visit_Element(self, node: nodes.Element) -> Iterator[str]:
        yield from self.visit_all(node.children)

    def visit_TextElement(self, node: nodes.Element) -> Iterator[str]:
        yield self.format_inline(node)

    def visit_section(self, node: nodes.Element) -> Iterator[str]:
        self._depth += 1
        yield from self.visit_all(node.children)
        self._depth -= 1

    def visit_title(self, node: nodes.Element) -> Iterator[str]:
        parent, text = node.parent, self.format_inline(node)
        match parent:
            case nodes.section():
                anchor = parent["ids"][0] if self._depth > 1 else ""
                number = format_section_number(self._env, self._docname, anchor)
                yield Heading(f"{'#' * self._depth} {f'{number} {text}'.strip()}")
            case book_nodes.exercise():
                difficulty = get_difficulty_names()[parent["difficulty"]]
                number = self._format_number(parent)
                yield Heading(f"{'#' * (self._depth + 1)} {number} {text} ({difficulty})")
            case book_nodes.numbered_box() | nodes.table():
                yield f"**{self._format_number(parent)}** {text}"
            case book_nodes.pitfall():
                yield f"**{_('Common misconception')}:** {text}"
            case book_nodes.question():
                yield f"**{_('Check question')}:** {text}"
            case _:
                yield f"**{text}**"

    visit_box_title = visit_term = visit_rubric = visit_title

    def visit_code_cell(self, node: nodes.Element) -> Iterator[str]:
        yield from (Code(source.astext()) for source in node.findall(book_nodes.cell_source))
        for figure in node.findall(nodes.figure):
            yield from self.visit_all(figure.findall(nodes.caption))

    def visit_code_exercise(self, node: code_exercise) -> Iterator[str]:
        if not self._has_check_function:
            self._has_check_function = True
            yield Code(format_check_function())
        yield Code(format_exercise_cell(node))

    def visit_caption(self, node: nodes.Element) -> Iterator[str]:
        number = self._format_number(node.parent)
        yield f"**{number}** {self.format_inline(node)}" if number else self.format_inline(node)

    def visit_source_listing(self, node: nodes.Element) -> Iterator[str]:
        yield f"`{node['module'].replace('.', '/')}.py`"
        yield from self.visit_all(node.children)

    def visit_goals(self, node: nodes.Element) -> Iterator[str]:
        yield from [f"**{_('Learning goals')}**", *self.visit_all(node.children)]

    def visit_proof(self, node: nodes.Element) -> Iterator[str]:
        yield from [f"**{_('Proof')}**", *self.visit_all(node.children)]

    def visit_solution(self, node: nodes.Element) -> Iterator[str]:
        if self._include_solutions:
            yield from [f"**{_('Solution')}**", *self.visit_all(node.children)]
        elif not node.parent.next_node(code_exercise):
            yield Code()

    def visit_question_answer(self, node: nodes.Element) -> Iterator[str]:
        yield from self._format_details(_("Show the answer"), self._join_blocks(node.children))

    def visit_answer(self, node: answers.answer) -> Iterator[str]:
        yield f"{self.format_inline(node.label)} ({answers.format_instruction(node)}):"

    def visit_hint_step(self, node: nodes.Element) -> Iterator[str]:
        yield _format_fold(answers.format_hint_title(node), self._join_blocks(node.children))

    def visit_drill_variant(self, node: nodes.Element) -> Iterator[str]:
        if node["is_first"]:
            yield from self.visit_all(node.children)

    def visit_choices(self, node: answers.choices) -> Iterator[str]:
        if node["multiple"]:
            yield _("Select every correct choice.")
        labels = enumerate(node.findall(answers.choice_label), 1)
        yield "\n".join(f"{number}. {self.format_inline(label)}" for number, label in labels)
        feedback = enumerate(node.findall(answers.choice_feedback), 1)
        items = (self._format_item(f"{number}. ", [item]) for number, item in feedback)
        yield from self._format_details(_("Explanation of each choice"), "\n".join(items))

    def visit_choice_feedback(self, node: nodes.Element) -> Iterator[str]:
        yield answers.format_choice_verdict(node.parent)
        yield from self.visit_all(node.children)

    def visit_math_block(self, node: nodes.Element) -> Iterator[str]:
        number = self._format_number(node, "displaymath")
        tag = rf" \tag{{{number}}}" if number else ""
        if "tag" in node:
            tag = rf" \qquad {_format_latex(node['tag'])}"
        yield f"$$\n{_format_latex(node.astext())}{tag}\n$$"

    def visit_image(self, node: nodes.Element) -> Iterator[str]:
        yield self.format_inline(node)

    def visit_footnote(self, node: nodes.Element) -> Iterator[str]:
        yield f"<sup>[{node.children[0].astext()}]</sup> {self._join_blocks(node.children)}"

    def visit_citation(self, node: nodes.Element) -> Iterator[str]:
        yield f"[{node.children[0].astext()}] {self._join_blocks(node.children)}"

    def visit_transition(self, node: nodes.Element) -> Iterator[str]:
        yield "---"

    def visit_literal_block(self, node: nodes.Element) -> Iterator[str]:
        yield f"```{node.get('language', '')}\n{node.astext().rstrip()}\n```"

    def visit_tgroup(self, node: nodes.Element) -> Iterator[str]:
        rows = [list(row.findall(nodes.entry)) for row in node.findall(nodes.row)]
        header, *body = ([self.format_inline(entry) for entry in row] for row in rows)
        rules = [_COLUMN_RULES.get(" ".join(entry["classes"]), "---") for entry in rows[0]]
        yield "\n".join(f"| {' | '.join(row)} |" for row in (header, rules, *body))

    def visit_bullet_list(self, node: nodes.Element) -> Iterator[str]:
        marker = "- " if isinstance(node, nodes.bullet_list) else "1. "
        yield "\n".join(self._format_item(marker, item.children) for item in node.children)

    visit_enumerated_list = visit_bullet_list

    def visit_block_quote(self, node: nodes.Element) -> Iterator[str]:
        yield textwrap.indent(self._join_blocks(node.children), "> ", lambda line: True)

    def _format_details(self, summary: str, body: str) -> Iterator[str]:
        if self._include_solutions:
            yield _format_fold(summary, body)

    def _format_item(self, marker: str, children: Iterable[nodes.Node]) -> str:
        return marker + textwrap.indent(self._join_blocks(children), " " * len(marker)).lstrip()

    def _join_blocks(self, children: Iterable[nodes.Node]) -> str:
        return "\n\n".join(self.visit_all(children))

    def _format_number(self, node: nodes.Element, kind: str = "") -> str:
        kind = kind or self._env.domains["std"].get_enumerable_node_type(node) or ""
        return format_node_number(self._env, self._docname, kind, next(iter(node["ids"]), ""))

    def format_inline(self, node: nodes.Node, in_table: bool = False) -> str:
        match node:
            case nodes.math():
                latex = _format_latex(node.astext())
                if in_table:  # where a bar would end the cell
                    latex = latex.replace(r"\|", r"\Vert{}").replace("|", r"\vert{}")
                return f"${latex}$"
            case nodes.literal():
                return f"`{node.astext()}`"
            case nodes.Text():
                text = _SPECIAL_CHARACTER.sub(r"\\\g<0>", node.astext())
                return text.replace("|", r"\|") if in_table else text
            case nodes.raw():
                return node.astext() if node["format"] == "html" else ""
            case nodes.image():
                return self._format_image(node)
            case nodes.footnote_reference():
                return f"<sup>[{node.astext()}]</sup>"
            case _ if isinstance(node, _INVISIBLE_NODES):
                return ""
        in_table = in_table or isinstance(node, nodes.entry)
        text = "".join(self.format_inline(child, in_table) for child in node.children)
        if isinstance(node, nodes.reference) and "://" in node.get("refuri", ""):
            return f"[{text}]({node['refuri']})"
        if tag := _HTML_TAGS.get(type(node)):
            return f"<{tag}>{text}</{tag}>"
        delimiter = "**" * isinstance(node, nodes.strong) + "*" * isinstance(node, nodes.emphasis)
        return f"{delimiter}{text}{delimiter}"

    def _format_image(self, node: nodes.image) -> str:
        """Embed a local image, because a notebook is downloaded without the files beside it."""
        uri = node["uri"]
        if "?" not in node["candidates"] and (path := self._env.srcdir / uri).is_file():
            data = base64.b64encode(path.read_bytes()).decode()
            uri = f"data:{mimetypes.guess_file_type(path)[0]};base64,{data}"
        alt = re.sub(r"[][\\|]", r"\\\g<0>", " ".join(node.get("alt", "").split()))
        return f"![{alt}]({uri})"


def _format_latex(latex: str) -> str:
    try:
        return normalize_latex(latex)
    except FormulaError:  # reported when the page is written
        return latex


def _format_fold(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"
