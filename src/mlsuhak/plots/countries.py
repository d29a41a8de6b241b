"""책 전체에서 되풀이해 쓰는 나라들의 산점도."""

from matplotlib.axes import Axes

from mlsuhak.datasets import load_countries
from mlsuhak.plots.style import GRAY, RED


def scatter_countries(ax: Axes) -> None:
    """ax에 나라들의 1인당 GDP(만 달러)와 삶의 만족도를 찍고 한국을 표시한다.

    >>> import matplotlib.pyplot as plt
    >>> from mlsuhak.plots import figure
    >>> fig, ax = figure()
    >>> scatter_countries(ax)
    >>> ax.get_ylabel()
    '삶의 만족도'
    >>> plt.close(fig)
    """
    countries = load_countries()
    x, y = countries["gdp"] / 10_000, countries["satisfaction"]
    korea = x["대한민국"], y["대한민국"]
    ax.scatter(x, y, s=18, color=GRAY, zorder=3)
    ax.scatter(*korea, s=42, color=RED, marker="D", zorder=4)
    ax.annotate("한국", korea, xytext=(6, -12), textcoords="offset points")
    ax.set(xlabel="1인당 GDP (만 달러)", ylabel="삶의 만족도")
