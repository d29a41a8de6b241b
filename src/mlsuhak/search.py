"""미분 없이, 후보를 하나씩 채점해서 가장 좋은 파라미터를 고른다."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._callbacks import as_loss
from mlsuhak._validation import (
    MAX_MAGNITUDE,
    Arguments,
    Array,
    as_array,
    as_count,
    as_index,
    validate,
)

MAX_CANDIDATES = 1_000_000
# Candidates times parameters: 80 MB, which holds the largest permitted grid (2¹⁹ × 19).
MAX_NUMBERS = 10_000_000


@dataclass(frozen=True, eq=False)
class Trials:
    """탐색의 결과. k번째로 채점한 후보가 thetas[k]이고 그 손실이 losses[k]다.

    >>> from mlsuhak.search import exhaustive_search
    >>> found = exhaustive_search(lambda t: t @ t, [(-1, 3)], points=3)
    >>> found.losses
    array([1., 1., 9.])
    >>> found.theta, found.loss
    (array([-1.]), 1.0)
    """

    thetas: Array
    losses: Array

    @property
    def theta(self) -> Array:
        """손실이 가장 작은 후보. 동점이면 먼저 채점한 것이다."""
        best: Array = self.thetas[self.losses.argmin()]
        return best

    @property
    def loss(self) -> float:
        """가장 작은 손실."""
        return float(self.losses.min())


def _as_bounds(values: ArrayLike, name: str) -> Array:
    bounds = as_array(values, name, MAX_MAGNITUDE)
    if bounds.ndim != 2 or bounds.shape[1] != 2:
        raise ValueError(
            f"{name}: [(하한, 상한), …]처럼 모양이 (m, 2)여야 하는데 {bounds.shape}입니다."
        )
    for index, (low, high) in enumerate(bounds.tolist()):
        if low > high:
            raise ValueError(f"{name}[{index}]: 하한({low:g})이 상한({high:g})보다 큽니다.")
    return bounds


def _as_checked_loss(loss: Callable[[Array], ArrayLike], name: str) -> Callable[[Array], float]:
    """Wrap `loss` so that it cannot modify a candidate and must return one number, not NaN."""

    def evaluate_loss(theta: Array) -> float:
        value = as_loss(loss(theta.copy()))
        if math.isnan(value):
            raise ValueError(
                f"{name}: theta = {theta}에서 NaN을 돌려줬습니다. "
                "손실이 정의되는 범위로 bounds를 좁히세요."
            )
        return value

    return evaluate_loss


def _check_grid_size(arguments: Arguments) -> None:
    points, dimension = arguments.points, len(arguments.bounds)
    # A power that may have thousands of digits is reported without being computed.
    size = f"{points}^{dimension}"
    if dimension * math.log10(points) <= 30:
        if points**dimension <= MAX_CANDIDATES:
            return
        size += f" = {points**dimension:,}"
    raise ValueError(
        f"격자의 후보가 {size}개입니다. {MAX_CANDIDATES:,}개까지만 탐색합니다. "
        "points를 줄이거나 random_search를 쓰세요."
    )


def _check_draw_count(arguments: Arguments) -> None:
    dimension = len(arguments.bounds)
    limit = min(MAX_CANDIDATES, MAX_NUMBERS // dimension)
    if arguments.draws > limit:
        raise ValueError(
            f"draws: 파라미터가 {dimension:,}개이면 {limit:,}개까지 뽑을 수 있는데 "
            f"{arguments.draws:,}개입니다."
        )


@validate(
    _check_grid_size, loss=_as_checked_loss, bounds=_as_bounds, points=partial(as_count, minimum=2)
)
def exhaustive_search(
    loss: Callable[[Array], float],
    bounds: Array,
    *,
    points: int,
) -> Trials:
    """격자의 후보 pointsᵐ개를 모두 loss(theta)로 채점한다.

    bounds는 파라미터 m개의 (하한, 상한)을 담은 (m, 2)이고, 축마다 양 끝을 포함해
    points개의 값을 고른 간격으로 잡는다. 후보가 100만 개를 넘으면 시작하지 않고 거절한다.

    >>> exhaustive_search(lambda t: t @ t, [(-1, 1), (2, 3)], points=3).theta
    array([0., 2.])
    """
    low, high = bounds.T
    axes = np.linspace(low, high, points).T
    grid = np.meshgrid(*axes, indexing="ij")
    thetas = np.reshape(grid, (len(low), -1)).T
    losses = [loss(theta) for theta in thetas]
    return Trials(thetas, np.array(losses))


@validate(
    _check_draw_count, loss=_as_checked_loss, bounds=_as_bounds, draws=as_count, seed=as_index
)
def random_search(
    loss: Callable[[Array], float],
    bounds: Array,
    *,
    draws: int,
    seed: int = 0,
) -> Trials:
    """범위 안에서 고르게 뽑은 후보 draws개를 loss(theta)로 채점한다.

    bounds는 파라미터 m개의 (하한, 상한)을 담은 (m, 2)다. seed가 같으면 후보도 같다.
    draws는 100만까지, draws × m는 1,000만까지 받는다.

    >>> found = random_search(lambda t: t @ t, [(-1, 1)], draws=100)
    >>> found.thetas.shape, found.loss < 0.01
    ((100, 1), True)
    """
    low, high = bounds.T
    rng = np.random.default_rng(seed)
    thetas = rng.uniform(low, high, (draws, len(low)))
    losses = [loss(theta) for theta in thetas]
    return Trials(thetas, np.array(losses))
