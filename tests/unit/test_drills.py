from fractions import Fraction

import numpy as np
import pytest

from bookbuild.kernel.blocks import BlockError
from bookbuild.kernel.drills import format_value, run_block
from bookbuild.parsing.markers import get_assertion_indices, strip_markers

CODE = "n = rng.integers(1, 1000)\nassert n > 0"


def create_drill(code=CODE, text="<<n>>", options=""):
    return f":label: ex-drill\n{options}\n```python\n{code}\n```\n\n{text}\n"


@pytest.mark.parametrize(
    ("value", "spec", "prose", "latex"),
    [
        (np.int64(-3), "", "−3", "-3"),
        (2.0, "", "2", "2"),
        (100.0, "", "100", "100"),
        (0.1 + 0.2, "", "0.3", "0.3"),
        (-1e-17, "", "0", "0"),
        (-0.0001, ".3f", "0.000", "0.000"),
        (Fraction(-2, 6), "", "−1/3", r"-\frac{1}{3}"),
        (Fraction(4, 2), "", "2", "2"),
        (Fraction(1, 3), ".2f", "0.33", "0.33"),
        (3, "+", "+ 3", "+ 3"),
        (-0.5, "+.2f", "− 0.50", "- 0.50"),
        (-3, "()", "(−3)", "(-3)"),
        (3, "()", "3", "3"),
        (0.448, ".1%", "44.8%", r"44.8\%"),
        (12345, ",", "12,345", "12{,}345"),
        (np.array([1, -0.5]), "", "(1, −0.5)", "(1, -0.5)"),
        ("크다", "", "크다", "크다"),
    ],
)
def test_value_is_formatted_for_prose_and_math(value, spec, prose, latex):
    assert format_value(value, spec, is_math=False) == prose
    assert format_value(value, spec, is_math=True) == latex


def test_variants_are_distinct_and_reproducible_from_their_seed():
    variants = run_block(create_drill(options=":variants: 40\n"), {})
    assert len({variant["text"] for variant in variants}) == 40
    last = variants[-1]
    assert run_block(create_drill(options=f":seed: {last['seed']}\n"), {})[0] == last


def test_variant_keeps_line_numbers_and_marks_each_value():
    content = create_drill(text="<<n>>\n$<<np.eye(2)>>$ <<n / 7:.1f>>")
    variant = run_block(content, {"np": np})[0]
    n, matrix, rounded = (variant["values"][i] for i in get_assertion_indices(variant["text"]))
    assert (matrix, rounded) == ([[1, 0], [0, 1]], n / 7)
    expected = rf"$\begin{{bmatrix}} 1 & 0 \\ 0 & 1 \end{{bmatrix}}$ {n / 7:.1f}"
    assert strip_markers(variant["text"]).split("\n") == [""] * 7 + [f"{n:.0f}", expected, ""]


def test_particle_agrees_with_each_variant():
    content = create_drill("n = rng.integers(2, 4)\nassert n", "$<<n>>$을")
    texts = {strip_markers(variant["text"]).strip() for variant in run_block(content, {})}
    assert texts == {"$2$를", "$3$을"}


def test_drill_leaves_the_page_namespace_unchanged():
    namespace = {"np": np, "data": np.zeros(2)}
    run_block(create_drill(f"{CODE}\ndata += 1\nassert np.sum(data) == 2"), namespace)
    assert namespace.keys() == {"np", "data"}
    assert not namespace["data"].any()


@pytest.mark.parametrize(
    ("content", "message", "line_offset"),
    [
        (":label: ex-drill\n\n<<1>>\n", "starts with a ```python block", 0),
        (create_drill("n = 1"), "must assert", 3),
        (create_drill("n = 1\nassert n == 2"), "seed 0 raised AssertionError", 4),
        (create_drill("n = 1\nassert n =="), "SyntaxError", 4),
        (create_drill("n = rng.integers(1, 9) / 0\nassert n"), "RuntimeWarning", 3),
        (create_drill("n = 1\nassert n"), "same text", 0),
        (create_drill(text="\n<<missing>>"), "NameError", 8),
        (create_drill(text="<<1 / 3>>"), "needs a format", 7),
        (create_drill(text="<<n > 0>>"), "got bool", 7),
        (create_drill(text="<<[[n]]>>"), "2-d inside", 7),
        (create_drill(options=":variants: 1000\n"), "from 2 to 200", 0),
    ],
)
def test_authoring_error_is_reported_at_its_line(content, message, line_offset):
    with pytest.raises(BlockError, match=message) as raised:
        run_block(content, {})
    assert raised.value.line_offset == line_offset
