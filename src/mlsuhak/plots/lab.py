"""슬라이더로 움직여 보는 그림."""

import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Integral

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from mlsuhak._validation import as_number
from mlsuhak.plots._lab_payload import serialize_lab
from mlsuhak.plots.lab_frame import Frame
from mlsuhak.plots.lab_still import _draw_still

MAX_FRAMES = 1_000


class Slider:
    """이름이 label이고 values에 늘어놓은 값에서만 멈추는 슬라이더.

    값은 수이거나 글이다. start는 처음에 가리키는 값이고, 없으면 첫 값이다.

    >>> Slider("학습률", [0.01, 0.05], start=0.05).texts
    ['0.01', '0.05']
    """

    def __init__(
        self, label: str, values: Iterable[float | str], start: float | str | None = None
    ) -> None:
        self.label = label
        self.values = [_tidy(value, label) for value in itertools.islice(values, MAX_FRAMES + 1)]
        self.texts = [_spell(value) for value in self.values]
        if not 2 <= len(self.texts) == len(set(self.texts)):
            raise ValueError(f"{label}: 서로 다른 값이 둘 이상 있어야 하고 겹치면 안 됩니다.")
        first = self.values[0] if start is None else _tidy(start, label)
        if first not in self.values:
            raise ValueError(f"{label}: start {start}이(가) values에 없습니다.")
        self.start_index = self.values.index(first)


@dataclass
class _Lab:
    """A figure's recorded frames, in which the last slider varies fastest."""

    figure: Figure
    sliders: tuple[Slider, ...]
    frames: list[Frame]
    first: Frame
    has_controls: bool = False  # a display requested the payload, and shows the readouts itself

    def serialize(self) -> str:
        self.has_controls = True
        return serialize_lab(self.figure, self)


def lab(fig: Figure, scene: Callable[..., None], *sliders: Slider) -> None:
    """슬라이더 한두 개의 모든 자리에서 scene(draw, 값, …)을 불러 실험을 만든다.

    움직이지 않는 것은 fig에 미리 그려 두고, 움직이는 것은 scene이 ``Frame``인 draw에
    그린다. 장면은 1,000개까지다. 웹에서는 슬라이더가 달리고, 노트북에서는 start의 장면만
    나온다. 노트북에서 다른 장면을 보려면 start를 바꿔 다시 실행한다.

    >>> import matplotlib.pyplot as plt
    >>> from mlsuhak.plots import figure
    >>> from mlsuhak.plots.lab import Slider
    >>> fig, ax = figure()
    >>> def scene(draw, slope):
    ...     draw.line(ax, [0, 2], [0, 2 * slope])
    ...     draw.readout("높이", 2 * slope)
    >>> lab(fig, scene, Slider("기울기", [1, 2, 3], start=2))
    기울기 = 2 → 높이 = 4
    >>> plt.close(fig)
    """
    if len(sliders) not in (1, 2):
        raise ValueError(f"슬라이더는 한두 개여야 하는데 {len(sliders)}개입니다.")
    if (count := math.prod(len(slider.values) for slider in sliders)) > MAX_FRAMES:
        raise ValueError(f"장면은 {MAX_FRAMES}개 이하여야 하는데 {count}개 이상입니다.")
    settings = itertools.product(*(slider.values for slider in sliders))
    frames = {values: _record(scene, values) for values in settings}
    first = frames[tuple(slider.values[slider.start_index] for slider in sliders)]
    for values, frame in frames.items():
        if _outline(frame) != _outline(first):
            raise ValueError(
                f"슬라이더가 {values}일 때 도형이나 readout의 종류, 순서, 꾸밈이 첫 장면과 "
                "다릅니다. 감출 도형에는 빈 배열을 넘기세요."
            )
    if not first.marks or not first.readouts:
        raise ValueError("scene은 도형과 readout을 하나 이상씩 그려야 합니다.")
    _draw_still(fig, first, list(frames.values()))
    recorded = vars(fig)["lab"] = _Lab(fig, sliders, list(frames.values()), first)
    vars(fig)["_repr_lab_"] = recorded.serialize
    plt.show()
    if not recorded.has_controls:
        causes = ", ".join(f"{s.label} = {s.texts[s.start_index]}" for s in sliders)
        effects = ", ".join(f"{label} = {text}" for label, text in first.readouts.items())
        print(f"{causes} → {effects}")


def _record(scene: Callable[..., None], values: tuple[float | str, ...]) -> Frame:
    frame = Frame()
    try:
        scene(frame, *values)
    except Exception as error:
        error.add_note(f"슬라이더의 값: {values}")
        raise
    return frame


def _outline(frame: Frame) -> tuple[object, ...]:
    return *(mark.look for mark in frame.marks), *frame.readouts


def _spell(value: float | str) -> str:
    if isinstance(value, str):
        return value
    return format(value, ",d" if isinstance(value, int) else ",g").replace("-", "−")


def _tidy(value: float | str, label: str) -> float | str:
    """np.arange가 만든 0.30000000000000004와 2e-16을 0.3과 0으로 읽는다."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Integral):
        return int(value)
    number = as_number(value, label)
    return float(f"{number:.12g}") if abs(number) > 1e-14 else 0.0
