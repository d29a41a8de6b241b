"""Alignment of pandas labels, beyond the row alignment that test_common.py checks."""

import pandas as pd
import pytest

from mlsuhak.decompositions import condition_number, eigen, is_positive_definite
from mlsuhak.distributions import gaussian_ellipse, multivariate_gaussian_pdf
from mlsuhak.information import kl_divergence
from mlsuhak.logistic import logistic_gradient, logistic_loss
from mlsuhak.moments import correlation
from mlsuhak.perceptron import fire
from mlsuhak.regression import mse, mse_gradient, mse_loss, predict
from mlsuhak.scaling import standardize

TABLE = pd.DataFrame({"a": [1, 2, 6], "b": [300, 100, 200]})
SWAPPED = TABLE[["b", "a"]]
THETA = pd.Series({"intercept": 1, "a": 2, "b": -0.01})


def test_series_are_paired_by_label():
    x, y = pd.Series([1, 2, 3], list("abc")), pd.Series([3, 2, 1], list("cba"))
    assert correlation(x, y) == pytest.approx(1)
    p, q = pd.Series({"H": 0.9, "T": 0.1}), pd.Series({"T": 0.9, "H": 0.1})
    assert kl_divergence(p, q) == pytest.approx(2.535940, abs=5e-7)


def test_standardize_uses_each_columns_own_statistics():
    expected = (SWAPPED - SWAPPED.mean()) / SWAPPED.std(ddof=0)
    assert standardize(SWAPPED, TABLE) == pytest.approx(expected.to_numpy())
    assert standardize(SWAPPED[1:], TABLE) == pytest.approx(expected[1:].to_numpy())


def test_weights_are_paired_with_columns():
    assert predict(THETA, SWAPPED) == pytest.approx([0, 4, 11])
    assert fire(THETA[1:], 0, SWAPPED).tolist() == [0, 1, 1]
    for function in (mse_loss, mse_gradient, logistic_loss, logistic_gradient):
        expected = function(THETA.tolist(), TABLE.to_numpy(), [0, 1, 1])
        assert function(THETA, SWAPPED, [0, 1, 1]) == pytest.approx(expected)


def test_gaussian_parameters_are_paired_with_columns():
    mu, cov = TABLE.mean(), TABLE.cov()
    expected = multivariate_gaussian_pdf(TABLE.to_numpy(), mu.to_numpy(), cov.to_numpy())
    assert multivariate_gaussian_pdf(SWAPPED, mu, cov[::-1]) == pytest.approx(expected)
    assert multivariate_gaussian_pdf(SWAPPED.loc[0], mu, cov) == pytest.approx(expected[0])
    assert gaussian_ellipse(mu, SWAPPED.cov()) == pytest.approx(gaussian_ellipse(mu, cov))


def test_square_matrix_columns_follow_its_rows():
    matrix = pd.DataFrame([[2, 1], [1, 2]], list("ab"), list("ab"))[["b", "a"]]
    assert eigen(matrix)[0] == pytest.approx([3, 1])
    assert condition_number(matrix) == pytest.approx(3)
    assert is_positive_definite(matrix)


def test_unlabeled_values_are_paired_by_position():
    y = pd.Series([1, 5], list("ba"))
    assert mse(y, [1, 5]) == mse(y, pd.Series([1, 5])) == 0
    assert predict(pd.Series([1, 2, -0.01]), TABLE) == pytest.approx([0, 4, 11])


def test_identical_duplicate_labels_are_accepted():
    assert mse(pd.Series([1, 2], list("aa")), pd.Series([1, 4], list("aa"))) == 2


@pytest.mark.parametrize(
    ("function", "args", "message"),
    [
        (mse, (pd.Series([1, 2], [7, 1]), pd.Series([1, 2])), r"y \[7\], y_hat \[0\]"),
        (mse, (pd.Series(1, list("aab")), pd.Series(1, list("aba"))), r"여러 번.*\['a'\]"),
        (mse, (pd.Series(1, list("ab")), pd.Series(1, list("abc"))), r"2개, 3개.*'c'"),
        (standardize, (TABLE.rename(columns={"b": "c"}), TABLE), r"x \['c'\], train \['b'\]"),
        (predict, (THETA[::-1], TABLE), r"theta \['intercept'\], x \['b'\]"),
        (multivariate_gaussian_pdf, (SWAPPED, [3, 200], TABLE.cov()), "이름이 없는 인자"),
    ],
)
def test_ambiguous_labels_are_named(function, args, message):
    with pytest.raises(ValueError, match=message):
        function(*args)
