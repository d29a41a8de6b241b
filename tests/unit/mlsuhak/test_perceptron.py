from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron

from mlsuhak.perceptron import Outcome, fire, train_perceptron

CORNERS = np.array(list(product([0, 1], repeat=2)))
OR, XOR = [0, 1, 1, 1], [0, 1, 1, 0]


def is_separable(x, y):
    signs = 2 * np.array(y)[:, None] - 1
    rows = signs * np.c_[x, -np.ones(len(x))]
    return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(x)), bounds=(None, None)).success


def test_or_and_a_sum_equal_to_the_threshold():
    assert fire([1, 1], 0.5, CORNERS).tolist() == OR
    assert fire([1, 1], 2, CORNERS).tolist() == [0, 0, 0, 1]


def test_fourteen_of_the_sixteen_gates_are_learnt_and_the_other_two_say_why_not():
    runs = {y: train_perceptron(CORNERS, y) for y in product([0, 1], repeat=4)}
    failed = {y: run.reason for y, run in runs.items() if run.reason is not Outcome.SEPARATED}
    assert failed == {(0, 1, 1, 0): Outcome.CYCLE, (1, 0, 0, 1): Outcome.CYCLE}
    for y in runs.keys() - failed.keys():
        assert tuple(fire(runs[y].w, runs[y].threshold, CORNERS)) == y


@settings(deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3), st.booleans()), min_size=1))
def test_verdict_agrees_with_a_linear_program(rows):
    x, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    expected = Outcome.SEPARATED if is_separable(x, y) else Outcome.CYCLE
    assert train_perceptron(x, y, epochs=100_000).reason is expected


@pytest.mark.parametrize("seed", range(5))
def test_takes_the_same_steps_as_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=(40, 3)), rng.integers(2, size=40)
    y[0] = 0  # scikit-learn counts the tie at the start as a mistake for either class
    run = train_perceptron(x, y, epochs=7)
    peer = Perceptron(max_iter=7, tol=None, shuffle=False).fit(x, y)
    assert run.reason is Outcome.EPOCHS
    assert (run.path.shape, run.mistakes.shape) == ((8, 4), (7,))
    assert [*run.w, -run.threshold] == pytest.approx([*peer.coef_[0], *peer.intercept_])
    assert fire(run.w, run.threshold, x).tolist() == peer.predict(x).tolist()


def test_running_out_of_epochs_is_not_called_inseparable():
    x, species = load_iris(return_X_y=True)
    assert train_perceptron(x, species == 0, epochs=1).reason is Outcome.EPOCHS
    assert train_perceptron(x, species == 0).reason is Outcome.SEPARATED


def test_containers_agree_and_inputs_are_not_modified():
    x = CORNERS.astype(float)
    expected = train_perceptron(x, OR).path.tolist()
    assert train_perceptron(pd.DataFrame(x), np.c_[OR]).path.tolist() == expected
    assert train_perceptron(x.tolist(), pd.Series(OR) == 1).path.tolist() == expected
    assert fire(np.c_[[1, 1]], 0.5, pd.DataFrame(x)).tolist() == OR
    assert x.tolist() == CORNERS.tolist()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: train_perceptron(CORNERS, [-1, 1, 1, 1]), "0이나 1"),
        (lambda: train_perceptron(CORNERS, [0, 1]), "길이"),
        (lambda: train_perceptron(CORNERS, XOR, epochs=0), "에포크"),
        (lambda: train_perceptron(CORNERS * -1e200, OR), "단위"),
        (lambda: fire([1, 1], 0.5, [1, 0]), "한 행으로"),
        (lambda: fire([1, 1], np.nan, CORNERS), "threshold"),
    ],
)
def test_invalid_input_error_names_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
