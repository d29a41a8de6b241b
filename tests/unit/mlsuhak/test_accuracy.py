"""Reference values for inputs on which the textbook formula, or a fixed tolerance, fails."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from mlsuhak import distributions
from mlsuhak.calculus import numerical_gradient, numerical_jacobian
from mlsuhak.decompositions import condition_number, eigen, is_positive_definite, pca
from mlsuhak.descent import descend
from mlsuhak.information import entropy, kl_divergence
from mlsuhak.logistic import log_loss, sigmoid
from mlsuhak.matrices import in_span, inverse, normal_equation, rank, solve
from mlsuhak.moments import covariance, covariance_matrix, variance
from mlsuhak.probability import conditional, product_rule
from mlsuhak.regression import mse_gradient, mse_loss
from mlsuhak.scaling import standardize
from mlsuhak.search import exhaustive_search, random_search
from mlsuhak.splitting import split

SEEDS = st.integers(0, 1000)


def approximate_relatively(expected, tolerance=1e-12):
    return pytest.approx(expected, rel=tolerance, abs=0)


class TestLowPrecision:
    @pytest.mark.parametrize("container", [np.asarray, pd.DataFrame])
    @pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
    def test_rounding_does_not_hide_a_singular_matrix(self, container, dtype):
        matrix = container((np.arange(1, 10).reshape(3, 3) / 10).astype(dtype))
        assert rank(matrix) == 2
        assert in_span(matrix, [1, 1, 1])
        assert not in_span(matrix, [1, 0, 0])
        with pytest.raises(ValueError, match="특이 행렬"):
            inverse(matrix)
        with pytest.raises(ValueError, match="특이 행렬"):
            solve(matrix, [1, 0, 0])

    @given(SEEDS)
    def test_rounding_does_not_hide_a_dependent_feature(self, seed):
        rng = np.random.default_rng(seed)
        x = rng.normal(5, 1, (20, 2)) @ [[1, 0, 0.3], [0, 1, 0.7]]
        cov = np.float32(np.cov(x.T))
        assert not is_positive_definite(cov)
        with pytest.raises(ValueError, match="고윳값"):
            condition_number(cov)
        with pytest.raises(ValueError, match="양의 정부호"):
            distributions.multivariate_gaussian_pdf(x, x[0], cov)
        with pytest.raises(ValueError, match="선형종속"):
            normal_equation(np.float32(x), rng.normal(size=20))

    def test_large_regular_matrices_are_accepted(self):
        rng = np.random.default_rng(0)
        assert rank(np.float32(rng.normal(size=(10**5, 2)) * [1, 1e-3])) == 2
        matrix = np.float32(rng.normal(size=(200, 200)))
        assert inverse(matrix) @ matrix == pytest.approx(np.eye(200), abs=1e-9)

    def test_asymmetry_of_one_rounding_is_accepted(self):
        matrix = np.float32([[2, 1 + 2**-23], [1, 2]])
        assert condition_number(matrix) == pytest.approx(3)

    @given(SEEDS)
    def test_repeated_and_defective_eigenvalues_are_distinguished(self, seed):
        basis = np.random.default_rng(seed).normal(size=(3, 3)) + 5 * np.eye(3)
        repeated = basis @ np.diag([2, 2, 1]) @ np.linalg.inv(basis)
        defective = basis @ [[2, 1, 0], [0, 2, 0], [0, 0, 1]] @ np.linalg.inv(basis)
        for dtype in (np.float32, np.float64):
            assert eigen(dtype(repeated))[0] == pytest.approx([2, 2, 1], abs=1e-5)
            with pytest.raises(ValueError, match="고유벡터가 모자라"):
                eigen(dtype(defective))

    def test_half_precision_probabilities_sum_to_one(self):
        p = np.full(10, 0.1, np.float16)
        assert entropy(p) == pytest.approx(math.log2(10), rel=1e-3)
        assert product_rule([1], [*p[None]])[0] == pytest.approx(p)
        assert conditional(p[None])[0] == pytest.approx(0.1)

    def test_feature_that_differs_by_one_rounding_is_constant(self):
        assert standardize(np.float32([1, 1 + 2**-23])).tolist() == [0, 0]
        assert standardize([0.3, 0.1 + 0.2]).tolist() == [0, 0]


class TestFeaturesFarFromZero:
    @pytest.mark.parametrize("dtype", [np.int32, np.float32, np.float64])
    def test_years_and_their_squares(self, dtype):
        years = np.arange(2000, 2021).astype(dtype)
        theta = normal_equation(np.column_stack([years, years**2]), (years - 2010) ** 2)
        assert theta == approximate_relatively([4040100, -4020, 1])

    @given(st.integers(-(10**15), 10**15))
    def test_timestamps(self, start):
        theta = normal_equation(float(start) + 60 * np.arange(10), np.arange(10))
        assert theta == pytest.approx([-start / 60, 1 / 60], rel=1e-12)

    def test_quintic_is_recovered(self):
        # NIST's Wampler1: y = 1 + x + ... + x⁵ at x = 0, ..., 20.
        powers = np.vander(np.arange(21.0), 6, increasing=True)
        assert normal_equation(powers[:, 1:], powers.sum(axis=1)) == pytest.approx(1, rel=1e-8)

    @pytest.mark.parametrize("unit", [1e-200, 1e-20, 1e90])
    def test_slope_scales_with_the_unit(self, unit):
        theta = normal_equation(np.array([1, 2, 3]) * unit, [3, 5, 7])
        assert theta == approximate_relatively([1, 2 / unit])

    def test_definiteness_does_not_depend_on_units(self):
        matrix = [[2e20, 1e10], [1e10, 2]]
        assert is_positive_definite(matrix)
        assert condition_number(matrix) == approximate_relatively(2e20 / 1.5)


class TestDifferenceStep:
    @pytest.mark.parametrize(
        ("f", "point", "expected"),
        [
            (np.sin, 1e6, math.cos(1e6)),
            (np.sin, 1e9, math.cos(1e9)),
            (lambda t: 1 / t, 1e-6, -1e12),
            (np.log, 1e-30, 1e30),
            (lambda t: math.sqrt(t[0]), 1e-8, 5000),
            (lambda t: np.exp(1e7 * t), 0, 1e7),
            (lambda t: np.sin(2e5 * np.pi * t), 0, 2e5 * np.pi),
            (lambda t: np.exp(-((t / 1e-8) ** 2)), 1e-8, -2e8 / math.e),
            (lambda t: 1e-30 * np.sin(t), 1e6, 1e-30 * math.cos(1e6)),
            (np.abs, 1e-7, 1),
            (lambda t: 1e9 + t, 0, 1),
            (lambda t: (1e8 + t) - 1e8, 0, 1),
        ],
    )
    def test_step_adapts_to_the_function(self, f, point, expected):
        assert numerical_gradient(f, point) == approximate_relatively([expected], 1e-5)

    @pytest.mark.parametrize(
        "f",
        [
            lambda t: 1e12,
            lambda t: 1e6 + t**2,
            lambda t: t**3,
            lambda t: np.maximum(t - 1e-7, 0),
            lambda t: np.sin(t + 1) ** 2 + np.cos(t + 1) ** 2 - 1,
        ],
    )
    def test_zero_slope_is_accepted(self, f):
        assert numerical_gradient(f, 0) == pytest.approx([0], abs=1e-8)

    def test_float32_function_gets_a_larger_step(self):
        assert numerical_gradient(lambda t: np.exp(np.float32(t)), 1) == pytest.approx(math.e, 1e-3)

    def test_numerical_gradient_can_be_differentiated(self):
        def compute_gradient(theta):
            return numerical_gradient(lambda t: np.exp(t[0]) * t[1] ** 2, theta)

        expected = np.array([[4, 4], [4, 2]])
        assert numerical_jacobian(compute_gradient, [0, 2]) == pytest.approx(expected, rel=1e-4)

    def test_each_output_gets_its_own_step(self):
        jacobian = numerical_jacobian(lambda t: [1 / t[0], 1e6 + t[0]], 1e-6)
        assert jacobian.ravel() == approximate_relatively([-1e12, 1], 1e-5)

    @pytest.mark.parametrize("f", [np.abs, np.sign, np.cbrt, np.sqrt, lambda t: 1e15 + t])
    def test_unreliable_estimate_is_rejected(self, f):
        with pytest.raises(ValueError, match=r"theta\[0\] = 0에서 수치 미분을 믿을 수 없습니다"):
            numerical_gradient(f, 0)


class TestCancellation:
    @given(st.floats(-1e100, 1e100), st.integers(2, 40))
    def test_constant_has_no_spread(self, value, count):
        x = np.full(count, value)
        assert not standardize(x).any()
        assert variance(x) == covariance(x, np.arange(count)) == covariance_matrix(x)[0, 0] == 0
        assert pca(x, 1)[1] == 0

    @pytest.mark.parametrize("gap", [1e-4, 1e-6, 1e-9])
    def test_divergence_of_close_distributions(self, gap):
        expected = -math.log1p(-4 * gap**2) / 2 / math.log(2)
        actual = kl_divergence([0.5, 0.5], [0.5 + gap, 0.5 - gap])
        assert actual == approximate_relatively(expected, 1e-6)

    def test_log_probability_near_certainty(self):
        assert log_loss([0], [1e-20]) == approximate_relatively(1e-20)
        assert distributions.bernoulli_log_pmf(0, 1e-20) == approximate_relatively(-1e-20)


class TestSmallIntegerTypes:
    def test_descent_runs_every_epoch_and_batch(self):
        x = np.linspace(0, 1, 300)

        def run_descent(integer):
            options = {"epochs": integer(255), "batch_size": integer(200), "seed": integer(1)}
            return descend(mse_loss, mse_gradient, [0, 0], (x, x), rate=0.1, **options)

        assert run_descent(np.uint8).epoch == 255
        assert np.array_equal(run_descent(np.uint8).thetas, run_descent(int).thetas)

    def test_counts_do_not_wrap_around(self):
        count = np.uint8(255)
        assert len(exhaustive_search(np.sum, [(0, 1)], points=count).losses) == 255
        assert len(random_search(np.sum, [(0, 1)], draws=count).losses) == 255
        assert list(map(len, split(count, [0.8, 0.2]))) == [204, 51]
        assert distributions.binomial_pmf(count, count, 0.5) == approximate_relatively(2**-255)
        assert variance([0, 2] * 150, ddof=np.uint8(1)) == pytest.approx(300 / 299)


class TestOrdinaryInput:
    @pytest.mark.parametrize("method", ["pdf", "log_pdf", "cdf"])
    def test_gaussian_accepts_infinities_and_arrays(self, method):
        function = getattr(distributions, f"gaussian_{method}")
        reference = getattr(stats.norm, method.replace("_", ""))
        for x in (np.inf, -np.inf, np.array(1.0), [-np.inf, -30, 0, 2, np.inf]):
            np.testing.assert_allclose(function(x, 1, 2), reference(x, 1, 2), rtol=1e-12)

    def test_sigmoid_accepts_infinities(self):
        assert (sigmoid(-np.inf), sigmoid(np.inf)) == (0, 1)

    def test_whole_float_is_a_count(self):
        assert distributions.binomial_pmf(3, 10.0, 0.5) == pytest.approx(120 / 1024)

    def test_repeated_counts_have_the_same_probability(self):
        k = [5, 3, 3, 5, 4, 5]
        assert distributions.binomial_pmf(k, 9, 0.3) == pytest.approx(stats.binom.pmf(k, 9, 0.3))

    @pytest.mark.parametrize("entry", [1e7, 1e12])
    def test_distinct_eigenvalues_with_nearly_parallel_vectors(self, entry):
        values, vectors = eigen([[1, entry], [0, 2]])
        assert values.tolist() == [2, 1]
        assert vectors == approximate_relatively(np.array([[1, 1], [1 / entry, 0]]))

    def test_large_eigenvalue_does_not_hide_a_complex_pair(self):
        with pytest.raises(ValueError, match="복소수"):
            eigen([[1e12, 0, 0], [0, 0, -1], [0, 1, 0]])
