import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import mutual_info_score

from mlsuhak.dependence import conditional_entropy, mutual_information, perplexity


def test_bottle_and_color_match_reference_values():
    joint = np.array([[9, 3], [16, 32], [18, 18]]) / 96
    assert mutual_information(joint) == pytest.approx(0.056601, abs=5e-7)
    assert conditional_entropy(joint.T) == pytest.approx(1.405639 - 0.056601, abs=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_table_with_zero_row_and_column_matches_scipy_and_scikit_learn(seed):
    counts = np.pad(np.random.default_rng(seed).integers(0, 6, (4, 3)), (0, 1))
    joint = counts / counts.sum()
    expected_information = mutual_info_score(None, None, contingency=counts)
    expected_entropy = stats.entropy(joint.ravel()) - stats.entropy(joint.sum(axis=1))
    assert mutual_information(joint, base=np.e) == pytest.approx(expected_information)
    assert conditional_entropy(joint, base=np.e) == pytest.approx(expected_entropy)


def test_independent_variables_have_no_negative_information():
    assert 0 <= mutual_information(np.outer([0.1, 0.2, 0.7], [0.3, 0.7])) < 1e-25


def test_tiny_marginals_do_not_underflow():
    assert 0 < mutual_information([[1, 0], [0, 1e-200]]) < 1e-196


@pytest.mark.parametrize("function", [conditional_entropy, mutual_information])
def test_counts_are_rejected(function):
    with pytest.raises(ValueError, match="합은 1이어야"):
        function([[18, 2], [2, 9]])


@pytest.mark.parametrize(
    ("q", "expected"), [([0.5, 0.125], 4), (np.full(10_000, 0.001), 1000), ([0.5, 0], np.inf)]
)
def test_perplexity_is_the_reciprocal_geometric_mean(q, expected):
    assert perplexity(q) == pytest.approx(expected)
