import inspect

import numpy as np
import pytest

from mlsuhak._validation import as_count, as_vector, validate


@validate(x=(as_vector, "n"), y=(as_vector, "n"), limit=as_count)
def get_arguments(x, y=(1, 2), *, limit=None):
    """Return the arguments as received."""
    return x, y, limit


def test_positional_keyword_and_default_arguments_are_converted():
    x, y, limit = get_arguments([[3], [4]], limit=np.uint8(5))
    assert (x.tolist(), y.dtype, type(limit)) == ([3, 4], np.float64, int)
    assert get_arguments(y=[1], x=[2])[2] is None


def test_signature_and_docstring_are_preserved():
    assert str(inspect.signature(get_arguments)) == "(x, y=(1, 2), *, limit=None)"
    assert get_arguments.__doc__ == "Return the arguments as received."


@pytest.mark.parametrize(
    ("args", "kwargs"), [((), {}), (([1], [1], 3), {}), (([1],), {"x": [1]}), (([1],), {"z": 1})]
)
def test_invalid_call_raises_type_error(args, kwargs):
    with pytest.raises(TypeError, match="get_arguments"):
        get_arguments(*args, **kwargs)


def test_misspelled_parameter_fails_at_definition():
    with pytest.raises(TypeError, match="typo"):
        validate(typo=as_vector)(lambda x: x)
