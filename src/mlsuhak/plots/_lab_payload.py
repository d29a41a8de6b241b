"""Serializes a lab for a web page. docs/labs.md describes the format."""

from __future__ import annotations

import base64
import io
import json
import zlib
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from PIL import Image

from mlsuhak.plots.lab_still import MOVING_ID

if TYPE_CHECKING:
    from mlsuhak.plots.lab import _Lab
    from mlsuhak.plots.lab_frame import _Mark

PAYLOAD_VERSION = 1
MAX_COMPRESSED_BYTES = 150_000
# Coordinates are whole steps across a panel; a step is a tenth of a pixel or less.
COORDINATE_STEPS = 5_000
# In panel widths. Browsers misdraw points that lie much farther out.
_MAX_COORDINATE = 1_000
_POINTS_PER_INCH = 72


def serialize_lab(figure: Figure, lab: _Lab) -> str:
    """Return `lab` as JSON. `figure` must already be laid out."""
    shapes: list[dict[str, Any]] = []
    indices: dict[tuple[object, ...], int] = {}

    def get_shape_index(mark: _Mark) -> int:
        pixels = None if mark.pixels is None else mark.pixels.tobytes()
        key = (mark.look, mark.points.tobytes(), mark.text, pixels)
        if key not in indices:
            indices[key] = len(shapes)
            shapes.append(_serialize_shape(mark))
        return indices[key]

    width, height = figure.get_size_inches() * _POINTS_PER_INCH
    scene = {
        "width": width,
        "height": height,
        "steps": COORDINATE_STEPS,
        "marks": [_serialize_style(mark, width, height) for mark in lab.first.marks],
        "frames": [
            {"shapes": [*map(get_shape_index, frame.marks)], "readouts": [*frame.readouts.values()]}
            for frame in lab.frames
        ],
        "shapes": shapes,
    }
    size = len(zlib.compress(json.dumps(scene, separators=(",", ":")).encode()))
    if size > MAX_COMPRESSED_BYTES:
        raise ValueError(
            f"the lab's data is {size:,} bytes compressed, and the limit is "
            f"{MAX_COMPRESSED_BYTES:,}; use fewer slider values, points or pixels"
        )
    sliders = [{"label": s.label, "texts": s.texts, "start": s.start_index} for s in lab.sliders]
    controls = {"sliders": sliders, "readouts": lab.first.readouts, "moving_id_prefix": MOVING_ID}
    return json.dumps({"version": PAYLOAD_VERSION, **controls, "scene": scene})


def _serialize_style(mark: _Mark, width: float, height: float) -> dict[str, Any]:
    kind, ax, color, _, size, style, alpha = mark.look
    box = ax.get_position()
    panel = [box.x0 * width, (1 - box.y1) * height, box.width * width, box.height * height]
    paint = {"color": to_hex(color), "size": size, "style": style, "alpha": alpha}
    return {"kind": kind, "panel": panel, **paint}


def _serialize_shape(mark: _Mark) -> dict[str, Any]:
    """Project the points with Matplotlib, so that they agree with axes of any scale."""
    ax = mark.look.ax
    with np.errstate(all="ignore"):
        positions = (ax.transScale + ax.transLimits).transform(mark.points)
    if mark.look.kind == "bars":
        positions = positions.clip(-1, 2)
    is_drawable = (np.abs(positions) <= _MAX_COORDINATE).all(axis=1)
    scaled = np.where(is_drawable[:, None], positions, 0) * COORDINATE_STEPS
    steps = np.rint(scaled).astype(int).astype(object)
    steps[~is_drawable] = None
    shape = {"x": steps[:, 0].tolist(), "y": steps[:, 1].tolist()}
    if mark.text:
        shape["text"] = mark.text
    if mark.pixels is not None:
        file = io.BytesIO()
        Image.fromarray(np.rint(mark.pixels * 255).astype(np.uint8)).save(file, "png")
        shape["url"] = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    return shape
