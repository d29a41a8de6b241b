"""The reader's `plot` function. It collects series, which the page draws."""

from typing import Any, TypedDict

import numpy as np

MAX_SERIES_COUNT = 12
MAX_POINT_COUNT = 25_000  # in one series
_STYLES = ("-", "o", "o-")


class PlotError(ValueError):
    """The arguments of `plot` are invalid."""


class Series(TypedDict):
    x: list[float | None]  # None for a value that is not finite
    y: list[float | None]
    style: str
    label: str


class Plot:
    def __init__(self) -> None:
        self.series: list[Series] = []

    def add_series(self, *args: Any, label: object = "") -> None:
        """`plot(y)` or `plot(x, y)`, optionally followed by a style: "-", "o" or "o-"."""
        *values, style = args if args and isinstance(args[-1], str) else (*args, "-")
        if style not in _STYLES:
            raise PlotError(f"style must be one of {_STYLES}, not {style!r}")
        try:
            arrays = [np.atleast_1d(np.asarray(value, dtype=float)) for value in values]
        except (TypeError, ValueError) as error:
            raise PlotError(str(error)) from None
        shapes = [array.shape for array in arrays]
        if len(arrays) not in (1, 2) or len(shapes[0]) != 1 or shapes[0] != shapes[-1]:
            raise PlotError(f"expected one or two 1-d arrays of equal length, got shapes {shapes}")
        if arrays[0].size > MAX_POINT_COUNT or len(self.series) == MAX_SERIES_COUNT:
            raise PlotError(f"at most {MAX_SERIES_COUNT} series of {MAX_POINT_COUNT:,} points")
        x, y = (
            np.where(np.isfinite(array), array.astype(object), None).tolist()  # type: ignore[call-overload]
            for array in [np.arange(arrays[0].size, dtype=float), *arrays][-2:]
        )
        self.series.append(Series(x=x, y=y, style=style, label=str(label)))
