"""The Poisson and beta distributions against SciPy."""

import numpy as np
import pytest
from scipy import stats

from mlsuhak.common_distributions import beta_pdf, poisson_pmf


def test_scalar_input_gives_the_reference_scalar():
    assert poisson_pmf(0, 1) == pytest.approx(0.367879, abs=5e-7)
    assert beta_pdf(0.5, 2, 2) == pytest.approx(1.5)
    assert isinstance(poisson_pmf(0, 1), float)
    assert isinstance(beta_pdf(0.5, 2, 2), float)


@pytest.mark.parametrize("lam", [1e-9, 1, 30, 5000, 1e8])
def test_poisson_matches_scipy_in_the_center_and_tails(lam):
    k = np.maximum(0, np.round(lam + np.arange(-20, 21) * max(1, lam**0.5)))
    np.testing.assert_allclose(poisson_pmf(k, lam), stats.poisson.pmf(k, lam), rtol=1e-5)


@pytest.mark.parametrize(("a", "b"), [(1, 1), (1, 3), (3, 1), (5, 4), (0.5, 0.5), (6e5, 4e5)])
def test_beta_matches_scipy_including_endpoints(a, b):
    q = [0, 1e-12, 0.3, 0.6, 0.601, 1 - 1e-12, 1]
    np.testing.assert_allclose(beta_pdf(q, a, b), stats.beta.pdf(q, a, b), rtol=1e-7)


@pytest.mark.parametrize(
    ("function", "args", "name"),
    [
        (poisson_pmf, (-1, 1), "k"),
        (poisson_pmf, (1.5, 1), "k"),
        (poisson_pmf, (10**10, 1), "k"),
        (poisson_pmf, (1, 0), "lam"),
        (beta_pdf, (1.1, 2, 2), "q"),
        (beta_pdf, (0.5, 0, 2), "a"),
        (beta_pdf, (0.5, 2, 1e10), "b"),
    ],
)
def test_out_of_range_argument_is_named(function, args, name):
    with pytest.raises(ValueError, match=f"^{name}: "):
        function(*args)
