import pytest

from bookbuild.runtime.interpreter import MAX_OUTPUT_LENGTH


@pytest.fixture
def run_code(run_cells, run_request):
    context = run_cells().cell_inputs[0]
    return lambda code: run_request(code, context)


@pytest.mark.parametrize(
    ("code", "expected"), [("print(1)\n'a'", "1\n'a'\n"), ("2;", ""), ("", "")]
)
def test_final_expression_is_displayed_as_in_a_notebook(run_code, code, expected):
    result = run_code(code)
    assert (result["output"], result["error"]) == (expected, None)


def test_cell_without_output_shows_what_it_assigned(run_code):
    assert run_code("a, b = 1, np.ones(2)\nf = len")["variables"] == {
        "a": "1",
        "b": "array([1., 1.])",
    }


def test_small_values_are_not_shown_as_zero(run_code):
    assert run_code("a = np.array([1e-9])")["variables"] == {"a": "array([1.e-09])"}


def test_output_is_truncated_at_the_limit(run_code):
    result = run_code("for _ in range(9999): print('abcdefg')")
    assert len(result["output"]) == MAX_OUTPUT_LENGTH
    assert result["is_truncated"]


@pytest.mark.parametrize(
    ("code", "error_type", "lines"),
    [
        ("def f():\n    return np.ones(2) + np.ones(3)\n\nf()", "ValueError", [4, 2]),
        ("a = 1\nif a\n    pass", "SyntaxError", [2]),
        ("raise SystemExit", "SystemExit", [1]),
        ("plot([1, 2], [1])", "PlotError", [1]),
        ("plot(np.ones((2, 2)))", "PlotError", [1]),
        ("plot([1], 'r--')", "PlotError", [1]),
        ("plot(range(25_001))", "PlotError", [1]),
        ("plot()", "PlotError", [1]),
    ],
)
def test_error_names_only_the_readers_lines(run_code, code, error_type, lines):
    error = run_code(code)["error"]
    assert (error["type"], error["lines"]) == (error_type, lines)


def test_plot_collects_series_with_gaps_for_nonfinite_values(run_code):
    assert run_code("plot([3, np.inf]); plot([1], [2], 'o', label='점')")["series"] == [
        {"x": [0, 1], "y": [3, None], "style": "-", "label": ""},
        {"x": [1], "y": [2], "style": "o", "label": "점"},
    ]
