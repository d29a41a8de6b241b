"""Reads and expands LaTeX macros, so that every output receives formulas without them."""

import re
from typing import NamedTuple

_COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)", re.DOTALL)
_TOKEN = re.compile(rf"{_COMMAND.pattern}|\S", re.DOTALL)
_DEFINITION = re.compile(
    r"""\\(?P<command>(?:re)?newcommand|providecommand|def|DeclareMathOperator)(?P<star>\*?)\s*
    (?P<brace>\{\s*)?(?P<name>\\[A-Za-z]+|\\\S)(?(brace)\s*\})\s*
    (?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^]]*)\])?|(?P<parameters>(?:\#\d)*))\s*(?=\{)""",
    re.VERBOSE,
)
_DEFINING_COMMAND = re.compile(r"\\(?:(?:re)?newcommand|providecommand|def|DeclareMathOperator)")
_OPTIONAL_ARGUMENT = re.compile(r"\s*\[([^]]*)\]")
_MAX_EXPANSION_COUNT = 1000
_MAX_LENGTH = 100_000


class FormulaError(ValueError):
    """A formula cannot be typeset as written."""


class Macro(NamedTuple):
    body: str
    parameter_count: int = 0
    default: str | None = None  # of the first parameter, which is then optional


def read_argument(latex: str, start: int) -> tuple[str, int]:
    """Return the token or the content of the group at `start`, and the index after it."""
    depth = 0
    for token in _TOKEN.finditer(latex, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth < 0:
            break
        if depth == 0:
            argument = latex[start : token.end()].lstrip()
            return argument[1:-1] if token[0] == "}" else argument, token.end()
    raise FormulaError("an argument or its closing brace is missing")


def expand_macros(latex: str, macros: dict[str, Macro]) -> str:
    """Return `latex` with `macros` expanded. Its definitions are moved into `macros`."""
    position, expansion_count = 0, 0
    while command := _COMMAND.search(latex, position):
        if _DEFINING_COMMAND.fullmatch(command[0]):
            replacement, end = "", _read_definition(latex, command.start(), macros)
        elif command[0] in macros:
            replacement, end = _apply_macro(macros[command[0]], latex, command.end())
        else:
            position = command.end()
            continue
        position, expansion_count = command.start(), expansion_count + 1
        latex = _join_latex([latex[:position], replacement, latex[end:]])
        if expansion_count > _MAX_EXPANSION_COUNT or len(latex) > _MAX_LENGTH:
            raise FormulaError(f"the expansion of {command[0]} does not end")
    return latex


def _read_definition(latex: str, start: int, macros: dict[str, Macro]) -> int:
    if not (match := _DEFINITION.match(latex, start)):
        raise FormulaError(r"a definition reads \newcommand{\name}[parameter count]{body}")
    body, end = read_argument(latex, match.end())
    count = int(match["count"] or match["parameters"].count("#"))
    if any(not 0 < int(number) <= count for number in re.findall(r"(?<!\\)#(\d)", body)):
        raise FormulaError(f"{match['name']} uses more than its {count} parameters")
    if match["command"] == "DeclareMathOperator":
        body = rf"\operatorname{match['star']}{{{body}}}"
    if match["command"] != "providecommand" or match["name"] not in macros:
        macros[match["name"]] = Macro(body, count, match["default"])
    return end


def _apply_macro(macro: Macro, latex: str, end: int) -> tuple[str, int]:
    arguments = []
    if macro.default is not None:
        optional = _OPTIONAL_ARGUMENT.match(latex, end)
        arguments.append(optional[1] if optional else macro.default)
        end = optional.end() if optional else end
    while len(arguments) < macro.parameter_count:
        argument, end = read_argument(latex, end)
        arguments.append(argument)
    parts = re.split(r"(?<!\\)#(\d)", macro.body)
    parts[1::2] = [arguments[int(number) - 1] for number in parts[1::2]]
    return _join_latex(parts), end


def _join_latex(parts: list[str]) -> str:
    """Concatenate `parts` without extending a command's name with the letters that follow it."""
    latex = ""
    for part in parts:
        needs_space = part[:1].isalpha() and re.search(r"\\[A-Za-z]+\Z", latex)
        latex += f" {part}" if needs_space else part
    return latex
