"""실험의 첫 장면을 Matplotlib으로 그린다. 노트북과 종이에서는 이 그림이 전부다."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

from mlsuhak.plots.lab_frame import Frame, _Mark

# 웹에서는 SVG의 id가 이렇게 시작하는 도형을 감추고 그 자리에 움직이는 도형을 그린다.
MOVING_ID = "lab-mark-"
_ABOVE_FIXED = 10
_LEGEND_LETTERS = 30


def _draw_still(fig: Figure, first: Frame, frames: Sequence[Frame]) -> None:
    for index, mark in enumerate(first.marks):
        artist = _artist(mark)
        artist.set(gid=f"{MOVING_ID}{index}", zorder=_ABOVE_FIXED + index, in_layout=False)
        artist.set_label(mark.look.label)
        # 범위를 정해 두지 않은 축은 모든 장면이 들어가게 넓힌다.
        mark.look.ax.update_datalim(np.concatenate([f.marks[index].points for f in frames]))
        mark.look.ax.autoscale_view()
    _add_legend(fig)


def _artist(mark: _Mark) -> Artist:
    kind, ax, color, _, size, style, alpha = mark.look
    x, y = mark.points.T
    paint: dict[str, Any] = {"color": color, "alpha": alpha}
    if kind == "line":
        return ax.plot(x, y, linestyle=style, linewidth=size, **paint)[0]
    if kind == "points":
        return ax.plot(x, y, style, markersize=size, markeredgewidth=0, **paint)[0]
    if kind == "segments":
        pairs = list(mark.points.reshape(-1, 2, 2))
        return ax.add_collection(LineCollection(pairs, linestyle=style, linewidth=size, **paint))
    if kind == "text":
        paint |= {"ha": "center", "va": "center", "clip_on": True, "parse_math": False}
        return ax.text(x[0], y[0], mark.text, size=size, **paint)
    if mark.pixels is not None:
        return ax.imshow(mark.pixels, cmap="gray", vmin=0, vmax=1, interpolation="none")
    shapes = [mark.points]
    if kind == "bars":
        shapes = list(mark.points.reshape(-1, 4)[:, [[0, 1], [2, 1], [2, 3], [0, 3]]])
    filled = PolyCollection(shapes, linewidth=0, **paint)
    filled.sticky_edges.y.append(0)
    return ax.add_collection(filled)


def _add_legend(fig: Figure) -> None:
    """움직이는 도형에 가리지 않도록 범례를 좌표축 바깥에 둔다."""
    handles = {
        label: handle
        for ax in fig.axes
        if ax.get_legend() is None
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    if handles and not fig.legends:
        columns = max(1, _LEGEND_LETTERS // (max(map(len, handles)) + 4))
        fig.legend(
            handles.values(),
            handles.keys(),
            loc="outside upper center",
            ncols=min(columns, 3 if len(handles) != 4 else 2),
            columnspacing=1,
            handletextpad=0.5,
        )
