"""샘플을 훈련, 검증, 테스트 집합으로 나눈다."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from mlsuhak._validation import (
    Array,
    as_count,
    as_distribution,
    as_index,
    rename_converter,
    validate,
)

MAX_SAMPLES = 10**8


def _check_nonempty(parts: list[NDArray[np.int64]]) -> list[NDArray[np.int64]]:
    sizes = [len(part) for part in parts]
    if 0 in sizes:
        raise ValueError(f"shares: 샘플 {sum(sizes)}개를 나누면 빈 집합이 생깁니다({sizes}).")
    return parts


@validate(
    n=rename_converter(partial(as_count, maximum=MAX_SAMPLES), "샘플 수(n)"),
    shares=as_distribution,
    seed=as_index,
    result=_check_nonempty,
)
def split(n: int, shares: Array, *, seed: int = 0) -> list[NDArray[np.int64]]:
    """행 번호 0, …, n − 1을 섞어서 shares의 비율대로 나눈다.

    shares의 합은 1이어야 한다. 모든 행이 꼭 한 집합에 들어가고, seed가 같으면 결과도 같다.
    n은 1억 이하다. pandas의 표에서는 ``table.iloc[번호]``로 행을 고른다.

    >>> train, valid, test = split(10, (0.6, 0.2, 0.2))
    >>> len(train), len(valid), len(test)
    (6, 2, 2)
    """
    # 집합마다 끝나는 자리
    ends = np.rint(n * shares.cumsum()).astype(int)
    rng = np.random.default_rng(seed)
    return np.split(rng.permutation(n), ends[:-1])
