import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from mlsuhak.likelihood import (
    bernoulli_log_likelihood,
    categorical_log_likelihood,
    gaussian_log_likelihood,
)
from mlsuhak.logistic import log_loss
from mlsuhak.regression import mse

FLIPS = st.lists(st.booleans(), min_size=1, max_size=40)


def test_three_heads_and_two_tails():
    best = bernoulli_log_likelihood([1, 1, 1, 0, 0], 0.6)
    assert [best, np.exp(best)] == pytest.approx([-3.365058, 0.034560], abs=5e-7)


@given(FLIPS, st.floats(0, 1))
def test_coin_agrees_with_scipy_and_peaks_at_the_share_of_heads(flips, q):
    ours = bernoulli_log_likelihood(flips, q)
    assert ours == pytest.approx(stats.bernoulli.logpmf(np.array(flips, int), q).sum())
    assert ours <= bernoulli_log_likelihood(flips, np.mean(flips)) + 1e-12


@given(st.lists(st.integers(0, 20), min_size=2, max_size=6).filter(any), st.integers(0, 1000))
def test_bag_agrees_with_scipy_and_peaks_at_the_shares(counts, seed):
    q = np.random.default_rng(seed).dirichlet(np.ones(len(counts)))
    kinds = np.arange(len(counts))
    expected = stats.rv_discrete(values=(kinds, q)).logpmf(np.repeat(kinds, counts)).sum()
    assert categorical_log_likelihood(counts, q) == pytest.approx(expected)
    assert expected <= categorical_log_likelihood(counts, np.divide(counts, sum(counts))) + 1e-12


@given(st.integers(2, 40), st.floats(-5, 5), st.floats(0.01, 10))
def test_gaussian_agrees_with_scipy_and_peaks_at_the_moments(n, mu, sigma):
    x = np.random.default_rng(n).normal(size=n)
    ours = gaussian_log_likelihood(x, mu, sigma)
    assert ours == pytest.approx(stats.norm.logpdf(x, mu, sigma).sum())
    assert ours <= gaussian_log_likelihood(x, x.mean(), x.std()) + 1e-12


@given(FLIPS, st.floats(0.01, 0.99))
def test_two_losses_are_negative_log_likelihoods(y, q):
    n, guess = len(y), np.full(len(y), q)
    assert -bernoulli_log_likelihood(y, q) / n == pytest.approx(log_loss(y, guess))
    gaussian = mse(y, guess) / 2 + np.log(2 * np.pi) / 2
    assert -gaussian_log_likelihood(y, q, 1) / n == pytest.approx(gaussian)


def test_million_observations_do_not_underflow():
    assert bernoulli_log_likelihood(np.ones(1075), 0.5) == pytest.approx(-745.133219, abs=5e-7)
    n = 10**6
    flips = np.arange(n) % 2
    assert bernoulli_log_likelihood(flips, 0.5) == pytest.approx(-n * np.log(2))
    assert categorical_log_likelihood([n, 0], [0.5, 0.5]) == pytest.approx(-n * np.log(2))
    far = gaussian_log_likelihood(1e9 + flips, 1e9 + 0.5, 0.5)
    assert far == pytest.approx(n * stats.norm.logpdf(0.5, 0, 0.5))


def test_certain_data_scores_zero_and_impossible_data_minus_infinity():
    assert bernoulli_log_likelihood([1] * 5, 1) == 0
    assert categorical_log_likelihood([5, 0], [1, 0]) == 0
    assert bernoulli_log_likelihood([1, 0], 1) == -np.inf
    assert categorical_log_likelihood([5, 1], [1, 0]) == -np.inf


@pytest.mark.parametrize("form", [list, pd.Series, pd.DataFrame, lambda v: np.array(v)[:, None]])
def test_every_container_gives_the_same_result(form):
    expected = pytest.approx(np.log(0.25 * 0.75))
    assert bernoulli_log_likelihood(form([1, 0]), 0.25) == expected
    assert categorical_log_likelihood(form([1, 1]), form([0.25, 0.75])) == expected
    assert gaussian_log_likelihood(form([3, 3]), 3, 1) == pytest.approx(-np.log(2 * np.pi))


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (bernoulli_log_likelihood, ([], 0.5), "비어 있습니다"),
        (bernoulli_log_likelihood, ([3, 2], 0.5), "정수여야 하는데 3"),
        (bernoulli_log_likelihood, ([1, 0], 60), "1 이하여야"),
        (bernoulli_log_likelihood, ([1, 0], [0.5, 0.6]), "실수 하나"),
        (categorical_log_likelihood, ([1, 2], [1, 2]), "합은 1이어야"),
        (categorical_log_likelihood, ([0.5, 0.5], [0.5, 0.5]), "정수여야 하는데 0.5"),
        (categorical_log_likelihood, ([-1, 2], [0.5, 0.5]), "정수여야 하는데 -1"),
        (categorical_log_likelihood, ([1], [0.5, 0.5]), "길이가 서로 다릅니다"),
        (gaussian_log_likelihood, ([1, 2], 0, 0), "0보다 커야"),
        (gaussian_log_likelihood, ([1, np.nan], 0, 1), "NaN"),
    ],
)
def test_invalid_input_error_names_the_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
