import numpy as np
import pandas as pd
import pytest

from mlsuhak.descent import descend
from mlsuhak.history import Stop
from mlsuhak.regression import mse_gradient, mse_loss
from mlsuhak.stopping import EarlyStopping


def first(theta):
    return theta[0]


def test_descent_stops_after_validation_loss_increases():
    x = np.array([-1.0, 1.0])
    valid = (x, x)  # wants slope 1, which training passes on its way to 2
    watch = EarlyStopping(mse_loss, valid, patience=5)
    run = descend(mse_loss, mse_gradient, [0, 0], (x, 2 * x), rate=0.01, epochs=500, stop=watch)
    losses = [mse_loss(theta, *valid) for theta in run.thetas]
    assert run.reason is Stop.EARLY
    assert (watch.epoch, watch.loss) == (np.argmin(losses), min(losses))
    assert run.epoch == watch.epoch + 5
    assert watch.theta.tolist() == run.thetas[watch.epoch].tolist()
    assert watch.theta == pytest.approx([0, 1], abs=0.01)


def test_only_a_lower_loss_resets_the_counter():
    watch = EarlyStopping(first, (), patience=2)
    assert [watch([loss]) for loss in (5, 6, 4, 4, 4)] == [False] * 4 + [True]
    assert watch.epoch == 3


def test_keeps_its_own_copy_of_the_best_parameters():
    watch, theta = EarlyStopping(first, (), patience=2), np.array([1.0])
    watch(theta)
    theta += 1
    assert watch.theta.tolist() == [1]


def test_misuse_error_names_the_cause():
    with pytest.raises(ValueError, match="patience: 1 이상"):
        EarlyStopping(first, (), patience=0)
    with pytest.raises(ValueError, match="튜플로 묶어"):
        EarlyStopping(first, np.zeros(3), patience=1)
    watch = EarlyStopping(first, (), patience=1)
    assert watch([np.nan])
    with pytest.raises(ValueError, match="아직 없습니다"):
        _ = watch.theta
    with pytest.raises(ValueError, match="새로 만드세요"):
        watch([1])


def test_validation_data_is_prepared_as_descent_prepares_its_own():
    def loss(theta, x, y):
        return np.mean((theta[0] * x - y) ** 2)

    for x, y in (([[1], [2]], [1, 2]), (pd.Series([1, 2]), pd.Series([2, 1], index=[1, 0]))):
        watch = EarlyStopping(loss, (x, y), patience=1)
        watch(np.ones(1))
        assert watch.loss == 0
    with pytest.raises(ValueError, match="길이"):
        EarlyStopping(loss, ([1, 2], [1]), patience=1)
