"""Reference values for the algorithms that apply only to more than BLOCK_SIZE values."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import linalg, special, stats
from sklearn.metrics import mutual_info_score

from mlsuhak._validation import BLOCK_SIZE
from mlsuhak.common_distributions import poisson_pmf
from mlsuhak.decompositions import svd
from mlsuhak.dependence import conditional_entropy, mutual_information, perplexity
from mlsuhak.distributions import binomial_log_pmf, gaussian_cdf, multivariate_gaussian_log_pdf
from mlsuhak.inference import chi_squared
from mlsuhak.likelihood import gaussian_log_likelihood
from mlsuhak.matrices import normal_equation, rank, solve
from mlsuhak.moments import correlation, covariance
from mlsuhak.multiclass import softmax, softmax_gradient, softmax_loss

SIZE = 2 * BLOCK_SIZE + 1
ORDER = 200  # ORDER ** 2 exceeds BLOCK_SIZE.


def create_matrix(row_count, singular_values):
    rng, column_count = np.random.default_rng(0), len(singular_values)
    u, v = (linalg.orth(rng.normal(size=(n, column_count))) for n in (row_count, column_count))
    return (u * singular_values) @ v.T


def test_gaussian_cdf_keeps_relative_precision_in_the_tail():
    z = np.append(np.linspace(-37, 10, SIZE), [-np.inf, -1e300, -40, 0, 1e300, np.inf])
    np.testing.assert_allclose(gaussian_cdf(z), special.ndtr(z), rtol=1e-12)


@pytest.mark.parametrize("scale", [1e-170, 1, 1e170])
@pytest.mark.parametrize(("smallest", "expected"), [(0.5, 3), (1e-3, 3), (1e-10, 3), (1e-13, 2)])
def test_rank_counts_singular_values_above_the_tolerance(scale, smallest, expected):
    assert rank(scale * create_matrix(SIZE, [1, 0.7, smallest])) == expected


@pytest.mark.parametrize("smallest", [0.5, 0.011, 1e-3, 1e-6])
def test_svd_of_a_tall_matrix_is_accurate_at_any_condition_number(smallest):
    matrix = create_matrix(SIZE, [1, 0.7, smallest])
    u, sigma, vt = svd(matrix)
    np.testing.assert_allclose(sigma, [1, 0.7, smallest], rtol=1e-11, atol=1e-15)
    np.testing.assert_allclose(u.T @ u, np.eye(3), atol=1e-11)
    np.testing.assert_allclose((u * sigma) @ vt, matrix, atol=1e-14)
    assert (vt.max(axis=1) == np.abs(vt).max(axis=1)).all()


@pytest.mark.parametrize("smallest", [1, 1e-9])
def test_solve_recovers_the_solution(smallest):
    matrix, expected = create_matrix(ORDER, [1] * (ORDER - 1) + [smallest]), np.ones(ORDER)
    np.testing.assert_allclose(solve(matrix, matrix @ expected), expected, rtol=1e-12 / smallest)


@pytest.mark.parametrize(("smallest", "scale"), [(1e-13, 1), (0, 1), (1, 0)])
def test_solve_rejects_a_singular_matrix(smallest, scale):
    matrix = scale * create_matrix(ORDER, [1] * (ORDER - 1) + [smallest])
    with pytest.raises(ValueError, match="특이 행렬"):
        solve(matrix, matrix[:, 0])


def test_row_wise_functions_match_scipy():
    x, cov = np.random.default_rng(0).normal(size=(SIZE, 2)), [[2, 1], [1, 3]]
    np.testing.assert_allclose(softmax(x), special.softmax(x, axis=1))
    expected = stats.multivariate_normal.logpdf(x, [1, 2], cov)
    np.testing.assert_allclose(multivariate_gaussian_log_pdf(x, [1, 2], cov), expected)


def test_repeated_counts_match_scipy():
    k = np.arange(SIZE) % 7 + 2
    np.testing.assert_allclose(poisson_pmf(k, 3), stats.poisson.pmf(k, 3))


@pytest.mark.parametrize(("count", "message"), [(0.5, "정수"), (-1, "정수"), (np.nan, "NaN")])
def test_invalid_count_in_the_last_block_is_rejected(count, message):
    with pytest.raises(ValueError, match=message):
        poisson_pmf(np.append(np.ones(SIZE), count), 3)


@pytest.mark.parametrize("dtype", [np.intp, np.int32, np.uint16, np.float64])
@pytest.mark.parametrize("q", [0.001, 0.5])  # Counts from 0, and counts far from it.
def test_binomial_counts_of_any_dtype_match_scipy(dtype, q):
    k = np.random.default_rng(0).binomial(1000, q, SIZE)
    expected = stats.binom.logpmf(k, 1000, q)
    np.testing.assert_allclose(binomial_log_pmf(k.astype(dtype), 1000, q), expected, rtol=1e-10)


@pytest.mark.parametrize("count", [-1, 10**9 + 1, np.iinfo(np.intp).max, np.iinfo(np.intp).min])
def test_integer_count_out_of_range_is_rejected(count):
    with pytest.raises(ValueError, match="0 이상 1,000,000,000 이하의 정수"):
        poisson_pmf(np.append(np.ones(SIZE, np.intp), count), 3)


def test_products_of_integer_counts_do_not_wrap_around():
    counts = np.array([[30, 10], [20, 40]]) * 10**15
    assert chi_squared(counts) == pytest.approx(50 / 3 * 1e15)


@settings(max_examples=20)
@given(st.integers(0, 40), st.sampled_from([1e-9, 1, 30, 40, 300]))
def test_perplexity_matches_scipy_whether_or_not_products_underflow(extra_count, max_exponent):
    q = 10 ** -np.random.default_rng(extra_count).uniform(0, max_exponent, SIZE + extra_count)
    assert perplexity(q) == pytest.approx(1 / stats.gmean(q), rel=1e-12)
    assert perplexity(np.append(0, q)) == np.inf


@pytest.mark.parametrize("shape", [(SIZE, 3), (3, SIZE), (ORDER, ORDER)])
def test_softmax_loss_and_gradient_match_scipy(shape):
    rng = np.random.default_rng(0)
    z, y = rng.normal(0, 5, shape), rng.integers(shape[1], size=shape[0])
    is_correct = y[:, np.newaxis] == np.arange(shape[1])
    expected_loss = -special.log_softmax(z, axis=1)[is_correct].mean()
    expected_gradient = (special.softmax(z, axis=1) - is_correct) / len(y)
    assert softmax_loss(z, y) == pytest.approx(expected_loss, rel=1e-13)
    np.testing.assert_allclose(softmax_gradient(z, y), expected_gradient, atol=1e-15 / len(y))


@pytest.mark.parametrize("shape", [(SIZE, 3), (3, SIZE), (ORDER, ORDER)])
@pytest.mark.parametrize("bounds", [(0, 3), (100, 103)])  # Many zeros, and nearly independent.
def test_information_of_a_table_matches_scipy_and_scikit_learn(shape, bounds):
    counts = np.random.default_rng(0).integers(*bounds, shape)
    joint = counts / counts.sum()
    expected_information = mutual_info_score(None, None, contingency=counts)
    expected_entropy = stats.entropy(joint.ravel()) - stats.entropy(joint.sum(axis=1))
    assert mutual_information(joint, base=np.e) == pytest.approx(expected_information, rel=1e-8)
    assert conditional_entropy(joint, base=np.e) == pytest.approx(expected_entropy, rel=1e-11)


@pytest.mark.parametrize("unit", [1e-200, 1, 1e90])
@pytest.mark.parametrize("offset", [0, 1e6])
def test_statistics_of_long_columns_match_scipy_in_any_unit(unit, offset):
    x, noise = np.random.default_rng(0).normal(offset, 1, (2, SIZE))
    y = x + noise
    line, log_likelihood = stats.linregress(x, y), stats.norm.logpdf(x, offset, 2).sum()
    assert correlation(unit * x, y) == pytest.approx(line.rvalue, rel=1e-10)
    assert covariance(unit * x, y) / unit == pytest.approx(np.cov(x, y, ddof=0)[0, 1], rel=1e-10)
    assert normal_equation(unit * x, unit * y)[1] == pytest.approx(line.slope, rel=1e-10)
    actual = gaussian_log_likelihood(unit * x, unit * offset, unit * 2) + SIZE * np.log(unit)
    assert actual == pytest.approx(log_likelihood, rel=1e-9)
