"""실험의 한 장면: 슬라이더가 한 자리에 있을 때 그릴 것과 읽어 줄 값."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from mlsuhak._validation import Array, as_array, as_positive, check_same_length
from mlsuhak.plots.style import BLUE

MAX_POINTS = 2_000
LINE_STYLES = ("-", "--", ":")
MARKERS = ("o", "s", "^", "D")


class _Look(NamedTuple):
    """도형에서 장면이 바뀌어도 그대로인 것. size의 단위는 포인트다."""

    kind: str
    ax: Axes
    color: str = BLUE
    label: str = ""
    size: float = 0
    style: str = ""
    alpha: float = 1


@dataclass(frozen=True, eq=False)
class _Mark:
    """도형 하나. points는 (n, 2)이고, 선분·막대·이미지는 이웃한 두 행이 한 쌍이다."""

    look: _Look
    points: Array
    text: str = ""
    pixels: Array | None = None


class Frame:
    """``lab``이 장면 함수에 첫 인자로 넘기는 도화지.

    좌표는 수 하나이거나 길이가 같은 (n,) 배열이고, 비어 있어도 된다. label은 범례에 실린다.

    >>> draw = Frame()
    >>> draw.readout("MSE", 2 / 3)
    >>> draw.readouts
    {'MSE': '0.667'}
    """

    def __init__(self) -> None:
        self.marks: list[_Mark] = []
        self.readouts: dict[str, str] = {}

    def line(
        self,
        ax: Axes,
        x: ArrayLike,
        y: ArrayLike,
        *,
        color: str = BLUE,
        label: str = "",
        width: float = 2,
        style: str = "-",
    ) -> None:
        """점들을 차례로 잇는다. NaN이나 무한대에서는 끊는다. style은 -, --, : 가운데 하나다."""
        look = _Look("line", ax, color, label, width, _one_of(style, LINE_STYLES, "style"))
        self.marks.append(_Mark(look, _columns(x=x, y=y)))

    def points(
        self,
        ax: Axes,
        x: ArrayLike,
        y: ArrayLike,
        *,
        color: str = BLUE,
        label: str = "",
        size: float = 6,
        marker: str = "o",
        alpha: float = 1,
    ) -> None:
        """지름이 size인 점을 찍는다. marker는 o, s, ^, D 가운데 하나다."""
        look = _Look("points", ax, color, label, size, _one_of(marker, MARKERS, "marker"), alpha)
        self.marks.append(_Mark(look, _columns(x=x, y=y)))

    def segments(
        self,
        ax: Axes,
        x: ArrayLike,
        y: ArrayLike,
        x_end: ArrayLike,
        y_end: ArrayLike,
        *,
        color: str = BLUE,
        label: str = "",
        width: float = 1.5,
        style: str = "-",
    ) -> None:
        """(x, y)에서 (x_end, y_end)까지 선분들을 긋는다."""
        look = _Look("segments", ax, color, label, width, _one_of(style, LINE_STYLES, "style"))
        self.marks.append(_Mark(look, _columns(x=x, y=y, x_end=x_end, y_end=y_end).reshape(-1, 2)))

    def bars(
        self,
        ax: Axes,
        x: ArrayLike,
        height: ArrayLike,
        *,
        width: float = 0.8,
        bottom: ArrayLike = 0,
        color: str = BLUE,
        label: str = "",
        alpha: float = 1,
    ) -> None:
        """x를 가운데로 하는 막대를 bottom 위에 세운다. width의 단위는 x와 같다."""
        half = as_positive(width, "width") / 2
        x, height, bottom = _columns(x=x, height=height, bottom=bottom).T
        corners = np.array([x - half, bottom, x + half, bottom + height]).T.reshape(-1, 2)
        self.marks.append(_Mark(_Look("bars", ax, color, label, alpha=alpha), corners))

    def polygon(
        self,
        ax: Axes,
        x: ArrayLike,
        y: ArrayLike,
        *,
        color: str = BLUE,
        label: str = "",
        alpha: float = 0.25,
    ) -> None:
        """꼭짓점들이 둘러싼 안쪽을 칠한다."""
        corners = _columns(x=x, y=y)
        if not np.isfinite(corners).all():
            raise ValueError("칠할 도형의 꼭짓점에 NaN이나 무한대가 들어 있습니다.")
        self.marks.append(_Mark(_Look("polygon", ax, color, label, alpha=alpha), corners))

    def area(
        self,
        ax: Axes,
        x: ArrayLike,
        y: ArrayLike,
        *,
        bottom: ArrayLike = 0,
        color: str = BLUE,
        label: str = "",
        alpha: float = 0.25,
    ) -> None:
        """곡선 y와 bottom 사이를 칠한다."""
        columns = _columns(x=x, y=y, bottom=bottom)
        floor = columns[::-1, ::2]
        if len(floor) > 2 and np.ndim(bottom) == 0:
            floor = floor[[0, -1]]
        x, y = np.concatenate([columns[:, :2], floor]).T
        self.polygon(ax, x, y, color=color, label=label, alpha=alpha)

    def text(self, ax: Axes, x: float, y: float, text: str, *, color: str = "#1f2328") -> None:
        """(x, y)를 가운데로 하여 짧은 글을 한 줄 적는다."""
        look = _Look("text", ax, color, size=11.5)
        self.marks.append(_Mark(look, _columns(x=x, y=y).reshape(1, 2), text=text))

    def image(self, ax: Axes, pixels: ArrayLike, *, white: float = 1) -> None:
        """(행, 열) 배열을 ``imshow``처럼 놓는다. 0 이하는 검게, white 이상은 희게 그린다."""
        pixels = as_array(pixels, "pixels")
        if pixels.ndim != 2:
            raise ValueError(f"pixels: 모양이 (행, 열)이어야 하는데 {pixels.shape}입니다.")
        corners = np.array([(0, 0), pixels.shape[::-1]]) - 0.5
        shades = np.clip(pixels / as_positive(white, "white"), 0, 1)
        self.marks.append(_Mark(_Look("image", ax), corners, pixels=shades))

    def readout(self, label: str, value: float | str, digits: int = 3) -> None:
        """그림 아래에 값을 적는다. 실수는 소수 digits자리까지, 정수와 글은 그대로 적는다."""
        if label in self.readouts:
            raise ValueError(f"readout: '{label}'을(를) 두 번 적었습니다.")
        self.readouts[label] = value if isinstance(value, str) else _spell(label, value, digits)


def _spell(label: str, value: object, digits: int) -> str:
    if not isinstance(value, Real) or math.isnan(value):
        raise ValueError(f"{label}: 수 하나나 글이어야 하는데 {value!r}입니다.")
    if isinstance(value, Integral):
        text = f"{int(value):,}"
    else:
        text = format(float(value), f"z,.{digits}f" if abs(float(value)) < 1e7 else ".2e")
    return text.replace("inf", "∞").replace("-", "−")


def _one_of(value: str, allowed: tuple[str, ...], name: str) -> str:
    if value not in allowed:
        raise ValueError(f"{name}: {allowed} 가운데 하나여야 하는데 {value!r}입니다.")
    return value


def _columns(**given: ArrayLike) -> Array:
    """인자 하나가 한 열인 새 배열. 발산과 빈 도형도 그려야 하므로 as_vector보다 너그럽다."""
    arrays = {name: np.asarray(values, dtype=np.float64) for name, values in given.items()}
    for name, array in arrays.items():
        if array.shape[1:] not in ((), (1,)) or array.size > MAX_POINTS:
            raise ValueError(
                f"{name}: {MAX_POINTS}개 이하의 (n,) 배열이어야 하는데 모양이 {array.shape}입니다."
            )
    vectors = {name: array for name, array in arrays.items() if array.ndim}
    check_same_length(**vectors)
    table = np.empty((max(map(len, vectors.values()), default=1), len(arrays)))
    for column, array in enumerate(arrays.values()):
        table[:, column] = array.ravel()
    return table
