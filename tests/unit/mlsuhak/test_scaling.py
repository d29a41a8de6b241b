import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import StandardScaler

from mlsuhak.scaling import standardize


@given(st.integers(1, 30), st.integers(1, 4), st.integers(0, 1000))
def test_agrees_with_scikit_learn_on_training_and_test_sets(n, d, seed):
    rng = np.random.default_rng(seed)
    train, test = rng.normal(5, 3, size=(n, d)), rng.normal(size=(7, d))
    scaler = StandardScaler().fit(train)
    assert standardize(train) == pytest.approx(scaler.transform(train))
    assert standardize(test, train) == pytest.approx(scaler.transform(test))


@pytest.mark.parametrize("value", [0, 7, 0.1, -1e9 / 3])
def test_constant_feature_is_only_centred(value):
    train = np.column_stack([np.full(31, value), np.arange(31)])
    assert standardize(train)[:, 0] == pytest.approx(0, abs=1e-6)
    assert standardize([[value + 2, 15]], train)[0] == pytest.approx([2, 0], abs=1e-6)


def test_tiny_unit_is_not_taken_for_a_constant():
    assert standardize([1e-30, 3e-30]) == pytest.approx([-1, 1])


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.DataFrame])
def test_every_container_gives_the_same_result_in_its_own_shape(form):
    z = standardize(form([0, 5]), form([1, 3]))
    assert z.shape == np.shape(form([0, 5]))
    assert z.ravel().tolist() == [-2, 3]


def test_input_is_not_modified():
    x = np.array([1.0, 3.0])
    standardize(x)
    assert x.tolist() == [1, 3]


@pytest.mark.parametrize(
    ("x", "train", "cause"),
    [([1, 2], [[1, 2], [3, 4]], "특징의 수"), ([1], [], "train: 비어"), ([np.nan], None, "NaN")],
)
def test_invalid_input_error_names_the_cause(x, train, cause):
    with pytest.raises(ValueError, match=cause):
        standardize(x, train)


def test_small_spread_far_from_zero_is_not_taken_for_a_constant():
    x = 1e9 + np.random.default_rng(0).normal(0, 0.01, 10**5)
    assert standardize(x).std() == pytest.approx(1)


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_spread_that_cannot_be_squared_is_rejected(scale):
    with pytest.raises(ValueError, match="단위를 바꾸세요"):
        standardize([scale, 3 * scale])
