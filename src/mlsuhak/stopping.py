"""검증 집합의 손실을 보고 경사하강법을 멈춘다."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._callbacks import as_data, as_loss
from mlsuhak._validation import Arguments, Array, as_count, validate


def _check_not_stopped(arguments: Arguments) -> None:
    rule = arguments.self
    if rule.current_epoch - rule.epoch >= rule.patience:
        raise ValueError("EarlyStopping: 이미 훈련을 멈췄습니다. 훈련할 때마다 새로 만드세요.")


def _compute_loss(loss: Callable[..., ArrayLike], data: Sequence[Array], theta: ArrayLike) -> float:
    return as_loss(loss(theta, *data))


class EarlyStopping:
    """검증 손실이 patience 에포크 동안 최저 기록을 깨지 못하면 멈추라고 답한다.

    ``descend``의 stop에 넘기며, 훈련할 때마다 새로 만든다. 검증 손실은 loss(theta, *valid)다.
    그 값이 가장 낮았던 때의 파라미터, 손실, 에포크가 theta, loss, epoch에 남는다.

    >>> watch = EarlyStopping(lambda t, y: abs(t[0] - y.mean()), ([1, 3],), patience=2)
    >>> [watch([t]) for t in (1, 2, 3, 4)]
    [False, False, False, True]
    >>> watch.theta, watch.epoch
    (array([2.]), 2)
    """

    def __init__(
        self, loss: Callable[..., ArrayLike], valid: Sequence[ArrayLike], *, patience: int
    ) -> None:
        # A partial of a module-level function can be pickled; a lambda cannot.
        self.validation_loss = partial(_compute_loss, loss, as_data(valid, "valid"))
        self.patience = as_count(patience, "patience")
        self.best_theta: Array | None = None
        self.loss, self.epoch, self.current_epoch = math.inf, 0, 0

    @validate(_check_not_stopped)
    def __call__(self, theta: ArrayLike) -> bool:
        """에포크가 끝날 때마다 불린다. 참을 돌려주면 훈련이 멈춘다."""
        self.current_epoch += 1
        loss = self.validation_loss(theta)
        if loss < self.loss:  # 최저 기록을 깼다
            self.loss, self.epoch = loss, self.current_epoch
            self.best_theta = np.array(theta, dtype=float)
        waited = self.current_epoch - self.epoch
        return waited >= self.patience

    @property
    def theta(self) -> Array:
        """검증 손실이 가장 낮았던 파라미터."""
        if self.best_theta is None:
            raise ValueError("EarlyStopping: 검증 손실이 유한한 에포크가 아직 없습니다.")
        return self.best_theta
