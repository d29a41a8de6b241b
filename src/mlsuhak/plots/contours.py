"""파라미터가 둘인 손실 함수의 등고선."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.contour import QuadContourSet
from numpy.typing import ArrayLike

from mlsuhak._callbacks import as_data
from mlsuhak._validation import Array, as_count, as_vector

MAX_POINTS = 300
CONTOUR_COLOR = "#9CA3AF"


def loss_contours(
    ax: Axes,
    loss: Callable[..., ArrayLike],
    xlim: ArrayLike,
    ylim: ArrayLike,
    data: Sequence[ArrayLike] = (),
    *,
    levels: ArrayLike | None = None,
    points: int = 50,
) -> QuadContourSet:
    """ax에 loss(theta, *data)의 등고선을 그린다. 가로축이 θ₀, 세로축이 θ₁이다.

    loss와 data는 ``descend``에 넘기는 것과 같다. xlim과 ylim은 축의 (처음, 끝)이고, 축마다
    points곳(300 이하)에서 손실을 구한다. levels는 선을 그을 높이들이며, 없으면 선 사이의
    넓이가 고르도록 고른다. 높이를 적으려면 돌려받은 값을 ``ax.clabel``에 넘긴다.

    >>> import matplotlib.pyplot as plt
    >>> from mlsuhak.plots import figure
    >>> fig, ax = figure()
    >>> lines = loss_contours(ax, lambda t: t @ t, (-2, 2), (-2, 2), levels=[1, 2])
    >>> lines.levels
    array([1., 2.])
    >>> plt.close(fig)
    """
    first, second, losses, heights = _evaluate_grid(loss, xlim, ylim, data, levels, points)
    ax.set(xlabel="θ₀", ylabel="θ₁", xlim=first[[0, -1]], ylim=second[[0, -1]])
    return ax.contour(
        first, second, losses, heights, colors=CONTOUR_COLOR, linewidths=0.9, linestyles="solid"
    )


def _evaluate_grid(
    loss: Callable[..., ArrayLike],
    xlim: ArrayLike,
    ylim: ArrayLike,
    data: Sequence[ArrayLike],
    levels: ArrayLike | None,
    points: int,
) -> tuple[Array, Array, Array, Array]:
    """Return the grid's two axes, the losses (one row per θ₁) and the contour levels."""
    points = as_count(points, "points", minimum=2, maximum=MAX_POINTS)
    first = np.linspace(*_as_limits(xlim, "xlim"), points)
    second = np.linspace(*_as_limits(ylim, "ylim"), points)
    arrays = as_data(data, "data")
    thetas = np.stack(np.meshgrid(first, second), axis=-1).reshape(-1, 2)
    losses = as_vector(np.array([loss(theta, *arrays) for theta in thetas]), "loss가 돌려준 값")
    if levels is None:
        levels = np.quantile(losses, np.linspace(0.1, 0.95, 8) ** 2)
    return first, second, losses.reshape(points, points), np.unique(as_vector(levels, "levels"))


def _as_limits(limits: ArrayLike, name: str) -> tuple[float, float]:
    ends = as_vector(limits, name)
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ValueError(f"{name}: 커지는 순서의 (처음, 끝)이어야 하는데 {ends.tolist()}입니다.")
    return float(ends[0]), float(ends[1])
