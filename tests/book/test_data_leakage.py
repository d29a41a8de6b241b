"""Chapter 10's models learn nothing from their test sets."""

from unittest.mock import patch

import numpy as np
import pytest
from sklearn import datasets

from bookbuild.parsing.page import read_page
from support.book_project import REPOSITORY

LOADERS = {"multiple-regression": "load_diabetes", "logistic-regression": "load_breast_cancer"}


def run_lesson(name, corrupted_rows=()):
    """Return the names that the lesson's cells define, without its figures and exercises."""
    load_original, rows = getattr(datasets, LOADERS[name]), list(corrupted_rows)

    def load_corrupted(**options):
        x, y = load_original(**options)
        x[rows], y[rows] = 3 * x[rows] + 1, y.min() + y.max() - y[rows]
        return x, y

    page, namespace = read_page(REPOSITORY, f"book/10-projects/{name}.md"), {}
    end = next(index for index, line in enumerate(page.lines) if line.endswith("# 연습문제"))
    with patch.object(datasets, LOADERS[name], load_corrupted):
        for cell in page.cells:
            if cell.start < end and "figure" not in cell.options:
                exec(cell.code, namespace)
    return namespace


def get_learned_values(namespace):
    """Return every fitted parameter vector and every chosen hyperparameter."""
    return {
        name: getattr(value, "theta", getattr(value, "coef_", value))
        for name, value in namespace.items()
        if hasattr(value, "theta") or hasattr(value, "coef_") or name.startswith(("best", "final_"))
        if not isinstance(value, type)
    }


# With corrupted labels, a precision can be 0 / 0.
@pytest.mark.filterwarnings("ignore:invalid value encountered in scalar divide")
@pytest.mark.parametrize("name", LOADERS)
def test_only_the_training_and_validation_sets_affect_the_models(name):
    original = run_lesson(name)
    expected, corrupted = get_learned_values(original), run_lesson(name, original["test"])
    assert not np.array_equal(corrupted["X_test"], original["X_test"])
    np.testing.assert_equal(get_learned_values(corrupted), expected)

    without_validation = run_lesson(name, original["valid"])
    np.testing.assert_equal(without_validation["X_train"], original["X_train"])
    with pytest.raises(AssertionError):
        np.testing.assert_equal(get_learned_values(without_validation), expected)
