"""Grades code against a coding exercise: the reader's in the browser, the author's in the build."""

import io
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from types import ModuleType
from typing import Any, NamedTuple, TypedDict

import numpy as np

from bookbuild.runtime.comparison import is_close
from bookbuild.runtime.compilation import (
    BOOK_FILENAME,
    ErrorReport,
    compile_source,
    describe_error,
    execute_source,
)
from bookbuild.runtime.inputs import Namespace, restore_inputs

MAX_VALUE_LENGTH = 600


class Check(TypedDict):
    actual: str  # the source of each side
    expected: str


class Mistake(TypedDict):
    message: str
    code: str


class Exercise(TypedDict):
    inputs: str
    defined_names: list[str]  # those that the solution binds
    solution: str
    checks: list[Check]
    mistakes: list[Mistake]


class Outcome(NamedTuple):
    value: Any = None
    error: ErrorReport | None = None


class Failure(TypedDict):
    """The first check that failed."""

    index: int
    call: str
    arguments: dict[str, str]  # the page's values that `call` names
    expected: str
    actual: str
    error: ErrorReport | None


class Grade(TypedDict):
    passed_count: int
    check_count: int
    failure: Failure | None
    message: str | None  # of the typical mistake that behaves like the code


def grade_namespace(exercise: Exercise, namespace: Namespace) -> Grade:
    """Grade the code that has run in `namespace`."""
    checks, expected = exercise["checks"], compute_expected_outcomes(exercise)
    outcomes = _evaluate_expressions(exercise, [check["actual"] for check in checks], namespace)
    failed = [i for i, pair in enumerate(zip(outcomes, expected, strict=True)) if not _match(*pair)]
    grade = Grade(
        passed_count=len(checks) - len(failed), check_count=len(checks), failure=None, message=None
    )
    if failed:
        index, inputs = failed[0], _restore_page_values(exercise)
        call = checks[index]["actual"]
        names = compile_source(call, BOOK_FILENAME, "eval").co_names
        grade["failure"] = Failure(
            index=index,
            call=call,
            arguments=format_variables({name: inputs[name] for name in names if name in inputs}),
            expected=format_value(expected[index].value),
            actual=format_value(outcomes[index].value),
            error=outcomes[index].error,
        )
        grade["message"] = _find_mistake_message(exercise, outcomes)
    return grade


def compute_expected_outcomes(exercise: Exercise) -> list[Outcome]:
    """Evaluate the checks' right sides, where the graded code cannot affect them."""
    return _run_reference(
        exercise, exercise["solution"], [c["expected"] for c in exercise["checks"]]
    )


def format_value(value: Any) -> str:
    with np.printoptions(threshold=12, linewidth=44, legacy="1.25"):
        text = _VALUE_REPR.repr(value)
    return text if len(text) <= MAX_VALUE_LENGTH else text[:MAX_VALUE_LENGTH] + "…"


def format_variables(variables: Namespace) -> dict[str, str]:
    """Format the data among `variables`: no function, class, module or private name."""
    return {
        name: format_value(value)
        for name, value in variables.items()
        if not (name.startswith("_") or callable(value) or isinstance(value, ModuleType))
    }


@contextmanager
def discard_output() -> Iterator[None]:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        yield


def _find_mistake_message(exercise: Exercise, outcomes: list[Outcome]) -> str | None:
    calls = [check["actual"] for check in exercise["checks"]]
    for mistake in exercise["mistakes"]:
        if all(
            map(_match, outcomes, _run_reference(exercise, mistake["code"], calls), strict=True)
        ):
            return mistake["message"]
    return None


def _run_reference(exercise: Exercise, code: str, expressions: list[str]) -> list[Outcome]:
    namespace = restore_inputs(exercise["inputs"])
    with discard_output():
        execute_source(code, BOOK_FILENAME, namespace)
        return _evaluate_expressions(exercise, expressions, namespace)


def _restore_page_values(exercise: Exercise) -> Namespace:
    inputs = restore_inputs(exercise["inputs"])
    return {name: value for name, value in inputs.items() if name not in exercise["defined_names"]}


def _evaluate_expressions(
    exercise: Exercise, expressions: list[str], namespace: Namespace
) -> list[Outcome]:
    """Each expression gets new copies of the page's values, which the code may have changed."""
    outcomes = []
    for expression in expressions:
        scope = namespace | _restore_page_values(exercise)
        try:
            value = eval(compile_source(expression, BOOK_FILENAME, "eval"), scope)
            is_mutable = isinstance(value, np.ndarray | list | dict)
            outcomes.append(Outcome(deepcopy(value) if is_mutable else value))
        except Exception as error:
            outcomes.append(Outcome(error=describe_error(error)))
    return outcomes


def _match(actual: Outcome, expected: Outcome) -> bool:
    if actual.error and expected.error:
        return (actual.error | {"lines": []}) == (expected.error | {"lines": []})
    return not (actual.error or expected.error) and is_close(actual.value, expected.value)


_VALUE_REPR = reprlib.Repr(maxlist=12, maxtuple=12, maxdict=12, maxstring=200, maxother=10_000)
