import numpy as np
import pandas as pd
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

from mlsuhak.decompositions import (
    condition_number,
    eigen,
    is_positive_definite,
    low_rank,
    pca,
    svd,
)

S, A = [[2, 1], [1, 2]], [[3, 0], [4, 5]]
DIAGONALS = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
SIZES, SEEDS = st.integers(1, 6), st.integers(0, 1000)


def assert_decomposes(matrix, expected):
    values, vectors = eigen(matrix)
    assert values == pytest.approx(sorted(expected, reverse=True), abs=1e-8)
    assert np.linalg.norm(vectors, axis=0) == pytest.approx(1)
    assert (vectors * values) @ np.linalg.inv(vectors) == pytest.approx(matrix, abs=1e-7)


def test_values_in_the_book():
    assert eigen(S)[0] == pytest.approx([3, 1])
    assert eigen([[2, 1], [0, 1]])[1] == pytest.approx(np.column_stack([[1, 0], DIAGONALS[1]]))
    assert svd(A)[1] == pytest.approx([6.708204, 2.236068], abs=5e-7)
    assert np.linalg.norm(A - low_rank(A, 1)) == pytest.approx(2.236068, abs=5e-7)


@given(SEEDS)
def test_rounding_cannot_flip_a_vector_whose_components_tie(seed):
    noise = np.random.default_rng(seed).normal(scale=1e-13, size=(2, 2))
    assert eigen(S + noise)[1] == pytest.approx(DIAGONALS)
    assert svd(A + noise)[2] == pytest.approx(DIAGONALS)


@given(SIZES, SEEDS)
def test_symmetric_matrices_agree_with_scipy(n, seed):
    half = np.random.default_rng(seed).normal(size=(n + 2, n))
    matrix = half.T @ half
    assert_decomposes(matrix, scipy.linalg.eigvalsh(matrix))
    assert is_positive_definite(matrix)
    assert not is_positive_definite(-matrix)
    assert condition_number(matrix) == pytest.approx(np.linalg.cond(matrix))


@pytest.mark.parametrize("values", [[3, -5, 1, 0], [2, 2, 1, 1]])
def test_skewed_basis_is_recovered_also_with_repeated_values(values):
    for basis in np.random.default_rng(0).normal(size=(50, 4, 4)) + 4 * np.eye(4):
        assert_decomposes((basis * values) @ np.linalg.inv(basis), values)


@pytest.mark.parametrize("n", [3, 5])
def test_rank_one_matrices_are_not_mistaken_for_defective(n):
    for a, b in np.random.default_rng(0).integers(1, 5, (200, 2, n)):
        assert_decomposes(np.outer(a, b), [a @ b] + [0] * (n - 1))


def test_huge_entry_does_not_hide_asymmetry():
    assert eigen([[1e12, 0, 0], [0, 1, 4], [0, 1, 1]])[0] == pytest.approx([1e12, 3, -1])


@pytest.mark.parametrize("matrix", [[[1, 1], [1, 1]], [[0]], np.outer([0.1, 0.3], [0.1, 0.3])])
def test_semidefinite_is_not_definite(matrix):
    assert not is_positive_definite(matrix)


@given(SIZES, SIZES, SEEDS)
def test_svd_rebuilds_the_matrix_and_truncation_loses_the_tail(n, d, seed):
    matrix = np.random.default_rng(seed).normal(size=(n, d))
    u, sigma, vt = svd(matrix)
    assert sigma == pytest.approx(scipy.linalg.svdvals(matrix))
    assert (u * sigma) @ vt == pytest.approx(matrix)
    for k in range(1, min(n, d) + 1):
        lost = np.linalg.norm(matrix - low_rank(matrix, k))
        assert lost == pytest.approx(np.linalg.norm(sigma[k:]), abs=1e-10)


@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist, pd.DataFrame])
def test_pca_agrees_with_scikit_learn_and_leaves_its_input(form):
    x = load_iris().data
    model, passed = PCA(2).fit(x), form(x)
    directions, variances, z = pca(passed, 2)
    assert directions == pytest.approx(model.components_.T)
    assert variances == pytest.approx(model.explained_variance_ * 149 / 150)
    assert z == pytest.approx(model.transform(x))
    assert np.array_equal(passed, x)


def test_no_negative_zero_is_printed():
    for vectors in eigen(np.diag([1, 2]))[1], *svd(np.diag([1, -2]))[::2]:
        assert not np.signbit(vectors[vectors == 0]).any()


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (eigen, ([[1, 1], [0, 1]],), "고유벡터가 모자라"),
        (eigen, ([[3, 1], [-1, 1]],), "고유벡터가 모자라"),
        (eigen, ([[0, -1], [1, 0]],), "복소수"),
        (eigen, ([1, 2],), "정사각행렬"),
        (is_positive_definite, (A,), "대칭행렬"),
        (condition_number, ([[1, 2], [2, 1]],), "음수인 고윳값"),
        (svd, ([[np.inf]],), "무한대"),
        (low_rank, (A, 3), "2 이하"),
        (pca, (A, 0), "1 이상의 정수"),
    ],
)
def test_invalid_input_error_names_the_cause(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


@pytest.mark.parametrize("thinnest", [0.1, 1e-7])
def test_pca_of_many_samples_keeps_the_smallest_variance(thinnest):
    rng = np.random.default_rng(0)
    turn, _ = np.linalg.qr(rng.normal(size=(3, 3)))
    x = rng.normal(size=(5000, 3)) * [3, 1, thinnest] @ turn
    _, sigma, vt = svd(x - x.mean(axis=0))
    directions, variances, _ = pca(x, 3)
    assert variances == pytest.approx(sigma**2 / len(x), rel=1e-9, abs=0)
    assert directions == pytest.approx(vt.T)


@pytest.mark.parametrize(
    ("lowest", "expected"), [(1, True), (1e-12, True), (0, False), (-1, False)]
)
def test_definiteness_near_zero(lowest, expected):
    for seed in range(20):
        turn, _ = np.linalg.qr(np.random.default_rng(seed).normal(size=(6, 6)))
        assert is_positive_definite(turn * [5, 4, 3, 2, 1, lowest] @ turn.T) is expected
