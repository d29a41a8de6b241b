"""Align pandas arguments by label, without importing pandas."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple


class _Axis(NamedTuple):
    argument_name: str
    position: int
    labels: Any  # A pandas Index, or None if the argument has no labels.


def align_labels(values: dict[str, Any], axis_names: Mapping[str, str]) -> None:
    """Reorder the pandas objects in `values` so that axes with the same name have equal labels.

    `axis_names` gives each argument one letter per axis; the first labeled argument sets the
    order. An uppercase letter is that axis preceded by an intercept, and "*d" is (d,) or (n, d).
    """
    groups: dict[str, list[_Axis]] = defaultdict(list)
    for name, letters in axis_names.items():
        indexes = values[name].axes if hasattr(values[name], "iloc") else [None] * len(letters)
        if letters[0] == "*":
            letters = letters[-len(indexes) :]
        for position, (letter, labels) in enumerate(zip(letters, indexes, strict=False)):
            if letter.isupper() and labels is not None:
                labels = None if _is_default_index(labels) else labels[1:]
            groups[letter.lower()].append(_Axis(name, position, labels))
    for axes in groups.values():
        _align_axes(values, axes)


def _align_axes(values: dict[str, Any], axes: list[_Axis]) -> None:
    labeled = [axis for axis in axes if axis.labels is not None]
    if any(axis.labels.dtype.kind not in "iuf" for axis in labeled):
        # Beside text or dates, 0, 1, 2, ... are positions rather than labels.
        labeled = [axis for axis in labeled if not _is_default_index(axis.labels)]
    for axis in labeled[1:]:
        reference = labeled[0]
        expected, actual = reference.labels, axis.labels
        if actual.equals(expected):
            continue
        if len(actual) != len(expected):
            cause = f"길이가 서로 다릅니다({len(expected)}개, {len(actual)}개)"
        elif not (expected.is_unique and actual.is_unique):
            cause = "같은 이름이 여러 번 나옵니다"
            expected, actual = expected[expected.duplicated()], actual[actual.duplicated()]
        elif (order := actual.get_indexer(expected)).min() < 0:
            cause = "한쪽에만 있는 이름이 있습니다"
            expected, actual = expected[order < 0], actual[~actual.isin(expected)]
        elif len(labeled) < len(axes):
            cause = "순서가 달라서, 이름이 없는 인자를 어느 쪽에 맞출지 알 수 없습니다"
        else:
            values[axis.argument_name] = values[axis.argument_name].take(order, axis=axis.position)
            continue
        raise ValueError(
            f"pandas의 행이나 열 이름으로 짝을 지을 수 없습니다. {cause}: "
            f"{reference.argument_name} {_format_labels(expected)}, "
            f"{axis.argument_name} {_format_labels(actual)}. "
            "놓인 순서대로 짝을 지으려면 .to_numpy()로 넘기세요."
        )


def _is_default_index(labels: Any) -> bool:
    return hasattr(labels, "step") and (labels.start, labels.step) == (0, 1)


def _format_labels(labels: Any) -> str:
    return str(labels[:5].tolist()) + (" 등" if len(labels) > 5 else "")
