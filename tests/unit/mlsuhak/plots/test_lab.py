import itertools

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from mlsuhak.plots import figure
from mlsuhak.plots.lab import Slider, lab
from mlsuhak.plots.lab_frame import Frame


@pytest.fixture
def ax(monkeypatch):
    monkeypatch.setattr(plt, "show", lambda: None)
    fig, ax = figure()
    yield ax
    plt.close(fig)


def test_the_still_picture_is_the_starting_frame_on_axes_that_hold_every_frame(ax, capsys):
    def scene(draw, a, b):
        draw.line(ax, [0, 1], [a, a + b], label="직선")
        draw.readout("끝", a + b)

    lab(ax.figure, scene, Slider("a", [-5, 1, 2], start=1), Slider("b", [3, 9]))
    assert ax.lines[0].get_ydata().tolist() == [1, 4]
    assert ax.get_ylim()[0] < -5 and ax.get_ylim()[1] > 11
    assert [text.get_text() for text in ax.figure.legends[0].texts] == ["직선"]
    assert capsys.readouterr().out == "a = 1, b = 3 → 끝 = 4\n"


def test_slider_values_lose_their_rounding_noise():
    slider = Slider("a", np.arange(-0.3, 0.35, 0.1), start=0.3)
    assert slider.texts == ["−0.3", "−0.2", "−0.1", "0", "0.1", "0.2", "0.3"]
    assert slider.start_index == 6
    assert Slider("a", [5.6e-10, 1_234_567]).texts == ["5.6e−10", "1,234,567"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-1e-9, "0.000"),
        (-1234.5, "−1,234.500"),
        (np.int64(3291), "3,291"),
        (4.45e20, "4.45e+20"),
        (np.inf, "∞"),
        ("발산", "발산"),
    ],
)
def test_readouts_are_written_for_people(value, text):
    draw = Frame()
    draw.readout("값", value)
    assert draw.readouts == {"값": text}


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.DataFrame])
def test_every_container_and_a_single_number_are_coordinates(ax, form):
    draw = Frame()
    draw.points(ax, form([1, 2]), 7)
    assert draw.marks[0].points.tolist() == [[1, 7], [2, 7]]


def test_a_frame_keeps_its_own_copy(ax):
    draw, reused = Frame(), np.zeros(2)
    draw.line(ax, reused, reused)
    reused += 1
    assert not draw.marks[0].points.any()


def test_bars_areas_and_images_cover_what_they_should(ax):
    draw = Frame()
    draw.bars(ax, [1], [3], width=0.5, bottom=1)
    draw.area(ax, [0, 1, 2], [4, 5, 6])
    draw.area(ax, [0, 1], [4, 5], bottom=[2, 3])
    draw.image(ax, [[-1, 8, 99]], white=16)
    bar, area, band, image = draw.marks
    assert bar.points.tolist() == [[0.75, 1], [1.25, 4]]
    assert area.points.tolist() == [[0, 4], [1, 5], [2, 6], [2, 0], [0, 0]]
    assert band.points.tolist() == [[0, 4], [1, 5], [1, 3], [0, 2]]
    assert image.pixels.tolist() == [[0, 0.5, 1]]


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (lambda draw, ax, n: draw.line(ax, [1, 2], [1]), "길이가 서로 다릅니다"),
        (lambda draw, ax, n: draw.line(ax, np.eye(2), 0), "모양"),
        (lambda draw, ax, n: draw.line(ax, range(2001), 0), "2000개 이하"),
        (lambda draw, ax, n: draw.line(ax, 0, 0, style="-."), "style"),
        (lambda draw, ax, n: draw.line(ax, 0, 0, width=n), "첫 장면과 다릅니다"),
        (lambda draw, ax, n: draw.area(ax, [0, 1], [1, np.inf]), "무한대"),
        (lambda draw, ax, n: draw.readout("값", np.nan), "수 하나나 글"),
        (lambda draw, ax, n: draw.line(ax, 0, 0), "readout을 하나 이상"),
    ],
)
def test_a_faulty_scene_names_its_cause(ax, scene, cause):
    with pytest.raises(ValueError, match=cause):
        lab(ax.figure, lambda draw, n: scene(draw, ax, n), Slider("n", [1, 2]))


@pytest.mark.parametrize(
    ("sliders", "cause"),
    [
        (lambda: [], "한두 개"),
        (lambda: [Slider("n", [1, 1])], "겹치면"),
        (lambda: [Slider("n", [1, 2], start=3)], "values에 없습니다"),
        (lambda: [Slider("n", range(40))] * 2, "1000개 이하"),
        (lambda: [Slider("n", itertools.count())], "1000개 이하"),
    ],
)
def test_faulty_sliders_are_refused_before_any_frame_runs(ax, sliders, cause):
    with pytest.raises(ValueError, match=cause):
        lab(ax.figure, lambda *_: pytest.fail("ran"), *sliders())
