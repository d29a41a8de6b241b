"""계산 그래프를 기록하고 역전파하는 역방향 자동 미분."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mlsuhak._validation import Arguments, Array, as_array, validate

type Edge = tuple[Node, Callable[[Array], Array]]


def _as_value(values: ArrayLike, name: str) -> Array:
    """Convert to a copy, so that modifying `values` before `backward` changes no gradient."""
    if hasattr(values, "iloc"):
        raise ValueError(f"{name}: 행과 열의 이름으로 짝을 짓지 않습니다. .to_numpy()로 넘기세요.")
    return as_array(values, name).copy()


def _as_node(value: Any, name: str) -> "Node":
    return value if isinstance(value, Node) else Node(_as_value(value, name))


def _check_matrix_shapes(arguments: Arguments) -> None:
    left, right = arguments.self.value.shape, arguments.other.value.shape
    if len(left) != 2 or len(right) != 2 or left[1] != right[0]:
        raise ValueError(f"@: 모양이 (n, d)와 (d, k)여야 하는데 {left}, {right}입니다.")


def _check_scalar_output(arguments: Arguments) -> None:
    if (value := arguments.self.value).size != 1:
        raise ValueError(f"backward: 값이 수 하나여야 하는데 모양이 {value.shape}입니다.")


class Node:
    """계산 그래프의 노드. 값(value)과 그래디언트(grad)를 담는다.

    edges는 (입력 노드, 그 입력에 전할 그래디언트를 구하는 함수)의 목록이다.
    연산자의 왼쪽은 Node여야 하고, 오른쪽에는 수나 배열도 올 수 있다.

    >>> w = Node(3)
    >>> (w * w + w).backward()
    >>> print(w.grad)
    7.0
    """

    @validate(value=_as_value)
    def __init__(self, value: Array, edges: Sequence[Edge] = ()) -> None:
        self.value, self.edges = value, edges
        self.grad = np.zeros_like(value)
        depths = [node.depth for node, _ in edges]
        self.depth: int = 1 + max(depths, default=0)

    @validate(other=_as_node)
    def __add__(self, other: "Node") -> "Node":
        edges = [
            (self, lambda g: g),
            (other, lambda g: g),
        ]
        return Node(self.value + other.value, edges)

    @validate(other=_as_node)
    def __sub__(self, other: "Node") -> "Node":
        return self + other * -1

    @validate(other=_as_node)
    def __mul__(self, other: "Node") -> "Node":
        a, b = self.value, other.value
        edges = [
            (self, lambda g: g * b),
            (other, lambda g: g * a),
        ]
        return Node(a * b, edges)

    @validate(_check_matrix_shapes, other=_as_node)
    def __matmul__(self, other: "Node") -> "Node":
        a, b = self.value, other.value
        edges = [
            (self, lambda g: g @ b.T),
            (other, lambda g: a.T @ g),
        ]
        return Node(a @ b, edges)

    def tanh(self) -> "Node":
        """성분마다 tanh를 적용한다."""
        h = np.tanh(self.value)
        edge = self, lambda g: g * (1 - h**2)
        return Node(h, [edge])

    def relu(self) -> "Node":
        """성분마다 ReLU를 적용한다."""
        h = np.maximum(self.value, 0)
        edge = self, lambda g: g * (h > 0)
        return Node(h, [edge])

    def sum(self) -> "Node":
        """모든 성분을 더한다."""
        ones = np.ones_like(self.value)
        edge = self, lambda g: g * ones
        return Node(self.value.sum(), [edge])

    def add_gradient(self, g: Array) -> None:
        """브로드캐스팅으로 늘어난 축을 합쳐서 grad에 더한다."""
        while g.ndim > self.value.ndim:
            g = g.sum(axis=0)
        for axis, size in enumerate(self.value.shape):
            if size == 1:
                g = g.sum(axis, keepdims=True)
        self.grad = self.grad + g

    @validate(_check_scalar_output)
    def backward(self) -> None:
        """이 값을 계산하는 데 쓰인 모든 노드의 grad를 새로 구한다."""
        nodes, seen = [self], {self}
        for node in nodes:
            node.grad = np.zeros_like(node.value)
            for source, _ in node.edges:
                if source not in seen:
                    seen.add(source)
                    nodes.append(source)
        self.grad = np.ones_like(self.value)
        nodes.sort(key=lambda node: -node.depth)
        for node in nodes:
            for source, rule in node.edges:
                source.add_gradient(rule(node.grad))
