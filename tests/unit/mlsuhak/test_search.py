import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brute
from scipy.stats import kstest

from mlsuhak import search
from mlsuhak.search import exhaustive_search, random_search

SEARCHES = [
    lambda loss, bounds: exhaustive_search(loss, bounds, points=3),
    lambda loss, bounds: random_search(loss, bounds, draws=9),
]


def bowl(theta):
    return theta @ theta


def fail_if_called(theta):
    pytest.fail("a refused search must not score anything")


@given(st.integers(1, 3), st.integers(2, 6), st.integers(0, 1000))
def test_grid_agrees_with_scipy(d, points, seed):
    rng = np.random.default_rng(seed)
    bounds, target = np.sort(rng.normal(size=(d, 2))), rng.normal(size=d)

    def loss(theta):
        return bowl(theta - target)

    theta, best, _, losses = brute(loss, bounds.tolist(), Ns=points, finish=None, full_output=True)
    found = exhaustive_search(loss, bounds, points=points)
    assert found.theta == pytest.approx(np.atleast_1d(theta))
    assert found.loss == pytest.approx(best)
    assert found.losses == pytest.approx(losses.ravel())


def test_grid_is_every_combination_and_a_tie_goes_to_the_first():
    found = exhaustive_search(lambda theta: 1, [(0, 2), (10, 30)], points=3)
    assert list(map(tuple, found.thetas)) == list(itertools.product([0, 1, 2], [10, 20, 30]))
    assert found.theta.tolist() == [0, 10]


@pytest.mark.parametrize(
    ("d", "points", "size"),
    [
        (2, 1001, "1,002,001개"),
        (10, 10, "10,000,000,000개"),
        (7850, 10, r"10\^7850개"),
        (64, np.int64(2), "18,446,744,073,709,551,616개"),
        (1, 10**12, "1,000,000,000,000개"),
    ],
)
def test_large_grid_is_rejected_with_its_size(d, points, size):
    with pytest.raises(ValueError, match=size):
        exhaustive_search(fail_if_called, [(0, 1)] * d, points=points)


def test_limit_itself_is_allowed(monkeypatch):
    monkeypatch.setattr(search, "MAX_CANDIDATES", 27)
    assert len(exhaustive_search(bowl, [(0, 1)] * 3, points=3).losses) == 27
    assert len(random_search(bowl, [(0, 1)], draws=27).losses) == 27


@pytest.mark.parametrize(("d", "draws"), [(1, 1_000_001), (7850, 2000)])
def test_too_many_draws_are_rejected(d, draws):
    with pytest.raises(ValueError, match=f"{draws:,}개입니다"):
        random_search(fail_if_called, [(0, 1)] * d, draws=draws)


def test_draws_are_uniform_in_their_own_bounds_and_the_best_is_returned():
    found = random_search(bowl, [(-1, 1), (10, 30)], draws=2000)
    assert kstest(found.thetas[:, 0], "uniform", (-1, 2)).pvalue > 0.01
    assert kstest(found.thetas[:, 1], "uniform", (10, 20)).pvalue > 0.01
    assert found.loss == pytest.approx(min(map(bowl, found.thetas)))
    assert found.loss == pytest.approx(bowl(found.theta))


def test_seed_fixes_the_draws_and_more_draws_extend_them():
    def draw(count, seed):
        return random_search(bowl, [(0, 1)] * 2, draws=count, seed=seed).thetas

    assert np.array_equal(draw(5, 1), draw(9, 1)[:5])
    assert not np.array_equal(draw(5, 1), draw(5, 2))


@pytest.mark.parametrize("run", SEARCHES)
class TestBothSearches:
    @pytest.mark.parametrize("form", [np.array, pd.DataFrame])
    def test_every_container_gives_the_same_result(self, run, form):
        bounds = [(-1, 2), (3, 3)]
        assert np.array_equal(run(bowl, form(bounds)).thetas, run(bowl, bounds).thetas)

    def test_loss_that_edits_its_argument_leaves_the_record_alone(self, run):
        def modify_argument(theta):
            theta -= 5
            return theta**2

        assert np.array_equal(run(modify_argument, [(0, 1)]).thetas, run(bowl, [(0, 1)]).thetas)

    def test_infinite_loss_is_never_selected(self, run):
        assert run(lambda theta: np.inf if theta[0] < 0.5 else 1, [(0, 1)]).theta[0] >= 0.5

    @pytest.mark.parametrize(
        ("loss", "bounds", "cause"),
        [
            (bowl, (0, 1), r"\(m, 2\)"),
            (bowl, [(0, 1), (2, 1)], r"bounds\[1\]: 하한"),
            (bowl, [(0, np.inf)], "무한대"),
            (bowl, [], "비어"),
            (lambda theta: theta, [(0, 1)] * 2, "수 하나"),
            (lambda theta: None, [(0, 1)], "None"),
            (lambda theta: np.nan, [(0, 1)], "NaN"),
        ],
    )
    def test_invalid_input_error_names_the_cause(self, run, loss, bounds, cause):
        with pytest.raises(ValueError, match=cause):
            run(loss, bounds)


@pytest.mark.parametrize(
    ("run", "options", "cause"),
    [
        (exhaustive_search, {"points": 1}, "points"),
        (exhaustive_search, {"points": 2.5}, "points"),
        (random_search, {"draws": 0}, "draws"),
        (random_search, {"draws": 1, "seed": None}, "seed"),
    ],
)
def test_invalid_counts_are_named(run, options, cause):
    with pytest.raises(ValueError, match=cause):
        run(fail_if_called, [(0, 1)], **options)
