"""{answer}, a box for a number, a vector or a matrix; {choices}; and {hints}."""

import re
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from bookbuild.content.answer_key import (
    RATIO_UNITS,
    UNITS,
    ExpectedNumber,
    accepts_target,
    create_mistake_target,
    describe_precision,
    flatten_list,
)
from bookbuild.content.messages import _
from bookbuild.parsing.markers import get_assertion_indices, strip_markers
from bookbuild.parsing.number_context import parse_numbers
from bookbuild.pipeline.context import get_context
from bookbuild.validation.comparison import check_assertion

# The key of `env.temp_data` that holds the values of the drill variant that is being parsed.
VARIANT_VALUES = "bookbuild_variant_values"


class answer(nodes.General, nodes.Element):
    """An `answer_label` and any number of `mistake` nodes.

    Attributes: `expected`, the printed answer; `targets`, in row-major order; `shape`, which is
    empty for a number; `precision`, an instruction; `unit`, which is None until it is inferred.
    """

    @property
    def label(self) -> nodes.Node:
        return self.children[0]


class answer_label(nodes.TextElement):
    pass


class mistake(nodes.TextElement):
    """The message for one wrong value. Attribute: `targets`."""


class choices(nodes.General, nodes.Element):
    """Attribute: `multiple`, whether several choices are correct."""


class choice(nodes.Element):
    """A `choice_label` and a `choice_feedback`. Attributes: `number`, `correct`."""


class choice_label(nodes.TextElement):
    pass


class choice_feedback(nodes.Element):
    pass


class hints(nodes.General, nodes.Element):
    pass


class hint_step(nodes.Element):
    """Attribute: `number`, from 1."""


def format_instruction(node: nodes.Element) -> str:
    """Return how to write an `answer`: its precision, and a unit that scales it."""
    unit = _("in %s, ") % node["unit"] if node["unit"] in RATIO_UNITS else ""
    return f"{unit}{node['precision']}"


def format_hint_title(node: nodes.Element) -> str:
    return _("Hint {number}/{count}").format(number=node["number"], count=len(node.parent))


def format_choice_verdict(node: nodes.Element) -> str:
    """Return the verdict on a `choice`. One true choice of several is not yet a correct answer."""
    if node.parent["multiple"]:
        return _("This choice is true.") if node["correct"] else _("This choice is false.")
    return _("Correct.") if node["correct"] else _("Incorrect.")


class Answer(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "unit": lambda text: directives.choice(text, (*UNITS, "none")),
    }

    def run(self) -> list[nodes.Node]:
        label_text, *items = re.split(r"(?m)^- ", "\n".join(self.content))
        numbers, shape = self._parse_expected(self.arguments[0])
        is_percent = any(number.literal.text.endswith("%") for number in numbers)
        scale = 100 if is_percent else 1
        node = answer(
            "",
            answer_label("", "", *self._parse_line(label_text.strip() or _("Answer"))),
            expected=strip_markers(self.arguments[0]).strip("$ ").replace("−", "-"),
            targets=[number.create_target(scale) for number in numbers],
            shape=shape,
            precision=describe_precision(numbers, scale),
            unit="%" if is_percent else self.options.get("unit"),
        )
        self.set_source_info(node)
        for item in items:
            node += self._create_mistakes(item, node, scale)
        return [node]

    def _create_mistakes(self, item: str, box: answer, scale: int) -> list[mistake]:
        """Return the `mistake` of a list item, or none if a drill's variant makes it correct."""
        value_text, _separator, message = " ".join(item.split()).partition(": ")
        if not message:
            raise self.error(f"a mistake reads `- 1{{=wrong}}: message`, got {strip_markers(item)}")
        if _("Correct.").rstrip(".") in message:
            raise self.error(f"only a correct answer's verdict may contain {_('Correct.')}")
        numbers, _shape = self._parse_expected(value_text)
        name = strip_markers(value_text)
        if len(numbers) != len(box["targets"]):
            raise self.error(f"the mistake {name} must have the shape of {box['expected']}")
        pairs = zip(numbers, box["targets"], strict=True)
        targets = [create_mistake_target(number, target, scale) for number, target in pairs]
        if not all(map(accepts_target, box["targets"], targets, strict=True)):
            return [mistake("", "", *self._parse_line(message), targets=targets)]
        if VARIANT_VALUES in self.env.temp_data:
            return []
        raise self.error(f"the mistake {name} would be graded as the answer {box['expected']}")

    def _parse_expected(self, text: str) -> tuple[list[ExpectedNumber], list[int]]:
        """Return the numbers that `text` prints, each with its computed value, and their shape."""
        printed = strip_markers(text).strip("$ ")
        parsed = parse_numbers(printed)
        if parsed is None:
            raise self.error(f"an answer is a number, a vector or a matrix, got {printed}")
        shape = [len(parsed)] if isinstance(parsed, list) else []
        if isinstance(parsed, list) and isinstance(parsed[0], list):
            shape.append(len(parsed[0]))
        indices = get_assertion_indices(text)
        if not indices:
            raise self.error(f"the answer {printed} needs an assertion, as in 0.5{{=p}}")
        literals = list(flatten_list(parsed))
        actuals = list(flatten_list([self._get_value(index) for index in indices]))
        if None in actuals:  # the failed cell or assertion is reported where it is checked
            actuals = [float(literal.value) for literal in literals]
        elif text.rstrip("$ ").endswith("%"):  # 9.9{=100 * p}%, with the sign after the assertion
            actuals = [actual / 100 for actual in actuals]
        if len(actuals) != len(literals) or not all(
            literal.matches_value(actual) for literal, actual in zip(literals, actuals, strict=True)
        ):
            raise self.error(f"the answer {printed} must be the whole of its computed value")
        return list(map(ExpectedNumber, literals, actuals, strict=True)), shape

    def _get_value(self, index: int) -> Any:
        """Return the computed value of a marked number, or None if it is missing or differs."""
        if VARIANT_VALUES in self.env.temp_data:
            return self.env.temp_data[VARIANT_VALUES][index]
        book = get_context(self.env.app).book
        page = book.pages[self.env.docname]
        assertion = page.assertions[index]
        value = book.get_result(page).values.get(assertion.expression)
        return None if check_assertion(page.path, assertion, value) else value

    def _parse_line(self, text: str) -> list[nodes.Node]:
        return self.parse_inline(" ".join(text.split()), lineno=self.lineno)[0]


class ListDirective(SphinxDirective):
    has_content = True

    def parse_items(self) -> list[list[nodes.Node]]:
        """Return the blocks of each item of the directive's list."""
        content = self.parse_content_to_nodes()
        if len(content) != 1 or not isinstance(content[0], nodes.bullet_list):
            raise self.error(f"{{{self.name}}} holds one list and nothing else")
        return [list(item.children) for item in content[0].children]


class Choices(ListDirective):
    def run(self) -> list[nodes.Node]:
        items = [self._create_choice(blocks, n) for n, blocks in enumerate(self.parse_items(), 1)]
        correct_count = sum(item["correct"] for item in items)
        if not 0 < correct_count < len(items):
            raise self.error("{choices} needs a correct choice, [x], and an incorrect one, [ ]")
        node = choices("", *items, multiple=correct_count > 1)
        self.set_source_info(node)
        return [node]

    def _create_choice(self, blocks: list[nodes.Node], number: int) -> choice:
        if len(blocks) < 2 or not blocks[0].astext().startswith(("[x]", "[ ]")):
            raise self.error("a choice starts with [x] or [ ], and a second paragraph says why")
        marker, *rest = blocks[0].children
        label = choice_label("", marker.astext()[3:].lstrip(), *rest)
        feedback = choice_feedback("", *blocks[1:])
        return choice("", label, feedback, number=number, correct=marker.astext()[1] == "x")


class Hints(ListDirective):
    def run(self) -> list[nodes.Node]:
        items = enumerate(self.parse_items(), 1)
        node = hints("", *(hint_step("", *blocks, number=number) for number, blocks in items))
        self.set_source_info(node)
        return [node]


def register(app: Sphinx) -> None:
    app.add_directive("answer", Answer)
    app.add_directive("choices", Choices)
    app.add_directive("hints", Hints)
