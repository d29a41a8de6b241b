"""행렬을 변수로 받는 함수의 그래디언트."""

from mlsuhak._validation import Array, as_matrix, validate
from mlsuhak.calculus import Function, numerical_gradient


@validate(matrix=as_matrix)
def numerical_matrix_gradient(f: Function, matrix: Array) -> Array:
    """수 하나를 돌려주는 f의 그래디언트를 matrix와 같은 모양으로 근사한다.

    결과의 j행 k열은 f를 matrix의 j행 k열로 편미분한 값이다.

    >>> numerical_matrix_gradient(lambda W: (W**2).sum(), [[1, 2], [3, 4]]).round(6)
    array([[2., 4.],
           [6., 8.]])
    """
    shape = matrix.shape
    gradient = numerical_gradient(lambda flat: f(flat.reshape(shape)), matrix.ravel())
    return gradient.reshape(shape)
