import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlsuhak.splitting import split


@given(st.integers(30, 1000), st.lists(st.integers(1, 5), min_size=1, max_size=4), st.integers(0))
def test_sets_partition_the_rows_in_proportion(n, weights, seed):
    shares = np.array(weights) / sum(weights)
    parts = split(n, shares, seed=seed)
    assert sorted(np.concatenate(parts)) == list(range(n))
    assert [len(part) for part in parts] == pytest.approx(n * shares, abs=1)


def test_seed_alone_decides_the_shuffle():
    first, again, other = (split(100, (0.8, 0.2), seed=seed)[1].tolist() for seed in (1, 1, 2))
    assert first == again
    assert set(first) != set(other)


@pytest.mark.parametrize(
    ("n", "shares", "seed", "cause"),
    [
        (10, (60, 20, 20), 0, "합은 1이어야"),
        (10, (1.2, -0.2), 0, "음수"),
        (10, 0.8, 0, "모양"),
        (3, (0.9, 0.1), 0, r"빈 집합이 생깁니다\(\[3, 0\]\)"),
        (2.5, (0.5, 0.5), 0, "정수"),
        (10**12, (0.5, 0.5), 0, "100,000,000 이하"),
        (10, (0.5, 0.5), None, "seed"),
    ],
)
def test_invalid_input_error_names_the_cause(n, shares, seed, cause):
    with pytest.raises(ValueError, match=cause):
        split(n, shares, seed=seed)
