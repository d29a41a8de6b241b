import gzip
import json
import subprocess
import sys

import pytest

from support.book_project import BookProject
from support.pyodide_runner import run_in_pyodide

# Each of these wraps around, or raises, with WebAssembly's 32-bit default integer.
INTEGER_EXPRESSIONS = [
    "np.array([100_000])**2",
    "np.arange(100_000).sum()",
    "np.prod([100_000, 100_000])",
    "np.prod([[100_000, 100_000]], 1)",
    "np.power(10, 12)",
    "np.square([100_000])",
    "np.dot([100_000], [100_000])",
    "np.multiply.reduce([100_000, 100_000])",
    "np.linalg.matrix_power([[1, 1], [1, 0]], 60)",
    "(np.array([True]) * 100_000)**2",
    "np.array([3e9]).astype(int)",
    "np.asarray(np.array([3e9]), dtype='int')",
    "list(map(np.prod, [[100_000, 100_000]]))",
    "sum(np.full(4, 2**30))",
    "sum(np.unique([7] * 3, return_counts=True)[1] << 40)",
    "np.argmax([0, 1]) * 100_000 * 100_000",
    "np.bincount(np.random.default_rng(0).integers(3, size=9))",
    "np.arange(3).repeat(np.array([1, 2, 2]))",
]


@pytest.fixture(scope="module")
def integer_results(python_book):
    contexts = json.loads((python_book.html / "_inputs/book/python.json").read_bytes())
    context = next(context for context in contexts.values() if "checks" not in context)
    sources = [*INTEGER_EXPRESSIONS, "np.array([100_000], dtype=np.int32)**2"]
    return run_in_pyodide(python_book.html, [{"code": s, "context": context} for s in sources])


@pytest.mark.parametrize("expression", INTEGER_EXPRESSIONS)
def test_integer_arithmetic_in_pyodide_equals_that_of_the_build(integer_results, expression):
    import numpy as np

    result = integer_results[INTEGER_EXPRESSIONS.index(expression)]
    assert (result["output"], result["error"]) == (f"{eval(expression, {'np': np})!r}\n", None)


def test_explicit_int32_overflows_with_a_notice(integer_results):
    assert integer_results[-1]["output"] == "array([1410065408])\n"
    assert [r["uses_32_bit_integers"] for r in integer_results[-2:]] == [False, True]


def test_runtime_is_at_most_ten_megabytes_gzipped(python_book):
    static = python_book.html / "_static"
    paths = [*static.glob("python/**/*.*"), *static.glob("bundles/python*.js")]
    assert 5e6 < sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) <= 10e6


def test_only_pages_with_editable_code_link_the_script(python_book):
    assert "bundles/python.js" in python_book.read_html("python")
    assert "bundles/python.js" not in python_book.read_html("prose")


def test_notebook_grades_the_exercise_and_keeps_the_pages_names(python_book):
    notebook = json.loads((python_book.html / "notebooks/solved/python.ipynb").read_bytes())
    source = "\n".join(cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code")
    attempt = source.replace("    ...", "    return v[0]")
    output = subprocess.check_output([sys.executable, "-Xutf8", "-c", attempt], encoding="utf-8")
    assert "실패: mean(x) = 1.0\n  나와야 하는 값: 3.0\n" in output
    assert output.endswith("통과: mean([4])\nthe page's own\n")
    assert "sum(v)" not in (
        python_book.html / "notebooks/unsolved/python-unsolved.ipynb"
    ).read_text("utf-8")


def test_invalid_exercises_fail_the_build_at_their_line(python_book, tmp_path):
    text = (python_book.root / "book/python.md").read_text(encoding="utf-8")
    exercise = text[text.index("```{code-exercise}") : text.index("```{solution-start}")]
    exercise = exercise.replace("mean(x) == np.mean(x)", "mean([5]) == 5")
    wrong = exercise.replace("== 4", "== 9")
    book = BookProject(tmp_path, wrong=wrong, stray=exercise, nested=f":::{{note}}\n{exercise}:::")
    output = book.build_expecting_failure()
    assert "book/wrong.md:13: the solution fails this check" in output
    assert "book/stray.md:3: a code exercise must stand between" in output
    assert "book/nested.md:4: " in output
