import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import log_loss

from mlsuhak.information import (
    cross_entropy,
    entropy,
    gaussian_entropy,
    kl_divergence,
    self_information,
)

DIE = np.full(6, 1 / 6)
LOADED = np.array([3, 1, 1, 1, 3, 3]) / 12
WEIGHTS = (
    st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), min_size=1, max_size=8)
    .map(np.array)
    .filter(lambda weights: weights.sum(axis=0).all())
)


@pytest.mark.parametrize(
    ("function", "arguments", "bits"),
    [
        (entropy, [np.array([4, 6, 4, 1, 1]) / 16], 2.030639),
        (entropy, [DIE], 2.584963),
        (entropy, [[0.2] * 5], 2.321928),
        (entropy, [[0.95] + [0.01] * 5], 0.402493),
        (cross_entropy, [DIE, LOADED], 2.792481),
        (cross_entropy, [[0.7, 0.3], [0.7, 0.3]], 0.881291),
        (kl_divergence, [DIE, LOADED], 0.207519),
        (kl_divergence, [LOADED, DIE], 0.188722),
        (kl_divergence, [[0.9, 0.1], [0.1, 0.9]], 2.535940),
    ],
)
def test_books_values_are_in_bits(function, arguments, bits):
    assert function(*arguments) == pytest.approx(bits, abs=5e-7)


@given(WEIGHTS, st.sampled_from([2, np.e, 10]))
def test_agrees_with_scipy_and_keeps_the_identities(weights, base):
    p, q = (weights / weights.sum(axis=0)).T
    h, kl = entropy(p, base=base), kl_divergence(p, q, base=base)
    assert [h, kl] == pytest.approx([stats.entropy(p, base=base), stats.entropy(p, q, base=base)])
    assert cross_entropy(p, q, base=base) == pytest.approx(h + kl)
    assert 0 <= h <= math.log(len(p), base) + 1e-12
    assert kl >= kl_divergence(p, p) == 0


def test_log_loss_is_a_mean_cross_entropy_in_nats():
    q = np.random.default_rng(0).dirichlet(np.ones(3), size=6)
    y = [0, 1, 2, 2, 1, 0]
    losses = [cross_entropy(*pair, base=np.e) for pair in zip(np.eye(3)[y], q, strict=True)]
    assert np.mean(losses) == pytest.approx(log_loss(y, q))


@pytest.mark.parametrize("sigma", [1e-300, 0.1, 1, 7, 1e300])
def test_gaussian_entropy_agrees_with_scipy(sigma):
    nats = stats.norm(scale=sigma).entropy()
    assert gaussian_entropy(sigma=sigma, base=np.e) == pytest.approx(nats)
    assert gaussian_entropy(sigma=sigma) == pytest.approx(nats / math.log(2))


def test_certainty_is_a_plain_positive_zero():
    sure = [1, 0]
    zeros = self_information(1), entropy(sure), cross_entropy(sure, sure), kl_divergence(sure, sure)
    assert [repr(zero) for zero in zeros] == ["0.0"] * 4


def test_only_the_impossible_is_infinite():
    half = [0.5, 0.5]
    assert self_information(0) == cross_entropy(half, [1, 0]) == math.inf
    assert kl_divergence(half, [1, 0]) == math.inf
    assert self_information(5e-324) == 1074
    assert kl_divergence(half, [1, 5e-324]) == 536


def test_rounding_in_the_input_gives_nothing_negative():
    # For close distributions, KL is Σ (p − q)² / 2p in nats. Normalized, q is 0.5 ± 5e-8.
    expected = 2 * 5e-8**2 / math.log(2)
    assert kl_divergence([0.5, 0.5], [0.5, 0.5000001]) == pytest.approx(expected, 1e-6, abs=0)
    assert 0 <= entropy([1.0000001]) < 1e-6


def test_million_outcomes():
    assert entropy(np.full(2**20, 2.0**-20)) == pytest.approx(20)


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.DataFrame, np.vstack])
def test_every_container_gives_the_same_result(form):
    p, q = form([0.5, 0.5, 0]), np.array([0.5, 0.25, 0.25])
    q.flags.writeable = False
    assert self_information(p).tolist() == [1, 1, math.inf]
    assert [entropy(p), cross_entropy(p, q), kl_divergence(p, q)] == [1, 1.5, 0.5]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: entropy([4, 6, 4, 1, 1]), "p: 확률의 합은 1이어야 하는데 16"),
        (lambda: entropy([1.5, -0.5]), "p: 확률은 음수"),
        (lambda: entropy(np.full((2, 2), 0.25)), "p: 모양"),
        (lambda: entropy(DIE, base=1), "base: 로그의 밑은 1보다"),
        (lambda: entropy(DIE, base="e"), "base: 유한한 실수"),
        (lambda: cross_entropy([1, 0], [0.7, 0.7]), "q: 확률의 합"),
        (lambda: kl_divergence(DIE, [1]), "p 6개, q 1개"),
        (lambda: self_information(1.5), "1 이하여야 하는데 1.5"),
        (lambda: self_information([0.5, -0.1]), "1 이하여야 하는데 -0.1"),
        (lambda: self_information(np.nan), "p: NaN"),
        (lambda: gaussian_entropy(sigma=0), "sigma: 0보다 커야"),
    ],
)
def test_invalid_input_error_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
