from fractions import Fraction

import numpy as np
import pytest

from bookbuild.kernel.blocks import BlockError
from bookbuild.kernel.code_exercises import build_exercise
from bookbuild.runtime.comparison import is_close

EXERCISE = """\
# --- starter
def mean(v):
    ...
# --- solution
def mean(v):
    return sum(v) / len(v)
# --- checks
mean([1, 3]) == 2
mean([4]) == 4
mean(y) == np.mean(y)
# --- mistake: Divide by n.
def mean(v):
    return sum(v)
# --- mistake: Not the first item.
def mean(v):
    return v[0]
"""


@pytest.fixture
def recorder(run_cells):
    return run_cells("y = np.array([1.0, 2.0, 6.0])")


@pytest.fixture
def grade_code(recorder, run_request):
    context = build_exercise(EXERCISE, recorder)["context"]
    return lambda code: run_request(code, context)["grade"]


@pytest.mark.parametrize(
    "code",
    [
        "mean = np.mean",
        "y = 0\nmean = np.mean",
        "def mean(v):\n    result = np.mean(v)\n    v[0] = 99\n    return result",
    ],
)
def test_correct_code_passes_whatever_it_does_to_the_pages_values(grade_code, code):
    assert grade_code(code) == {
        "passed_count": 3,
        "check_count": 3,
        "failure": None,
        "message": None,
    }


def test_failure_gives_the_input_and_both_values(grade_code):
    grade = grade_code("mean = np.median")
    assert (grade["passed_count"], grade["message"]) == (2, None)
    assert grade["failure"] == {
        "index": 2,
        "call": "mean(y)",
        "arguments": {"y": "array([1., 2., 6.])"},
        "expected": "3.0",
        "actual": "2.0",
        "error": None,
    }


def test_mistake_is_recognized_by_behavior(grade_code):
    assert (
        grade_code("mean = lambda values: np.ones(len(values)) @ values")["message"]
        == "Divide by n."
    )


def test_error_in_a_check_names_the_readers_line(grade_code):
    error = grade_code("def mean(v):\n    return v.mean()")["failure"]["error"]
    assert (error["type"], error["lines"]) == ("AttributeError", [2])


def test_exercise_leaks_no_name_and_changes_no_value(recorder):
    build_exercise(EXERCISE.replace("return v[0]", "v[0] += 1\n    return v[0]"), recorder)
    assert "mean" not in recorder.namespace
    assert recorder.namespace["y"].tolist() == [1, 2, 6]


@pytest.mark.parametrize(
    ("old", "new", "message", "line_offset"),
    [
        ("mean([4]) == 4", "mean([4]) == 5", "the solution fails this check", 8),
        ("== np.mean(y)", "== missing", "the expected value raised NameError", 9),
        ("    ...", "    return np.mean(v)", "the starter passes", 0),
        ("return v[0]", "return np.mean(v)", "this mistake passes", 13),
        ("return v[0]", "return np.sum(v)", "gets the message 'Divide by n.'", 13),
        ("return v[0]", "return v[0]\n1 / 0", "the mistake raised ZeroDivisionError", 16),
        ("mean([4]) == 4\n", "", "needs 3 different checks, not 2", 6),
        (
            "mean([4]) == 4\nmean(y) == np.mean(y)",
            "mean([2]) == 2\nmean([0, 4]) == 2",
            "constant",
            7,
        ),
        ("mean([4]) == 4", "mean([4]) > 3", "must read `actual == expected`", 8),
        ("return sum(v) / len(v)", "return (", "SyntaxError", 5),
        ("# --- checks", "# --- tests", "must be followed by", 6),
        ("# --- starter", "# --- solution", "needs one `# --- starter`", 0),
        ("    ...", "    import pandas", "cannot run in the browser", 0),
    ],
)
def test_invalid_exercise_is_reported_at_its_line(recorder, old, new, message, line_offset):
    with pytest.raises(BlockError, match=message) as caught:
        build_exercise(EXERCISE.replace(old, new), recorder)
    assert caught.value.line_offset == line_offset


@pytest.mark.parametrize(
    ("actual", "expected", "result"),
    [
        (0.1 + 0.2, 0.3, True),
        (0.3001, 0.3, False),
        (Fraction(1, 3), 1 / 3, True),
        ((np.ones(2), 1), [[1, 1], 1.0], True),
        (1, np.ones(2), False),
        (np.ones((2, 1)), np.ones(2), False),
        (np.ones(1), 1, False),
        (None, 0, False),
        ("1", 1, False),
        (np.nan, 1, False),
        (np.nan, np.nan, True),
        (1, np.inf, False),
        (-np.inf, -np.inf, True),
        (10**400, 1.0, False),
        ({"a": 1 + 1e-9}, {"a": 1}, True),
        ({"a": 1, "b": 2}, {"a": 1}, False),
    ],
)
def test_values_are_compared_by_shape_with_a_tolerance(actual, expected, result):
    assert is_close(actual, expected) is result
