"""The fork server imports this last, so that work common to all kernels is done once."""

import os
import sys
from pathlib import Path

lazy from matplotlib.backends.backend_agg import FigureCanvasAgg
lazy from matplotlib.figure import Figure

from bookbuild.core.garbage_collection import defer_garbage_collection
from bookbuild.core.particles import correct_particle
from bookbuild.kernel import code_exercises, drills  # noqa: F401
from bookbuild.kernel.figures import render_svg
from bookbuild.kernel.protocol import PACKAGES_VARIABLE
from bookbuild.kernel.source_cache import precompile_package


def _draw_first_figure() -> None:
    """Load the backends, and build the parser of formulas."""
    FigureCanvasAgg(figure := Figure(layout="constrained"))
    figure.subplots().plot([0, 1], "o-", label=r"$\hat{x}_1^2$")
    figure.legend()
    render_svg(figure)


if "matplotlib" in sys.modules:
    _draw_first_figure()
for _directory in filter(None, os.environ.pop(PACKAGES_VARIABLE, "").split(os.pathsep)):
    precompile_package(Path(_directory))
correct_particle("1", "")  # compiles its patterns, whose Hangul ranges are slow
defer_garbage_collection()
