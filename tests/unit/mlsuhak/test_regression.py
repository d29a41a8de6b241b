from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

from mlsuhak.datasets import load_countries
from mlsuhak.regression import mse, mse_gradient, mse_loss, predict

COUNTRIES = load_countries(Path(__file__).with_name("countries.csv"))
X, Y = COUNTRIES["gdp"] / 10_000, COUNTRIES["satisfaction"]
FORMS = [list, np.array, pd.Series, pd.DataFrame, lambda values: np.array(values)[:, None]]


@pytest.mark.parametrize(
    ("theta", "expected"), [((4.2, 0), 5.887097), ((10, -0.9), 2.196645), ((3, 0.8), 0.243992)]
)
def test_table_a(theta, expected):
    assert mse(Y, predict(theta, X)) == pytest.approx(expected, abs=5e-7)


def test_table_c_is_where_the_gradient_vanishes():
    model = LinearRegression().fit(X.to_frame(), Y)
    best = [model.intercept_, *model.coef_]
    assert [*best, mse_loss(best, X, Y)] == pytest.approx([3.839382, 0.650545, 0.175290], abs=5e-7)
    assert mse_gradient(best, X, Y) == pytest.approx([0, 0], abs=1e-12)
    assert mse_gradient([0, 0], X, Y) == pytest.approx([-13.032258, -54.690723], abs=5e-7)


@given(st.integers(1, 30), st.integers(1, 4), st.integers(0, 1000))
def test_agrees_with_scikit_learn_and_a_numerical_gradient(n, d, seed):
    rng = np.random.default_rng(seed)
    theta, x, y = rng.normal(size=d + 1), rng.normal(size=(n, d)), rng.normal(size=n)
    expected = mean_squared_error(y, theta[0] + x @ theta[1:])
    assert [mse(y, predict(theta, x)), mse_loss(theta, x, y)] == pytest.approx([expected] * 2)
    numerical = approx_fprime(theta, mse_loss, 1e-7, x, y)
    assert mse_gradient(theta, x, y) == pytest.approx(numerical, abs=1e-4)


@pytest.mark.parametrize("first", FORMS)
@pytest.mark.parametrize("second", FORMS)
def test_every_container_gives_the_same_result(first, second):
    assert mse(first([1, 2, 3]), second([2, 4, 7])) == 7
    assert mse_gradient(second([0, 0]), first([1, 2]), second([2, 4])).tolist() == [-6, -10]


def test_integers_do_not_overflow_and_inputs_are_not_modified():
    assert mse(np.array([0], np.uint8), np.array([200], np.uint8)) == 40_000
    assert mse([0], [2**62]) == 2.0**124
    frozen = np.array([1.0, 2.0])
    frozen.flags.writeable = False
    assert mse_gradient(frozen, frozen, frozen).tolist() == [5, 8]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ([1], "길이가 서로 다릅니다"),
        ([], "비어 있습니다"),
        ([1, np.nan], "NaN"),
        ([1, np.inf], "무한대"),
        (pd.Series([1, None], dtype="Int64"), "결측값"),
        (np.ma.array([1, 2], mask=[0, 1]), "결측값"),
        (["1", "2"], "숫자가 아닌"),
        ([1j, 2], "실수 배열"),
        ([[1, 2], [3, 4]], "모양"),
    ],
)
def test_invalid_input_error_names_the_cause(bad, cause):
    with pytest.raises(ValueError, match=cause):
        mse([1, 2], bad)


def test_theta_must_fit_the_features():
    with pytest.raises(ValueError, match="절편까지 2개"):
        predict([1, 2, 3], [1, 2])


@pytest.mark.parametrize("weight", [0, 1])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_invalid_feature_is_found_whatever_its_weight(weight, bad):
    for theta, x in (([1, weight], [1, bad]), ([1, 1, weight], [[1, 2], [3, bad]])):
        with pytest.raises(ValueError, match="x: NaN"):
            predict(theta, x)


def test_overflow_is_an_infinite_loss_or_a_named_error():
    assert mse_loss([0, 1e200], [1], [0]) == np.inf
    with pytest.raises(ValueError, match="예측값: 너무 커서"):
        predict([0, 1e200, 1e200], [[1e200, -1e200]])
