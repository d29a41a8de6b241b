"""Softmax and its loss, against SciPy, scikit-learn and closed forms."""

import numpy as np
import pytest
from scipy import special
from sklearn.metrics import log_loss

from mlsuhak.calculus import numerical_gradient
from mlsuhak.multiclass import softmax, softmax_gradient, softmax_loss

SCORES, CLASSES = np.random.default_rng(0).normal(0, 3, (5, 3)), [0, 2, 1, 1, 0]


def test_reference_values():
    assert softmax([2, 1, 0]) == pytest.approx([0.665241, 0.244728, 0.090031], abs=1e-6)
    assert softmax_loss([[2, 1, 0]], [0]) == pytest.approx(0.407606, abs=1e-6)


@pytest.mark.parametrize("scale", [1, 1e3, 1e300])
def test_softmax_matches_scipy(scale):
    np.testing.assert_allclose(softmax(scale * SCORES), special.softmax(scale * SCORES, axis=1))


def test_single_column_is_one_score_vector():
    np.testing.assert_array_equal(softmax([[2], [1], [0]]), softmax([2, 1, 0]))


def test_loss_matches_scikit_learn():
    expected = log_loss(CLASSES, special.softmax(SCORES, axis=1))
    assert softmax_loss(SCORES, CLASSES) == pytest.approx(expected)


def test_loss_is_accurate_in_both_tails():
    assert softmax_loss([[1000, 0]], [1]) == 1000
    assert softmax_loss([[50, 0]], [0]) == pytest.approx(np.exp(-50), rel=1e-12, abs=0)


def test_gradient_matches_finite_differences():
    expected = numerical_gradient(lambda z: softmax_loss(z.reshape(5, 3), CLASSES), SCORES.ravel())
    assert softmax_gradient(SCORES, CLASSES).ravel() == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("function", [softmax_loss, softmax_gradient])
@pytest.mark.parametrize(
    ("z", "y", "message"),
    [
        *(([[2, 1, 0]], [index], "^y: 0 이상 2 이하의 정수") for index in (-1, 3, 0.5)),
        ([2, 1, 0], [1, 0, 0], "^z: 모양이"),
    ],
)
def test_invalid_class_index_or_score_shape_is_rejected(function, z, y, message):
    with pytest.raises(ValueError, match=message):
        function(z, y)


def test_negative_infinity_masks_a_class_but_not_a_whole_row():
    assert softmax([0, -np.inf, 0]).tolist() == [0.5, 0, 0.5]
    with pytest.raises(ValueError, match="무한대"):
        softmax([[0, 1], [-np.inf, -np.inf]])


@pytest.mark.parametrize("gap", [30, 50, 700])
def test_gradient_keeps_relative_precision_near_certainty(gap):
    expected = special.expit(-gap) * np.array([[-1, 1]])
    np.testing.assert_allclose(softmax_gradient([[gap, 0]], [0]), expected, rtol=1e-12)
