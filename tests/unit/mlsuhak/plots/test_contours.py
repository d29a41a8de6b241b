import numpy as np
import pytest
from matplotlib.figure import Figure

from mlsuhak.plots.contours import loss_contours


def bowl(theta, centre):
    return np.sum([1, 9] * (theta - centre) ** 2)


@pytest.mark.parametrize("centre", [[1, 0], [[1], [0]]])
def test_each_line_lies_at_its_height_with_theta_0_across(centre):
    lines = loss_contours(Figure().subplots(), bowl, (-2, 4), (-1, 1), [centre], levels=[4, 1])
    for height, path in zip([1, 4], lines.get_paths(), strict=True):
        heights = [bowl(point, [1, 0]) for point in path.vertices]
        assert len(heights) > 20
        assert heights == pytest.approx([height] * len(heights), abs=0.01)


def test_diverging_path_does_not_widen_the_axes():
    ax = Figure().subplots()
    loss_contours(ax, sum, (0, 1), (2, 3))
    ax.plot([0, 1e9], [0, 1e9])
    assert ax.axis() == (0, 1, 2, 3)


def test_default_levels_are_all_drawn():
    lines = loss_contours(Figure().subplots(), lambda t: np.exp(t @ t), (-3, 3), (-3, 3))
    assert [len(path.vertices) > 0 for path in lines.get_paths()] == [True] * 8


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"xlim": (1, 0)}, "xlim"),
        ({"points": 10**6}, "300 이하"),
        ({"loss": lambda t: t}, "loss가 돌려준 값"),
        ({"loss": lambda t: np.nan}, "NaN"),
    ],
)
def test_invalid_input_error_names_the_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        loss_contours(Figure().subplots(), **{"loss": sum, "xlim": (0, 1), "ylim": (0, 1)} | change)
