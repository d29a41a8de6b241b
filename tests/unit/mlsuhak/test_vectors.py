import numpy as np
import pandas as pd
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cosine

from mlsuhak.vectors import cosine_similarity, norm, project

PAIRS = st.builds(
    lambda d, seed: np.random.default_rng(seed).normal(size=(2, d)),
    st.integers(1, 20),
    st.integers(0, 1000),
)


def test_books_values():
    norms = [norm([3, -4, 1], p) for p in (1, 2, np.inf)]
    assert norms == pytest.approx([8, 5.099020, 4], abs=5e-7)
    assert norm(np.ravel([[2, 1], [6, 4]])) == pytest.approx(7.549834, abs=5e-7)
    assert cosine_similarity([1, 2, 3], [3, 2, 1]) == pytest.approx(0.714286, abs=5e-7)


@given(PAIRS, st.sampled_from([1, 1.5, 2, 3, np.int64(7), np.inf]))
def test_norm_agrees_with_scipy_and_obeys_the_triangle_inequality(pair, p):
    a, b = pair
    assert norm(a, p) == pytest.approx(scipy.linalg.norm(a, p))
    assert norm(a + b, p) <= norm(a, p) + norm(b, p) + 1e-12


@given(PAIRS)
def test_cosine_agrees_with_scipy_and_never_leaves_its_range(pair):
    a, b = pair
    assert cosine_similarity(a, b) == pytest.approx(1 - cosine(a, b), abs=1e-12)
    assert 1 - 1e-12 < cosine_similarity(a, 3 * a) <= 1
    assert -1 <= cosine_similarity(a, -3 * a) < -1 + 1e-12


@given(PAIRS)
def test_projection_is_the_least_squares_fit(pair):
    a, b = pair
    factor = scipy.linalg.lstsq(b[:, None], a)[0]
    assert project(a, b) == pytest.approx(factor * b, abs=1e-10)


@pytest.mark.parametrize("scale", [1e-300, 1e-160, 1e-5, 1e9, 1e160, 1e300])
def test_extreme_sizes_neither_overflow_nor_vanish(scale):
    v = np.array([3, 4]) * scale
    assert norm(v) / scale == pytest.approx(5)
    assert cosine_similarity(v, [scale, 0]) == pytest.approx(0.6)
    assert project([25, 0], v) == pytest.approx([9, 12])


def test_large_order_approaches_the_largest_component():
    assert norm([3, -4, 1], 5000) == pytest.approx(4)


@pytest.mark.parametrize("form", [tuple, pd.Series, pd.DataFrame, lambda v: np.c_[v]])
def test_lists_columns_and_pandas_agree(form):
    assert norm(form([3, 4])) == 5
    assert cosine_similarity(form([3, 4]), [1, 0]) == 0.6
    assert project([1, 3], form([2, 2])).tolist() == [2, 2]


def test_inputs_are_not_modified():
    v = np.array([-3e200, 4e200])
    norm(v), cosine_similarity(v, v), project(v, v)
    assert v.tolist() == [-3e200, 4e200]


def test_zero_vector_has_a_size_but_no_direction():
    assert norm([0, 0]) == 0
    assert project([0, 0], [1, 2]).tolist() == [0, 0]
    with pytest.raises(ValueError, match="a: 영벡터"):
        cosine_similarity([0, 0], [1, 2])
    for function in (cosine_similarity, project):
        with pytest.raises(ValueError, match="b: 영벡터"):
            function([1, 2], [0, 0])


@pytest.mark.parametrize("p", [0, 0.5, -np.inf, np.nan, "fro", None])
def test_order_that_gives_no_norm_is_rejected(p):
    with pytest.raises(ValueError, match="p: 1 이상"):
        norm([1, 2], p)


@pytest.mark.parametrize("function", [cosine_similarity, project])
@pytest.mark.parametrize(
    ("a", "cause"), [([1], "길이"), ([1, np.nan], "NaN"), (np.eye(2), "모양"), ([], "비어")]
)
def test_invalid_vectors_are_rejected(function, a, cause):
    with pytest.raises(ValueError, match=cause):
        function(a, [1, 2])
