from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax
from scipy.stats.contingency import margins
from sklearn.naive_bayes import CategoricalNB

from mlsuhak.probability import (
    conditional,
    posterior,
    posterior_from_logs,
    product_rule,
    sum_rule,
)

PRIOR = np.array([1, 4, 3]) / 8
WHITE = np.array([9 / 12, 5 / 15, 3 / 6])
COLOURS = np.column_stack([WHITE, 1 - WHITE])


def test_three_bottles():
    bottles, colours = sum_rule(product_rule(PRIOR, COLOURS))
    assert bottles == pytest.approx(PRIOR)
    assert colours == pytest.approx([43 / 96, 53 / 96])
    assert posterior(PRIOR, WHITE) == pytest.approx([0.209302, 0.372093, 0.418605], abs=5e-7)


@given(st.integers(1, 6), st.integers(1, 6), st.integers(0, 1000))
def test_rules_undo_each_other_and_give_bayes_theorem(k, m, seed):
    joint = np.random.default_rng(seed).dirichlet(np.ones(k * m)).reshape(k, m)
    p_x, p_y = sum_rule(joint)
    for ours, theirs in zip((p_x, p_y), margins(joint), strict=True):
        assert ours == pytest.approx(theirs.ravel())
    assert product_rule(p_x, conditional(joint)) == pytest.approx(joint)
    assert posterior(p_x, conditional(joint)[:, 0]) == pytest.approx(conditional(joint.T)[0])


@given(st.lists(st.tuples(st.integers(1, 99), st.floats(5e-324, 1e308)), min_size=1, max_size=6))
def test_posterior_matches_exact_fractions_at_any_scale(pairs):
    counts, likelihood = zip(*pairs, strict=True)
    scores = [count * Fraction(value) for count, value in pairs]
    expected = [float(score / sum(scores)) for score in scores]
    prior = np.array(counts) / sum(counts)
    assert posterior(prior, likelihood) == pytest.approx(expected)
    assert posterior_from_logs(prior, np.log(likelihood)) == pytest.approx(expected)


def test_posterior_matches_a_scikit_learn_classifier():
    x, y = np.random.default_rng(0).integers(3, size=(2, 200))
    joint = pd.crosstab(y, x, normalize=True)
    expected = CategoricalNB(alpha=1e-10).fit(x[:, None], y).predict_proba([[2]])[0]
    assert posterior(sum_rule(joint)[0], conditional(joint)[:, 2]) == pytest.approx(expected)


def test_million_observations_do_not_underflow():
    logs = np.array([-1e6, -1e6 - 1, -2e6])
    assert posterior_from_logs(PRIOR, logs) == pytest.approx(softmax(logs + np.log(PRIOR)))


def test_zero_prior_gives_zero_posterior():
    assert posterior([0, 0.5, 0.5], [1e300, 5e-324, 5e-324]).tolist() == [0, 0.5, 0.5]
    assert posterior_from_logs([0, 0.5, 0.5], [0, -9000, -9000]).tolist() == [0, 0.5, 0.5]
    assert posterior([0.5, 0.5], [0, 0.1]).tolist() == [0, 1]


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.DataFrame, np.vstack])
def test_every_container_gives_the_same_result(form):
    half = form([0.5, 0.5])
    assert posterior(half, form([1, 3])) == pytest.approx([0.25, 0.75])
    assert posterior_from_logs(half, form([-np.inf, -3])).tolist() == [0, 1]
    assert product_rule(half, pd.DataFrame(np.eye(2))).tolist() == [[0.5, 0], [0, 0.5]]


def test_inputs_are_not_modified():
    prior, logs = np.array([0.0, 1.0]), np.array([-np.inf, -1.0])
    prior.flags.writeable = logs.flags.writeable = False
    assert posterior(prior, prior).tolist() == posterior_from_logs(prior, logs).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (posterior, ([1, 4, 3], WHITE), "prior: 확률의 합은 1이어야 하는데 8"),
        (posterior, ([1.5, -0.5], [1, 1]), "prior: 확률은 음수"),
        (posterior, ([1, 0], [1, -1]), "likelihood: 우도는 음수"),
        (posterior, (PRIOR, [1]), "prior 3개, likelihood 1개"),
        (posterior, (PRIOR, COLOURS), "likelihood: 모양"),
        (posterior, ([1, 0], [0, 1]), "일어날 수 없는 관찰"),
        (posterior_from_logs, ([1, 0], [-np.inf, 0]), "일어날 수 없는 관찰"),
        (posterior_from_logs, ([1, 0], [-np.inf, np.nan]), "log_likelihood: NaN"),
        (posterior_from_logs, ([1, 0], [0, np.inf]), "log_likelihood: NaN"),
        (posterior_from_logs, ([1, 0], [0, [1, 2]]), "log_likelihood: 실수 배열"),
        (posterior_from_logs, ([1, 0], ["0", "1"]), "log_likelihood: 실수 배열"),
        (posterior_from_logs, (PRIOR, [0]), "prior 3개, log_likelihood 1개"),
        (product_rule, (PRIOR, WHITE), "행마다 합이 1이어야 하는데 2번째 행"),
        (product_rule, ([1], [[2, -1]]), "p_y_given_x: 확률은 음수"),
        (product_rule, ([1], COLOURS), "p_x 1개, p_y_given_x 3개"),
        (sum_rule, ([[14, 1], [6, 10]],), "joint: 확률의 합은 1이어야 하는데 31"),
        (conditional, ([[0.5, 0.5], [0, 0]],), "2번째 행은 확률이 0"),
    ],
)
def test_invalid_input_error_names_the_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
