"""Statistics for estimation and testing against SciPy and scikit-learn."""

from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import r2_score

from mlsuhak.datasets import load_countries
from mlsuhak.inference import chi_squared, r_squared, standard_error
from mlsuhak.matrices import normal_equation
from mlsuhak.regression import predict


def test_reference_values():
    countries = load_countries(Path(__file__).with_name("countries.csv"))
    x, y = countries["gdp"] / 10_000, countries["satisfaction"]
    assert r_squared(y, predict(normal_equation(x, y), x)) == pytest.approx(0.664609, abs=5e-7)
    assert chi_squared([[30, 10], [20, 40]]) == pytest.approx(16.666667, abs=5e-7)


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-200, 0), (1e90, 0), (1, 2.0**52)])
def test_statistics_match_baselines_at_any_scale_and_offset(scale, offset):
    y, y_hat = np.random.default_rng(0).integers(0, 20, (2, 31))
    assert r2_score(y, y_hat) < 0
    actual = r_squared(scale * y + offset, scale * y_hat + offset)
    assert actual == pytest.approx(r2_score(y, y_hat))
    assert standard_error(scale * y + offset) / scale == pytest.approx(stats.sem(y))


@pytest.mark.parametrize("scale", [1, 10**12])
def test_chi_squared_matches_scipy_on_a_rectangular_table(scale):
    counts = scale * np.array([[3, 0, 9], [4, 7, 2]])
    expected = stats.chi2_contingency(counts.astype(float)).statistic
    assert chi_squared(counts) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (standard_error, ([1],), "2개 이상"),
        (r_squared, ([0.1] * 3, [1, 2, 3]), "모두 같아서"),
        (chi_squared, ([1, 2, 3],), "2개 이상"),
        (chi_squared, ([[1, 0], [2, 0]],), "합이 0"),
        (chi_squared, ([[0, 0], [2, 1]],), "합이 0"),
        (chi_squared, ([[0.3, 0.1], [0.2, 0.4]],), "정수여야"),
    ],
)
def test_undefined_statistic_is_rejected(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
