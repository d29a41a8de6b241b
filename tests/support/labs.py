"""Compares a lab in a browser with a fresh run of its page's code."""

import base64
import io
import itertools
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from bookbuild.parsing.page import parse_page
from mlsuhak.plots import lab as lab_module
from mlsuhak.plots.lab_frame import Frame

# Positions are fractions of the image picture, measured on the screen from its top left.
MOVE_AND_READ = """async (lab, setting) => {
  lab.querySelectorAll("input").forEach((slider, n) => (slider.value = setting[n]));
  delete lab.dataset.frame;
  const shown = new Promise((go) => new MutationObserver(go).observe(lab, { attributes: true }));
  lab.querySelector("input").dispatchEvent(new Event("input", { bubbles: true }));
  await shown;
  const image = lab.querySelector("img").getBoundingClientRect();

  const getPoints = (node) => {
    const toScreen = (x, y) => new DOMPoint(x, y).matrixTransform(node.getScreenCTM());
    const { left, top, right, bottom } = node.getBoundingClientRect();
    if (node.localName === "text") return [{ x: (left + right) / 2, y: (top + bottom) / 2 }];
    if (node.localName === "image") return [{ x: left, y: top }, { x: right, y: bottom }];
    const commands = node.getAttribute("d")
      .matchAll(/[ML]([^,]+),([-+.\\de]+)(?:H([^V]+)V([^H]+))?/g);
    return [...commands].flatMap(([, x, y, right, end]) =>
      right ? [toScreen(x, y), toScreen(right, end)] : [toScreen(x, y)]);
  };
  const marks = [...lab.querySelectorAll(".lab-live svg svg > *")].map((node) => ({
    points: getPoints(node)
      .map(({ x, y }) => [(x - image.left) / image.width, (y - image.top) / image.height]),
    text: node.textContent,
    url: node.href?.baseVal,
  }));
  const rows = (selector) => [...lab.querySelectorAll(selector)]
    .map((row) => [...row.children].map((part) => part.textContent));
  return {
    marks,
    readouts: rows(".lab-readouts .lab-row"),
    sliders: rows(".lab-slider .lab-row"),
    spoken: [...lab.querySelectorAll("input")].map((slider) => slider.ariaValueText),
    height: lab.getBoundingClientRect().height,
    overflows: [...lab.querySelectorAll(".lab-row")].some((r) => r.scrollWidth > r.clientWidth),
  };
}"""


class RawFrame(Frame):
    def readout(self, label, value, digits=3):
        self.readouts[label] = value, digits


def compute_labs(path):
    """The page's labs by figure name, each with the frames of some settings, computed afresh."""
    labs, namespace, real_lab = {}, {}, lab_module.lab
    cells = parse_page(path.name, path.read_text(encoding="utf-8")).cells

    def record_lab(fig, scene, *sliders):
        sizes = [len(slider.values) for slider in sliders]
        corners = itertools.product(*[(0, size - 1) for size in sizes])
        every_value = [tuple(step % size for size in sizes) for step in range(max(sizes))]
        frames = {setting: RawFrame() for setting in [*corners, *every_value]}
        for setting, frame in frames.items():
            scene(frame, *(slider.values[n] for slider, n in zip(sliders, setting, strict=True)))
        real_lab(fig, scene, *sliders)
        fig.savefig(io.BytesIO(), format="svg")  # lays it out as the book does
        labs[current.options["figure"]] = SimpleNamespace(sliders=sliders, frames=frames)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lab_module, "lab", record_lab)
        patch.setattr(plt, "show", lambda: plt.close("all"))
        last_index = max(index for index, cell in enumerate(cells) if "lab(" in cell.code)
        for current in cells[: last_index + 1]:
            exec(current.code, namespace)
    return labs


def assert_text_matches(text, value, tolerance):
    if isinstance(value, str):
        assert text == value
    else:
        number = float(text.replace("−", "-").replace(",", "").replace("∞", "inf"))
        assert number == pytest.approx(value, abs=tolerance, rel=5e-3 if "e" in text else 1e-9)


def assert_mark_matches(shown, mark):
    ax, kind = mark.look.ax, mark.look.kind
    with np.errstate(all="ignore"):
        in_panel = (ax.transData - ax.transAxes).transform(mark.points)
    if kind == "bars":
        in_panel = in_panel.clip(-1, 2)
    group = 2 if kind in ("segments", "bars", "image") else 1
    grouped = in_panel.reshape(-1, group, 2)
    kept = grouped[(np.abs(grouped) <= 1000).all(axis=(1, 2))].reshape(-1, 2)
    expected = (ax.transAxes - ax.figure.transFigure).transform(kept) * [1, -1] + [0, 1]
    if kind == "image":
        expected = np.sort(expected.reshape(-1, 2, 2), axis=1).reshape(-1, 2)
    # 0.002 of the picture is two thirds of a pixel on a phone.
    close = pytest.approx(expected, abs=0.01 if kind == "text" else 0.002, rel=0.002)
    if kind != "text" or mark.text:
        assert np.reshape(shown["points"], (-1, 2)) == close, kind
    assert shown["text"] == mark.text
    if mark.pixels is not None:
        png = Image.open(io.BytesIO(base64.b64decode(shown["url"].partition(",")[2])))
        assert np.abs(np.asarray(png) - 255 * mark.pixels).max() <= 0.501


def start_lab(page, name):
    lab = page.locator(f"#{name} .lab")
    lab.scroll_into_view_if_needed()
    lab.locator(".lab-live").wait_for()
    return lab


def assert_labs_match(page, labs):
    assert page.locator(".lab").count() == len(labs) > 0
    page.evaluate("document.querySelectorAll('details:has(.lab)').forEach((d) => (d.open = true))")
    for name, expected in labs.items():
        height = page.locator(f"#{name} .lab").bounding_box()["height"]
        lab = start_lab(page, name)
        for setting, frame in expected.frames.items():
            shown = lab.evaluate(MOVE_AND_READ, setting)
            assert abs(shown["height"] - height) < 1, f"{name} shifts the page"
            assert not shown["overflows"], f"{name} has a row too long for a phone"
            assert shown["spoken"] == [text for _, text in shown["sliders"]]
            for (label, text), slider, n in zip(
                shown["sliders"], expected.sliders, setting, strict=True
            ):
                assert label == slider.label
                value = slider.values[n]
                assert_text_matches(text, value, 0 if isinstance(value, str) else 1e-5 * abs(value))
            assert [label for label, _ in shown["readouts"]] == list(frame.readouts)
            for label, text in shown["readouts"]:
                value, digits = frame.readouts[label]
                assert_text_matches(text, value, 0.501 * 10**-digits)
            for drawn, mark in zip(shown["marks"], frame.marks, strict=True):
                assert_mark_matches(drawn, mark)
