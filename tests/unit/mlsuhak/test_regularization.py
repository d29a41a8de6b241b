"""Ridge regression against scikit-learn and closed forms."""

from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from mlsuhak.datasets import load_countries
from mlsuhak.regularization import ridge


def test_reference_slope_of_the_countries():
    countries = load_countries(Path(__file__).with_name("countries.csv"))
    theta = ridge(countries["gdp"] / 10_000, countries["satisfaction"], 1)
    assert theta[1] == pytest.approx(0.293252, abs=5e-7)


@pytest.mark.parametrize("shape", [(40, 3), (4, 9)])
@pytest.mark.parametrize("lam", [1e-6, 1, 1e6])
def test_ridge_matches_scikit_learn(shape, lam):
    rng = np.random.default_rng(0)
    x, y = rng.normal(5, 1, shape), rng.normal(3, 1, shape[0])
    model = Ridge(alpha=len(y) * lam, solver="svd").fit(x, y)
    np.testing.assert_allclose(ridge(x, y, lam), np.r_[model.intercept_, model.coef_], rtol=1e-6)


def test_duplicate_features_share_the_slope_and_a_constant_gets_none():
    assert ridge([[0, 0, 7], [2, 2, 7]], [1, 5], 2) == pytest.approx([2, 0.5, 0.5, 0])


def test_orthogonal_features_with_extreme_scales_match_the_closed_form():
    signs, scales = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]), np.array([1e12, 1e-6])
    slopes = ridge(signs * scales + [1e15, 0], signs @ [2, 3], 1e-12)[1:]
    np.testing.assert_allclose(slopes, [2, 3] * scales / (scales**2 + 1e-12))


@pytest.mark.parametrize("lam", [0, -1, np.nan])
def test_non_positive_penalty_is_rejected(lam):
    with pytest.raises(ValueError, match=r"^lam: "):
        ridge([1, 2], [1, 2], lam)
