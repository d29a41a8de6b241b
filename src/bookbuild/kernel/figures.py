"""Displays Matplotlib's figures as SVG."""

import io
from typing import Any

from IPython.core.formatters import SVGFormatter
lazy from matplotlib.backends.backend_svg import FigureCanvasSVG
lazy from matplotlib.figure import Figure

PRINT_OPTIONS: dict[str, Any] = {"bbox_inches": None, "metadata": {"Date": None}}


class FigureFormatter(SVGFormatter):
    """Replaces the inline backend's printer, unless a page has changed its options."""

    def lookup(self, obj: Any) -> Any:
        printer = super().lookup(obj)  # type: ignore[no-untyped-call]
        is_default = getattr(printer, "keywords", None) == {"fmt": "svg", **PRINT_OPTIONS}
        # 3D axes paint their background before they apply their aspect, so they need both draws.
        is_planar = is_default and all(axes.name != "3d" for axes in obj.axes)
        return render_svg if is_planar else printer


def render_svg(figure: Figure) -> str | None:
    """Lay out and draw `figure` in one pass. `print_figure` draws it twice."""
    if not figure.axes and not figure.lines:
        return None
    canvas, dpi, file = figure.canvas, figure.dpi, io.StringIO()
    try:
        FigureCanvasSVG(figure).print_svg(file, metadata=PRINT_OPTIONS["metadata"])
    finally:
        figure.set_canvas(canvas)
        figure.dpi = dpi
    return file.getvalue()
