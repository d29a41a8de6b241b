import math
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, SGDRegressor

from mlsuhak import history
from mlsuhak.datasets import load_countries
from mlsuhak.descent import descend
from mlsuhak.history import Stop
from mlsuhak.regression import mse_gradient, mse_loss

COUNTRIES = load_countries(Path(__file__).with_name("countries.csv"))
X, Y = COUNTRIES["gdp"] / 10_000, COUNTRIES["satisfaction"]


def fit(data=(X, Y), start=(0, 0), *, rate=0.01, epochs=100, **options):
    return descend(mse_loss, mse_gradient, start, data, rate=rate, epochs=epochs, **options)


def descend_quadratic(start=1, *, rate=0.25, epochs=10, **options):
    return descend(lambda t: t @ t, lambda t: 2 * t, start, rate=rate, epochs=epochs, **options)


def record_batches(count, **options):
    seen = []

    def spy(theta, x, y):
        assert np.array_equal(y, -x), "shuffling must keep each x with its y"
        seen.append(x.tolist())
        return 0

    x = np.arange(count)
    descend(lambda *_: 0, spy, 0, (x, -x), rate=1, **options)
    return seen


def approximate_to_six_decimals(values):
    return pytest.approx(values, abs=5e-7)


@pytest.mark.parametrize(
    ("epoch", "row"),
    [
        (0, [0, 0, 42.982581]),
        (1, [0.130323, 0.546907, 17.286374]),
        (2, [0.213032, 0.888928, 7.220559]),
        (5, [0.322784, 1.319566, 1.126084]),
        (20, [0.400992, 1.449401, 0.721997]),
        (100, [0.634213, 1.395338, 0.650356]),
    ],
)
def test_table_b(epoch, row):
    run = fit()
    assert run.epochs[epoch] == epoch
    assert [*run.thetas[epoch], run.losses[epoch]] == approximate_to_six_decimals(row)


def test_table_c_is_the_same_descent_unfinished_and_finished():
    short, long = fit(), fit(rate=0.05, epochs=10_000, tolerance=1e-9)
    assert [*short.theta, short.loss] == approximate_to_six_decimals([0.634213, 1.395338, 0.650356])
    assert [*long.theta, long.loss] == approximate_to_six_decimals([3.839382, 0.650545, 0.175290])
    assert (short.reason, long.reason) == (Stop.EPOCHS, Stop.CONVERGED)


def test_learning_rates():
    losses = [fit(rate=rate).loss for rate in (0.0001, 0.0005, 0.001, 0.01, 0.05)]
    assert losses == approximate_to_six_decimals(
        [20.700107, 1.703693, 0.752274, 0.650356, 0.410295]
    )
    too_fast = fit(rate=0.054)
    assert (round(too_fast.loss, 2), too_fast.reason) == (2378.46, Stop.WORSE)


@pytest.mark.parametrize(
    ("batch_size", "row"), [(None, [0.333333, 0.766667, 2.565185]), (1, [0.692, 1.436, 0.111493])]
)
def test_one_epoch_on_three_samples(batch_size, row):
    run = fit(([1, 2, 3], [2, 3, 5]), rate=0.05, epochs=1, batch_size=batch_size, shuffle=False)
    assert [*run.theta, run.loss] == approximate_to_six_decimals(row)


@pytest.mark.parametrize(("start", "end"), [(0.5, 0.930403), (-0.5, -1.057454)])
def test_start_decides_which_minimum(start, end):
    run = descend(
        lambda x: x**4 - 2 * x**2 + 0.5 * x,
        lambda x: 4 * x**3 - 4 * x + 0.5,
        start,
        rate=0.05,
        epochs=200,
    )
    assert run.theta == approximate_to_six_decimals([end])


class TestAgainstScikitLearn:
    rng = np.random.default_rng(0)
    x = rng.normal(size=(50, 4))
    y = 1 + x @ [1, -2, 3, 0] + rng.normal(size=50)

    @pytest.mark.parametrize("momentum", [0, 0.5])
    def test_batch_descent_reaches_least_squares(self, momentum):
        model = LinearRegression().fit(self.x, self.y)
        run = fit((self.x, self.y), np.zeros(5), rate=0.2, epochs=200, momentum=momentum)
        assert run.theta == pytest.approx([model.intercept_, *model.coef_], abs=1e-9)

    def test_sgd_takes_the_same_steps(self):
        # scikit-learn halves the squared error, so its rate is twice ours.
        model = SGDRegressor(
            penalty=None, learning_rate="constant", eta0=0.02, max_iter=3, tol=None, shuffle=False
        ).fit(self.x, self.y)
        run = fit((self.x, self.y), np.zeros(5), epochs=3, batch_size=1, shuffle=False)
        assert run.theta == pytest.approx([*model.intercept_, *model.coef_], abs=1e-12)


@pytest.mark.filterwarnings("error")
class TestDivergence:
    @pytest.mark.parametrize(
        "options", [{}, {"batch_size": 1}, {"momentum": 0.9}, {"tolerance": 1e-6}]
    )
    def test_raw_dollars_stop_at_the_last_finite_state(self, options):
        run = fit((COUNTRIES["gdp"], Y), **options)
        assert run.reason is Stop.DIVERGED
        assert run.epoch < 100
        assert np.isfinite(run.thetas).all() and np.isfinite(run.losses).all()

    @pytest.mark.parametrize(
        ("loss", "gradient"),
        [
            (lambda t: math.cosh(t[0]), lambda t: math.sinh(t[0])),
            (lambda t: abs(t[0]), lambda t: math.sinh(t[0])),
        ],
    )
    def test_pythons_own_overflow_is_divergence_too(self, loss, gradient):
        assert descend(loss, gradient, 3, rate=1, epochs=9).reason is Stop.DIVERGED


class TestBatches:
    def test_last_short_batch_is_used(self):
        seen = record_batches(5, epochs=1, batch_size=2, shuffle=False)
        assert seen == [[0, 1], [2, 3], [4]]

    def test_every_epoch_sees_each_sample_once_in_a_new_order(self):
        seen = record_batches(31, epochs=2, batch_size=8)
        assert list(map(len, seen)) == [8, 8, 8, 7] * 2
        first, second = np.concatenate(seen).reshape(2, 31).tolist()
        assert sorted(first) == sorted(second) == list(range(31))
        assert first != second

    @pytest.mark.parametrize("size", [31, 1000])
    def test_batch_of_everything_is_batch_descent(self, size):
        assert np.array_equal(fit(batch_size=size).thetas, fit().thetas)

    def test_only_the_seed_decides_the_order(self):
        a, b, c = (fit(epochs=3, batch_size=4, seed=seed).thetas for seed in (1, 1, 2))
        assert np.array_equal(a, b)
        assert not np.array_equal(a, c)

    def test_recorded_loss_is_of_all_the_data(self):
        run = fit(epochs=3, batch_size=4)
        assert run.losses == pytest.approx([mse_loss(theta, X, Y) for theta in run.thetas])


class TestMomentum:
    def test_velocity_accumulates(self):
        # Moves: −0.5, then 0.5(−0.5) − 0.25, then 0.5(−0.5) − 0.
        assert descend_quadratic(epochs=3, momentum=0.5).thetas.ravel().tolist() == [
            1,
            0.5,
            0,
            -0.25,
        ]

    def test_momentum_converges_in_fewer_epochs(self):
        assert fit(epochs=400, momentum=0.9).loss < 0.177 < 0.4 < fit(epochs=400).loss


class TestStopping:
    def test_run_stops_at_first_epoch_within_tolerance(self):
        run = descend_quadratic(tolerance=0.25)
        assert (run.reason, run.epoch, run.theta[0]) == (Stop.CONVERGED, 3, 0.125)

    def test_tolerance_is_judged_on_all_the_data(self):
        # Each step fits its own sample exactly, so that sample's gradient is zero.
        data = ([0, 0], [1, -1])
        assert fit(data, rate=0.5, epochs=5, batch_size=1, tolerance=0.1).epoch == 5

    def test_stop_callback_ends_the_run(self):
        run = descend_quadratic(stop=lambda theta: theta[0] < 0.3)
        assert (run.reason, run.epoch) == (Stop.EARLY, 2)

    def test_large_rate_increases_the_loss(self):
        run = descend_quadratic(rate=1.1, epochs=1)
        assert [*run.theta, run.loss] == pytest.approx([-1.2, 1.44])
        assert run.reason is Stop.WORSE

    def test_no_epochs_return_the_start(self):
        run = descend_quadratic(epochs=0)
        assert (run.reason, run.thetas.tolist()) == (Stop.EPOCHS, [[1]])


class TestHistory:
    @pytest.mark.parametrize("epochs", [7, 8, 9, 16, 17, 100, 1001])
    def test_long_run_is_thinned_evenly_and_keeps_both_ends(self, monkeypatch, epochs):
        whole = descend_quadratic(rate=0.001, epochs=epochs)
        monkeypatch.setattr(history, "MAX_ROWS", 8)
        run = descend_quadratic(rate=0.001, epochs=epochs)
        assert 5 <= len(run.epochs) <= 9
        assert (run.epochs[0], run.epoch) == (0, epochs)
        assert len(set(np.diff(run.epochs[:-1]))) == 1
        assert np.array_equal(run.thetas, whole.thetas[run.epochs])
        assert np.array_equal(run.losses, whole.losses[run.epochs])

    def test_many_parameters_do_not_fill_memory(self):
        tracemalloc.start()
        try:
            run = descend_quadratic(np.ones(50_000), epochs=400)  # 160 MB if every epoch were kept
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert run.epoch == 400
        assert peak < 40e6


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.DataFrame])
def test_every_container_gives_the_same_result(form):
    def loss(theta, x, y):
        return np.mean((theta[0] * x - y) ** 2)  # would broadcast if y stayed a column

    def gradient(theta, x, y):
        return 2 * np.mean((theta[0] * x - y) * x)

    run = descend(loss, gradient, form([0]), ([1, 2], form([2, 4])), rate=0.1, epochs=1)
    assert run.losses.tolist() == [10, 2.5]


def test_inputs_are_not_modified():
    frozen = np.array([1.0, 2.0])
    frozen.flags.writeable = False
    run = fit((frozen, frozen), frozen, epochs=2, batch_size=1)
    assert not np.shares_memory(run.thetas, frozen)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rate": 0}, "학습률"),
        ({"rate": np.nan}, "학습률"),
        ({"epochs": -1}, "에포크"),
        ({"epochs": 1.5}, "에포크"),
        ({"momentum": 1}, "momentum"),
        ({"tolerance": 0}, "tolerance"),
        ({"batch_size": 0}, "batch_size"),
        ({"seed": None}, "seed"),
        ({"start": [0, np.nan]}, "start"),
        ({"start": [1e200, 0]}, "출발점의 손실"),
        ({"data": X}, "튜플"),
        ({"data": [1, 2]}, "수가 아니라 배열"),
        ({"data": (X, Y[:5])}, "길이가 서로 다릅니다"),
        ({"data": (), "batch_size": 2}, "나눌 data가 없습니다"),
    ],
)
def test_invalid_settings_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        fit(**options)


@pytest.mark.parametrize(
    ("loss", "gradient", "cause"),
    [
        (np.square, np.sign, "loss: 수 하나"),
        (lambda t: None, np.sign, "loss: 수 하나"),
        (np.sum, np.sum, "gradient: theta와 같은 모양"),
        (np.sum, lambda t: t[:, None], "gradient: theta와 같은 모양"),
        (np.sum, lambda t: None, "return"),
    ],
)
def test_function_that_returns_the_wrong_thing_is_named(loss, gradient, cause):
    with pytest.raises(ValueError, match=cause):
        descend(loss, gradient, [1, 2], rate=0.1, epochs=1)


def test_functions_that_edit_theta_do_not_change_the_run():
    def loss(t):
        t **= 2
        return t.sum()

    def gradient(t):
        t *= 2
        return t

    run = descend(loss, gradient, [4], rate=0.25, epochs=2)
    assert run.thetas.ravel().tolist() == [4, 2, 1]


def test_rounding_error_is_not_reported_as_an_increase():
    losses = iter([0.3, 0.1 + 0.2])
    run = descend(lambda t: next(losses), np.zeros_like, [0], rate=1, epochs=1)
    assert run.reason is Stop.EPOCHS
