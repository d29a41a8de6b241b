"""그림의 크기, 글꼴, 색."""

from functools import cache
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

# Okabe와 Ito가 제안한, 색각 이상이 있어도 구별되는 색.
BLUE = "#0072B2"
ORANGE = "#E69F00"
GREEN = "#009E73"
RED = "#D55E00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
GRAY = "#6B7280"

_HERE = Path(__file__).parent


def figure(
    rows: int = 1, columns: int = 1, *, height: float = 3.2, **options: Any
) -> tuple[Figure, Any]:
    """휴대전화 너비에 맞춘 그림과 좌표축을 만든다. 이때부터 Matplotlib이 한글을 그린다.

    height는 인치 단위의 높이이고, 나머지 인자는 ``plt.subplots``에 그대로 넘긴다.

    >>> import matplotlib.pyplot as plt
    >>> fig, ax = figure()
    >>> _ = ax.set(xlabel="에포크", ylabel="손실")
    >>> plt.close(fig)
    """
    _use_style()
    return plt.subplots(
        rows, columns, figsize=(plt.rcParams["figure.figsize"][0], height), **options
    )


@cache
def _use_style() -> None:
    font_manager.fontManager.addfont(_HERE / "fonts" / "Pretendard-Regular.otf")
    plt.style.use(["default", _HERE / "book.mplstyle"])
    plt.rc("axes", prop_cycle=cycler(color=[BLUE, ORANGE, GREEN, RED, PURPLE, SKY]))
