"""행렬이 평면을 어떻게 움직이는지 보이는 그림의 바탕과 화살표."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mlsuhak._validation import as_vector
from mlsuhak.plots.style import GRAY


def draw_plane(ax: Axes, xlim: tuple[float, float], ylim: tuple[float, float]) -> None:
    """ax를 가로세로 축척이 같고 두 좌표축만 있는 평면으로 만든다.

    >>> import matplotlib.pyplot as plt
    >>> from mlsuhak.plots import figure
    >>> fig, ax = figure()
    >>> draw_plane(ax, (-1, 3), (-1, 2))
    >>> ax.get_aspect()
    1.0
    >>> plt.close(fig)
    """
    ax.set(xlim=xlim, ylim=ylim, aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    ax.axhline(0, color=GRAY, linewidth=0.6, zorder=1)
    ax.axvline(0, color=GRAY, linewidth=0.6, zorder=1)


def draw_vector(
    ax: Axes, vector: ArrayLike, color: str, label: str = "", *, start: ArrayLike = (0, 0)
) -> None:
    """start에서 출발하는 화살표로 2차원 벡터를 그리고, 화살촉 너머에 label을 적는다.

    >>> import matplotlib.pyplot as plt
    >>> from mlsuhak.plots import BLUE, figure
    >>> fig, ax = figure()
    >>> draw_vector(ax, (2, 1), BLUE, "a", start=(1, 1))
    >>> ax.texts[-1].xy
    (3.0, 2.0)
    >>> plt.close(fig)
    """
    vector, start = as_vector(vector, "vector"), as_vector(start, "start")
    if len(vector) != 2 or len(start) != 2:
        raise ValueError("vector와 start는 성분이 2개여야 합니다.")
    x, y = (start + vector).tolist()
    style = {"arrowstyle": "-|>", "color": color, "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", (x, y), (start[0], start[1]), arrowprops=style)
    angle = np.arctan2(vector[1], vector[0])
    dx, dy = np.cos(angle), np.sin(angle)
    ax.annotate(
        label,
        (x, y),
        xytext=(3 * dx, 3 * dy),
        textcoords="offset points",
        ha="left" if dx > 0.3 else "right" if dx < -0.3 else "center",
        va="top" if dy < -0.3 else "bottom",
    )
