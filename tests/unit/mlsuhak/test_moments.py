from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.datasets import load_iris

from mlsuhak.datasets import load_countries
from mlsuhak.moments import correlation, covariance, covariance_matrix, expectation, variance


def test_countries_and_their_regression_slope():
    countries = load_countries(Path(__file__).with_name("countries.csv"))
    x, y = countries["gdp"] / 10_000, countries["satisfaction"]
    found = [variance(x), variance(y), covariance(x, y), correlation(x, y)]
    assert found == pytest.approx([0.820762, 0.522643, 0.533942, 0.815236], abs=5e-7)
    assert covariance(x, y) / variance(x) == pytest.approx(stats.linregress(x, y).slope)


def test_eight_irises_with_either_divisor():
    rows = load_iris().data[:8]
    expected = [0.066094, 0.052656, 0.018125, 0.008281]
    assert covariance_matrix(rows)[0] == pytest.approx(expected, abs=5e-7)
    assert covariance_matrix(rows, ddof=1)[0, 0] == pytest.approx(0.075536, abs=5e-7)


@given(st.integers(2, 30), st.integers(2, 4), st.integers(0, 1), st.integers(0, 1000))
def test_agrees_with_numpy_and_scipy(n, d, ddof, seed):
    table = np.random.default_rng(seed).normal(size=(n, d))
    table.flags.writeable = False
    x, y = table[:, 0], table[:, 1]
    expected = np.cov(table, rowvar=False, ddof=ddof)
    assert covariance_matrix(table, ddof=ddof) == pytest.approx(expected)
    assert [variance(x, ddof=ddof), covariance(x, y, ddof=ddof)] == pytest.approx(expected[0, :2])
    assert correlation(x, y) == pytest.approx(stats.pearsonr(x, y).statistic)


@given(st.integers(2, 30), st.sampled_from([-7.3, -0.1, 0.1, 1e6]), st.integers(0, 1000))
def test_line_has_correlation_one_and_never_more(n, slope, seed):
    x = np.random.default_rng(seed).normal(size=n)
    assert 1 - 1e-12 < np.sign(slope) * correlation(x, slope * x + 3) <= 1


def test_expectation_is_the_binomial_mean():
    k = np.arange(21)
    assert expectation(k, stats.binom.pmf(k, 20, 0.3)) == pytest.approx(6)


def test_offset_of_a_billion_changes_nothing():
    x, y = np.array([1, 2, 4]), np.array([3, 1, 1])
    for f in (covariance, correlation):
        assert f(x + 1e9, y - 1e9) == pytest.approx(f(x, y), rel=1e-12)
    assert variance(x + 1e9) == pytest.approx(14 / 9, rel=1e-12)
    assert covariance_matrix(x + 1e9) == pytest.approx(np.array([[14 / 9]]), rel=1e-12)


@pytest.mark.parametrize("form", [list, pd.Series, pd.DataFrame, lambda v: np.array(v)[:, None]])
def test_every_container_gives_the_same_result(form):
    x, y = form([1, 3]), [6, 2]
    assert (variance(x), covariance(x, y), covariance_matrix(x).tolist()) == (1, -2, [[1]])
    assert correlation(x, y) == pytest.approx(-1)
    assert expectation(x, form([0.25, 0.75])) == 2.5


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: expectation([1, 2], [1, 1]), "합은 1"),
        (lambda: expectation([1, 2], [1.5, -0.5]), "음수"),
        (lambda: expectation([1, 2], [1]), "길이"),
        (lambda: variance([1], ddof=1), "샘플 수"),
        (lambda: variance([1, 2], ddof=-1), "ddof"),
        (lambda: variance([[1, 2], [3, 4]]), "모양"),
        (lambda: covariance([1, 2], [1]), "길이"),
        (lambda: covariance_matrix([[1, np.nan]]), "NaN"),
        (lambda: correlation([1, 2, 3], [0.1, 0.1, 0.1]), "y: 값이 모두 같아서"),
    ],
)
def test_invalid_input_error_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_correlation_of_tiny_values():
    assert correlation(np.array([1, 2, 3]) * 1e-200, [1, 3, 2]) == pytest.approx(0.5)
