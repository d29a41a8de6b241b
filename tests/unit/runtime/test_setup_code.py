"""The code that defines a coding exercise's inputs in an exam's notebook."""

import numpy as np
import pytest

from bookbuild.kernel.setup_code import format_setup


def test_only_the_values_that_are_read_are_defined():
    namespace = {"rows": [(np.float64(0.5),), np.array([1, 2])], "solve": np.linalg.solve, "y": 7}
    assert format_setup("solve(rows)", namespace).splitlines() == [
        "import numpy as np",
        "rows = [(0.5,), np.array([1, 2])]",
        "from numpy.linalg import solve",
    ]


def test_a_value_without_source_code_is_named():
    with pytest.raises(ValueError, match="it reads `rng`"):
        format_setup("rng.random()", {"rng": np.random.default_rng(0)})
