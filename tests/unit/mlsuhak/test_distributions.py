import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from mlsuhak.distributions import (
    bernoulli_log_pmf,
    bernoulli_pmf,
    binomial_log_pmf,
    binomial_pmf,
    gaussian_cdf,
    gaussian_ellipse,
    gaussian_log_pdf,
    gaussian_pdf,
    multivariate_gaussian_log_pdf,
    multivariate_gaussian_pdf,
)

ELEMENTWISE = [
    (bernoulli_pmf, [0.3]),
    (bernoulli_log_pmf, [0.3]),
    (bernoulli_log_pmf, [1]),
    (binomial_pmf, [5, 0.3]),
    (binomial_log_pmf, [5000, 0.3]),
    (gaussian_pdf, [1, 2]),
    (gaussian_log_pdf, [1, 2]),
    (gaussian_cdf, [1, 2]),
]


def test_values_in_the_book():
    assert binomial_pmf(0, 100, 0.01) == pytest.approx(0.366032, abs=5e-7)
    assert gaussian_pdf(0, sigma=0.1) == pytest.approx(3.989423, abs=5e-7)
    assert gaussian_cdf(1, 3) - gaussian_cdf(-1, 3) == pytest.approx(0.022718, abs=5e-7)


@pytest.mark.parametrize("q", [0, 1e-300, 0.3, 1 - 1e-12, 1])
@pytest.mark.parametrize("n", [0, 1, 7, 1023, 1024, 3000])
def test_discrete_distributions_agree_with_scipy(n, q):
    k = np.arange(n + 1)
    np.testing.assert_allclose(binomial_log_pmf(k, n, q), stats.binom.logpmf(k, n, q), atol=1e-10)
    assert binomial_pmf(k, n, q).sum() == pytest.approx(1, abs=1e-10)
    np.testing.assert_allclose(bernoulli_pmf([0, 1], q), stats.bernoulli.pmf([0, 1], q))
    np.testing.assert_allclose(bernoulli_log_pmf([0, 1], q), stats.binom.logpmf([0, 1], 1, q))


@pytest.mark.parametrize(("n", "error"), [(10**6, 1e-8), (10**9, 1e-5)])
def test_many_trials_neither_overflow_nor_underflow(n, error):
    k = 3 * n // 10 + np.arange(-2000, 2000, 37)
    np.testing.assert_allclose(binomial_pmf(k, n, 0.3), stats.binom.pmf(k, n, 0.3), rtol=error)
    assert binomial_log_pmf([0, n], n, 0.3) == pytest.approx(n * np.log([0.7, 0.3]))


@given(st.floats(-30, 30), st.floats(-100, 100), st.floats(0.001, 1000))
def test_gaussian_agrees_with_scipy_far_into_the_tails(z, mu, sigma):
    args = mu + z * sigma, mu, sigma
    np.testing.assert_allclose(gaussian_pdf(*args), stats.norm.pdf(*args))
    np.testing.assert_allclose(gaussian_cdf(*args), stats.norm.cdf(*args))
    assert gaussian_log_pdf(*args) == pytest.approx(stats.norm.logpdf(*args))


def test_log_densities_survive_where_densities_underflow():
    assert gaussian_pdf(100) == 0
    assert gaussian_log_pdf(100) == pytest.approx(stats.norm.logpdf(100))
    origin = np.zeros(200)
    found = multivariate_gaussian_log_pdf(origin + 1, origin, 1e-4 * np.eye(200))
    assert found == pytest.approx(200 * stats.norm.logpdf(1, scale=0.01))


@given(st.integers(1, 5), st.integers(0, 1000))
def test_multivariate_gaussian_agrees_with_scipy(d, seed):
    rng = np.random.default_rng(seed)
    root, mu, x = rng.normal(size=(d, d)), rng.normal(size=d), rng.normal(size=(4, d))
    cov = root @ root.T + 0.1 * np.eye(d)
    for array in (x, mu, cov):
        array.flags.writeable = False
    peer = stats.multivariate_normal(mu, cov)
    np.testing.assert_allclose(multivariate_gaussian_pdf(x, mu, cov), peer.pdf(x))
    for point in (x[0], x[0][:, None]):
        assert multivariate_gaussian_log_pdf(point, mu, cov) == pytest.approx(peer.logpdf(x[0]))


def test_units_do_not_decide_whether_a_covariance_is_accepted():
    cov, unit = np.array([[2, 1], [1, 2]]), np.array([1e9, 1e-9])
    found = multivariate_gaussian_pdf(unit, [0, 0], cov * np.outer(unit, unit))
    assert found == pytest.approx(stats.multivariate_normal.pdf([1, 1], cov=cov))


@given(st.floats(-0.99, 0.99), st.floats(0.1, 3))
def test_ellipse_is_a_whole_contour(rho, radius):
    mu, cov = [1, -2], [[4, 2 * rho], [2 * rho, 1]]
    points, peer = gaussian_ellipse(mu, cov, radius), stats.multivariate_normal(mu, cov)
    assert peer.logpdf(points) == pytest.approx(peer.logpdf(mu) - radius**2 / 2)
    assert np.ptp(points, axis=0) == pytest.approx([4 * radius, 2 * radius], rel=1e-3)


@pytest.mark.parametrize(("f", "args"), ELEMENTWISE)
def test_every_container_gives_the_same_result(f, args):
    expected = [f(0, *args), f(1, *args)]
    assert all(isinstance(value, float) for value in expected)
    for x in ([False, True], pd.Series([0, 1]), pd.DataFrame([0, 1]), np.uint8([[0], [1]])):
        assert f(x, *args).tolist() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("f", "args", "cause"),
    [
        (bernoulli_pmf, (2, 0.5), "1 이하의 정수"),
        (bernoulli_log_pmf, (1, -0.1), "확률은 0 이상 1 이하"),
        (binomial_pmf, ([1, 1.5], 3, 0.5), "1.5"),
        (binomial_pmf, (-1, 3, 0.5), "k: 0 이상"),
        (binomial_pmf, (1, 2.5, 0.5), "n: 0 이상의 정수"),
        (binomial_pmf, (1, 10**9 + 1, 0.5), "1,000,000,000 이하"),
        (gaussian_pdf, (0, 0, 0), "sigma: 0보다"),
        (gaussian_pdf, ([[1, 2]], 0, 1), "모양"),
        (gaussian_log_pdf, ([1, 2], [1, 2], 1), "mu: 유한한 실수 하나"),
        (gaussian_cdf, ([1, np.nan],), "x: NaN"),
        (multivariate_gaussian_pdf, ([0, 0, 0], [0, 0], np.eye(2)), "x: 모양"),
        (multivariate_gaussian_pdf, ([0, 0], [0, 0], [1, 1]), "cov: 모양"),
        (gaussian_ellipse, ([0, 0, 0], np.eye(3)), "2개여야"),
        (gaussian_ellipse, ([0, 0], np.eye(2), -1), "radius"),
        (gaussian_ellipse, ([0, 0], [[1, 0.5], [0, 1]]), "대칭"),
    ],
)
def test_invalid_input_error_names_the_cause(f, args, cause):
    with pytest.raises(ValueError, match=cause):
        f(*args)


@pytest.mark.parametrize(
    "cov", [[[1, 2], [2, 1]], [[1, 0], [0, 0]], -np.eye(2), np.outer([0.1, 0.7], [0.1, 0.7])]
)
def test_covariance_must_be_positive_definite(cov):
    with pytest.raises(ValueError, match="양의 정부호"):
        multivariate_gaussian_log_pdf([0, 0], [0, 0], cov)


def test_point_too_far_to_square_has_no_density():
    assert gaussian_pdf([0, 1e200]).tolist() == [gaussian_pdf(0), 0]
    assert gaussian_log_pdf(-1, sigma=1e-200) == -np.inf
    assert (gaussian_cdf(-1e200), gaussian_cdf(1e200)) == (0, 1)


def test_float32_sigma_costs_no_precision():
    assert gaussian_pdf(1, 0, np.float32(3)) == gaussian_pdf(1, 0, 3)
