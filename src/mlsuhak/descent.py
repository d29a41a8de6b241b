"""배치, 확률적, 미니배치 경사하강법을 모두 실행하는 반복문."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._callbacks import as_data, as_loss, as_point
from mlsuhak._validation import (
    Array,
    as_count,
    as_index,
    as_number,
    as_positive,
    as_reals,
    is_finite,
    rename_converter,
    validate,
)
from mlsuhak.history import History, Stop, _HistoryRecorder


def _as_momentum(value: object, name: str) -> float:
    momentum = as_number(value, name)
    if not 0 <= momentum < 1:
        raise ValueError(f"{name}: 0 이상 1 미만이어야 하는데 {value}입니다.")
    return momentum


@validate(
    start=as_point,
    data=as_data,
    rate=rename_converter(as_positive, "학습률(rate)"),
    epochs=rename_converter(as_index, "에포크 수(epochs)"),
    batch_size=as_count,
    momentum=_as_momentum,
    tolerance=as_positive,
    seed=as_index,
    suppress_warnings=True,  # Overflow is reported as Stop.DIVERGED.
)
def descend(
    loss: Callable[..., ArrayLike],
    gradient: Callable[..., ArrayLike],
    start: Array,
    data: Sequence[Array] = (),
    *,
    rate: float,
    epochs: int,
    batch_size: int | None = None,
    momentum: float = 0.0,
    tolerance: float | None = None,
    stop: Callable[[Array], bool] | None = None,
    shuffle: bool = True,
    seed: int = 0,
) -> History:
    """start에서 출발해 θ ← θ − rate × 그래디언트를 되풀이한다.

    loss(theta, *data)는 수 하나를, gradient(theta, *data)는 theta와 같은 (d,) 배열을
    돌려주는 함수다. data는 (x, y)처럼 길이가 같은 배열들의 튜플이고, 없어도 된다.
    rate는 학습률, epochs는 에포크 수의 상한이고, 결과는 지나온 길을 담은 History다.

    batch_size가 None이면 배치, 1이면 확률적, 1보다 크고 샘플 수보다 작으면 미니배치
    경사하강법이다. 샘플은 에포크마다 seed에 따라 섞고(shuffle), 모자라는 마지막 배치도 쓴다.
    momentum은 앞 스텝의 이동을 남기는 비율로, 0 이상 1 미만이다.

    에포크를 마칠 때 전체 그래디언트의 길이가 tolerance 이하이거나 stop(theta)가 참이면
    일찍 멈춘다. 발산해도 오류 없이 그때까지의 기록을 돌려준다.

    >>> run = descend(lambda t: t @ t, lambda t: 2 * t, [1], rate=0.25, epochs=3)
    >>> print(run.theta, run.reason)
    [0.125] 에포크 소진
    """
    if batch_size is not None and not data:
        raise ValueError("batch_size: 배치로 나눌 data가 없습니다.")
    rng = np.random.default_rng(seed) if shuffle and batch_size else None
    theta, velocity = start, np.zeros_like(start)
    recorder = _HistoryRecorder(theta, _evaluate_loss(loss, theta, data))
    for epoch in range(1, epochs + 1):
        for batch in _iter_batches(data, batch_size, rng):
            velocity = momentum * velocity - rate * _evaluate_gradient(gradient, theta, batch)
            theta = theta + velocity
            if not is_finite(theta):
                return recorder.create_history(Stop.DIVERGED)
        value = _evaluate_loss(loss, theta, data)
        if not math.isfinite(value):
            return recorder.create_history(Stop.DIVERGED)
        recorder.add_epoch(epoch, theta, value)
        if tolerance and np.linalg.norm(_evaluate_gradient(gradient, theta, data)) <= tolerance:
            return recorder.create_history(Stop.CONVERGED)
        if stop is not None and stop(theta.copy()):
            return recorder.create_history(Stop.EARLY)
    return recorder.create_history(Stop.EPOCHS)


def _iter_batches(
    data: Sequence[Array], batch_size: int | None, rng: "np.random.Generator | None"
) -> Iterator[Sequence[Array]]:
    if batch_size is None or batch_size >= len(data[0]):
        yield data
        return
    if rng is not None:
        order = rng.permutation(len(data[0]))
        data = [part[order] for part in data]
    for first in range(0, len(data[0]), batch_size):
        yield [part[first : first + batch_size] for part in data]


def _evaluate_loss(loss: Callable[..., ArrayLike], theta: Array, data: Sequence[Array]) -> float:
    """Call `loss` on a copy of `theta`, which it may modify."""
    try:
        return as_loss(loss(theta.copy(), *data))
    except OverflowError:  # Functions such as math.exp raise instead of returning infinity.
        return math.inf


def _evaluate_gradient(
    gradient: Callable[..., ArrayLike], theta: Array, batch: Sequence[Array]
) -> Array:
    """Call `gradient` on a copy of `theta`, and check the shape of its result."""
    try:
        result = gradient(theta.copy(), *batch)
    except OverflowError:
        return np.full_like(theta, math.inf)
    if result is None:  # It would convert to NaN and be reported as divergence.
        raise ValueError("gradient: 아무것도 돌려주지 않았습니다. return을 확인하세요.")
    value = as_reals(result, "gradient")
    if value.shape == theta.shape:
        return value
    if value.size == theta.size == 1:
        return value.reshape(theta.shape)
    raise ValueError(
        f"gradient: theta와 같은 모양 {theta.shape}의 배열을 돌려줘야 하는데 {value.shape}입니다."
    )
