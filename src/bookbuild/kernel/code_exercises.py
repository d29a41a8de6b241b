"""Runs a `{code-exercise}` block: proves that its checks tell right code from wrong code."""

import ast
import re
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from bookbuild.kernel.blocks import BlockError
from bookbuild.kernel.cell_inputs import InputRecorder, NotPortableError
from bookbuild.kernel.name_analysis import analyze_names
from bookbuild.kernel.setup_code import format_setup
from bookbuild.runtime.checks import (
    Check,
    Exercise,
    Grade,
    Mistake,
    compute_expected_outcomes,
    discard_output,
    grade_namespace,
)
from bookbuild.runtime.comparison import is_close
from bookbuild.runtime.compilation import READER_FILENAME, describe_error, execute_source
from bookbuild.runtime.inputs import Namespace, restore_inputs

MIN_CHECK_COUNT = 3
_HEADER = re.compile(r"# --- (?:(starter|solution|checks)|mistake: *(\S.*?))\s*")


class Section(NamedTuple):
    kind: str
    message: str
    line_offset: int  # of its header
    code: str


def run_block(content: str, namespace: Namespace) -> dict[str, Any]:
    recorder: InputRecorder = namespace["get_ipython"]().bookbuild_session.input_recorder
    with np.printoptions(), discard_output():
        return build_exercise(content, recorder)


def build_exercise(content: str, recorder: InputRecorder) -> dict[str, Any]:
    """Return the starter, the `Exercise` for the browser, and the page's names that it shadows."""
    sections = _parse_sections(content)
    starter, solution, check_section = (
        _get_only_section(sections, kind) for kind in ("starter", "solution", "checks")
    )
    mistakes = [section for section in sections if section.kind == "mistake"]
    checks = _parse_checks(check_section)
    programs = [starter, solution, *mistakes]
    try:
        payload = recorder.capture_inputs(
            [f"{solution.code}\n{check_section.code}", *(program.code for program in programs)]
        )
    except NotPortableError as error:
        raise BlockError(f"the exercise cannot run in the browser: {error}") from None
    exercise = Exercise(
        inputs=payload,
        defined_names=sorted(_get_bound_names(solution)),
        solution=solution.code.strip("\n"),
        checks=list(checks.values()),
        mistakes=[Mistake(message=mistake.message, code=mistake.code) for mistake in mistakes],
    )
    _verify_solution(exercise, solution, list(checks))
    _verify_starter(exercise, starter)
    for mistake in mistakes:
        _verify_mistake(exercise, mistake)
    names = (_get_bound_names(starter) | _get_bound_names(solution)) & recorder.namespace.keys()
    return {
        "starter": starter.code.strip("\n"),
        "context": exercise,
        "shadowed_names": sorted(names),
        "setup": _format_setups(starter, solution, check_section, recorder.namespace),
    }


def _format_setups(
    starter: Section, solution: Section, checks: Section, namespace: Namespace
) -> dict[str, str]:
    """Return the first cell of an exam's `student` and `key` notebooks, or else an `error`."""
    try:
        return {
            "student": format_setup(f"{starter.code}\n{solution.code}", namespace),
            "key": format_setup(f"{solution.code}\n{checks.code}", namespace),
        }
    except (ValueError, OSError) as error:
        return {"error": str(error)}


def _parse_sections(content: str) -> list[Section]:
    lines = content.split("\n")
    starts = [index for index, line in enumerate(lines) if line.startswith("# ---")]
    if not starts or any(map(str.strip, lines[: starts[0]])):
        raise BlockError("a code exercise must begin with `# --- starter`")
    sections = []
    for start, end in pairwise([*starts, len(lines)]):
        if not (header := _HEADER.fullmatch(lines[start])):
            expected = "`starter`, `solution`, `checks` or `mistake: message`"
            raise BlockError(f"`# ---` must be followed by {expected}", start)
        code = "\n".join(lines[start + 1 : end]).rstrip()
        try:
            compile(code, READER_FILENAME, "exec")
        except SyntaxError as error:
            raise BlockError(f"SyntaxError: {error.msg}", start + (error.lineno or 0)) from None
        sections.append(Section(header[1] or "mistake", header[2] or "", start, code))
    return sections


def _get_only_section(sections: list[Section], kind: str) -> Section:
    matches = [section for section in sections if section.kind == kind]
    if len(matches) != 1:
        raise BlockError(f"a code exercise needs one `# --- {kind}` section, not {len(matches)}")
    return matches[0]


def _parse_checks(section: Section) -> dict[int, Check]:
    """Return the checks by line offset."""
    checks = {}
    for statement in ast.parse(section.code).body:
        line_offset = section.line_offset + statement.lineno
        match statement:
            case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
                actual, expected = (_get_source(section.code, side) for side in (left, right))
                checks[line_offset] = Check(actual=actual, expected=expected)
            case _:
                raise BlockError("a check must read `actual == expected`", line_offset)
    if (count := len({check["actual"] for check in checks.values()})) < MIN_CHECK_COUNT:
        message = f"a code exercise needs {MIN_CHECK_COUNT} different checks, not {count}"
        raise BlockError(message, section.line_offset)
    return checks


def _get_source(code: str, node: ast.expr) -> str:
    is_one_line = node.lineno == node.end_lineno
    return (is_one_line and ast.get_source_segment(code, node)) or ast.unparse(node)


def _get_bound_names(section: Section) -> set[str]:
    return analyze_names(compile(section.code, READER_FILENAME, "exec")).bound


def _grade_section(exercise: Exercise, section: Section) -> Grade:
    namespace = restore_inputs(exercise["inputs"])
    try:
        execute_source(section.code, READER_FILENAME, namespace)
    except Exception as error:
        report = describe_error(error)
        message = f"the {section.kind} raised {report['type']}: {report['message']}"
        raise BlockError(message, section.line_offset + report["lines"][-1]) from None
    # A later mistake may itself raise, which its own turn reports.
    mistakes = exercise["mistakes"] if section.kind == "mistake" else []
    count = next((i + 1 for i, m in enumerate(mistakes) if m["code"] == section.code), 0)
    return grade_namespace(exercise | {"mistakes": mistakes[:count]}, namespace)


def _verify_solution(exercise: Exercise, solution: Section, check_offsets: list[int]) -> None:
    failure = _grade_section(exercise, solution)["failure"]
    expected = compute_expected_outcomes(exercise)
    for line_offset, (_, error) in zip(check_offsets, expected, strict=True):
        if error:
            message = f"the expected value raised {error['type']}: {error['message']}"
            raise BlockError(message, line_offset)
    if failure:
        error = failure["error"]
        actual = f"{error['type']}: {error['message']}" if error else failure["actual"]
        message = f"the solution fails this check\nexpected {failure['expected']}\nactual {actual}"
        raise BlockError(message, check_offsets[failure["index"]])
    if all(is_close(outcome.value, expected[0].value) for outcome in expected):
        raise BlockError(
            "every check expects the same value, so a constant passes", check_offsets[0]
        )


def _verify_starter(exercise: Exercise, starter: Section) -> None:
    if not _grade_section(exercise, starter)["failure"]:
        raise BlockError("the starter passes every check", starter.line_offset)


def _verify_mistake(exercise: Exercise, mistake: Section) -> None:
    grade = _grade_section(exercise, mistake)
    if not grade["failure"]:
        raise BlockError("this mistake passes every check", mistake.line_offset)
    if grade["message"] != mistake.message:
        cause = (
            f"gets the message {grade['message']!r}" if grade["message"] else "is not repeatable"
        )
        raise BlockError(
            f"this mistake {cause}; add a check that identifies it", mistake.line_offset
        )
