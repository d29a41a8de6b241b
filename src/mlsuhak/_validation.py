"""The `validate` decorator, and the converters and checks that it applies to arguments.

A converter, named as_*, takes (value, name) and returns the converted value. A check, named
check_*, takes an array that is already converted. A converted array may share memory with the
caller's, so it is never modified in place. Readers see the error messages, which are Korean.
"""

import inspect
import math
from collections.abc import Callable, Iterator, Sized
from functools import WRAPPER_ASSIGNMENTS, partial, wraps
from numbers import Integral, Real
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlsuhak._labels import align_labels

Array = NDArray[np.float64]
Converter = Callable[[Any, str], Any]

EPSILON = math.ulp(1)
# Accepts the rounding error of float32 probabilities, and rejects 0.333 three times.
SUM_TOLERANCE = 1e-6
# The limit for functions that square their data: no sum of such squares overflows.
MAX_MAGNITUDE = 1e100
# A block of this many values and its temporary arrays fit in the CPU cache.
BLOCK_SIZE = 2**15
_FLOAT64 = np.dtype(np.float64)


class TooLargeError(ValueError, OverflowError):
    """A value is too large to compute with. `descend` reports this as divergence."""


class Arguments(SimpleNamespace):
    """One call's converted arguments, as attributes. `originals` holds them unconverted."""

    __slots__ = ("originals",)
    originals: dict[str, Any]


def validate[Result](
    *steps: Callable[[Arguments], None],
    result: Callable[[Any], Any] | None = None,
    suppress_warnings: bool = False,
    **parameters: Converter | tuple[Converter, str],
) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Convert and check a function's arguments, so that its body is only the formula.

    parameters: for each parameter, a converter or (converter, axis letters). Axes with the same
        letter are aligned by pandas label (see `align_labels`), and arguments whose first axis
        is "n" must have the same length. A default of None is not converted.
    steps: run in order after conversion. A step checks how the arguments relate, and may replace
        one with a better-conditioned equivalent that has the same result.
    result: checks or converts the return value.
    suppress_warnings: silences NumPy where an infinity is correct or `result` rejects it.
    """
    converters = {
        name: rule[0] if isinstance(rule, tuple) else rule for name, rule in parameters.items()
    }
    axis_names = {name: rule[1] for name, rule in parameters.items() if isinstance(rule, tuple)}
    paired_names = [name for name, letters in axis_names.items() if letters[0] == "n"]
    other_paired_names = paired_names[1:]

    def decorate(function: Callable[..., Result]) -> Callable[..., Result]:
        signature = dict(inspect.signature(function).parameters)
        if unknown_names := converters.keys() - signature.keys():
            raise TypeError(f"{function.__name__} has no parameters {sorted(unknown_names)}")
        positional_names = [p.name for p in signature.values() if p.kind is not p.KEYWORD_ONLY]
        defaults = {p.name: p.default for p in signature.values() if p.default is not p.empty}
        optional_names = {name for name, default in defaults.items() if default is None}

        conversions = [
            (name, convert, name in optional_names) for name, convert in converters.items()
        ]
        positional_count = len(positional_names)
        required_count = sum(name not in defaults for name in positional_names)
        if signature.keys() - positional_names - defaults.keys():
            required_count = positional_count + 1  # A keyword-only argument is required.

        def call_validated(*args: Any, **kwargs: Any) -> Any:
            values = defaults.copy()
            for index, value in enumerate(args[:positional_count]):
                values[positional_names[index]] = value
            if kwargs or not required_count <= len(args) <= positional_count:
                values |= kwargs
                if (
                    len(args) > positional_count
                    or values.keys() != signature.keys()
                    or not kwargs.keys().isdisjoint(positional_names[: len(args)])
                ):
                    return function(*args, **kwargs)  # Raises Python's own TypeError.
            for name in axis_names:
                if hasattr(values[name], "iloc"):
                    align_labels(values, axis_names)
                    break
            if steps:
                arguments = Arguments(values)
                arguments.originals, values = values, arguments.__dict__
            for name, convert, is_optional in conversions:
                if not is_optional or values[name] is not None:
                    values[name] = convert(values[name], name)
            for name in other_paired_names:
                if len(values[name]) != len(values[paired_names[0]]):
                    check_same_length(**{paired: values[paired] for paired in paired_names})
            for step in steps:
                step(arguments)
            value = function(**values)
            return value if result is None else result(value)

        wrapper = np.errstate(all="ignore")(call_validated) if suppress_warnings else call_validated
        return wraps(function, (*WRAPPER_ASSIGNMENTS, "__defaults__"))(wrapper)

    return decorate


def rename_converter(convert: Converter, display_name: str) -> Converter:
    """Return `convert` with `display_name` in its messages instead of the parameter's name."""
    return lambda value, _: convert(value, display_name)


def get_epsilon(*inputs: Any) -> float:
    """Return the machine epsilon of the least precise floating-point type in `inputs`."""
    epsilon = EPSILON
    for values in inputs:
        if type(values) is np.ndarray and values.dtype is _FLOAT64:
            continue
        is_frame = hasattr(values, "columns")
        for dtype in values.dtypes if is_frame else [np.asarray(values).dtype]:
            if dtype.kind == "f" and dtype.itemsize < 8:
                epsilon = max(epsilon, float(np.finfo(f"f{dtype.itemsize}").eps))
    return epsilon


def get_sum_tolerance(values: ArrayLike) -> float:
    """Return how far from 1 the probabilities in `values` may sum, given their dtype."""
    return max(SUM_TOLERANCE, 2 * get_epsilon(values))


def sum_squares(array: Array) -> float:
    """Return the sum of squares, with no temporary array and no overflow warning."""
    flat = array.ravel("K")
    return float(np.vdot(flat, flat))


def iter_row_slices(array: Array) -> Iterator[slice]:
    """Yield slices that partition the rows of `array` into blocks of about `BLOCK_SIZE` values."""
    row_count = max(1, BLOCK_SIZE * len(array) // array.size)
    for start in range(0, len(array), row_count):
        yield slice(start, start + row_count)


def get_minimum(array: Array) -> float:
    """Return the smallest value, or NaN. `argmin` has a fraction of `min`'s per-call overhead."""
    return float(array.min()) if array.size > BLOCK_SIZE else array.item(array.argmin())


def get_maximum(array: Array) -> float:
    """Return the largest value, or NaN."""
    return float(array.max()) if array.size > BLOCK_SIZE else array.item(array.argmax())


def check_finite(array: Array, name: str, limit: float = math.inf) -> Array:
    """Check that every value is finite and at most `limit` in magnitude."""
    if sum_squares(array) < limit * limit:  # False if any value is NaN or infinite.
        return array
    magnitude = np.abs(array).max()
    if not math.isfinite(magnitude):
        raise ValueError(f"{name}: NaN(결측값)이나 무한대가 들어 있습니다.")
    if magnitude > limit:
        raise TooLargeError(f"{name}: 절댓값이 {limit:g}보다 큰 값이 있습니다. 단위를 바꾸세요.")
    return array


def is_finite(array: Array) -> bool:
    """Return whether every value is finite."""
    return sum_squares(array) < math.inf or bool(np.isfinite(array).all())


def check_overflow(array: Array, name: str) -> Array:
    """Check that a result computed from finite inputs is finite."""
    if not is_finite(array):
        raise TooLargeError(f"{name}: 너무 커서 부동소수점의 범위를 넘습니다.")
    return array


def check_same_length(**arrays: Sized) -> None:
    """Check that the named arrays have the same length."""
    if len(set(map(len, arrays.values()))) > 1:
        lengths = ", ".join(f"{name} {len(array)}개" for name, array in arrays.items())
        raise ValueError(f"길이가 서로 다릅니다: {lengths}.")


def check_counts(counts: Array, name: str, maximum: float = math.inf) -> Array:
    """Check that `counts` are integers from 0 to `maximum`."""
    flat = counts.ravel("K")
    for rows in iter_row_slices(flat):
        block = flat[rows]
        is_in_range = get_minimum(block) >= 0 and get_maximum(block) <= min(maximum, MAX_MAGNITUDE)
        if not is_in_range or (
            flat.dtype.kind == "f" and np.count_nonzero(block != np.floor(block))
        ):
            check_finite(block, name, MAX_MAGNITUDE if maximum == math.inf else math.inf)
            first = block[(block < 0) | (block > maximum) | (block != np.floor(block))][0]
            bounds = "0 이상" if maximum == math.inf else f"0 이상 {maximum:,} 이하"
            raise ValueError(f"{name}: {bounds}의 정수여야 하는데 {first:.15g}이(가) 있습니다.")
    return counts


def check_probabilities(p: Array, name: str, tolerance: float = 0) -> Array:
    """Check that `p` is from 0 to 1 + `tolerance`, and clip it to 1."""
    low, high = get_minimum(p), get_maximum(p)
    if not (low >= 0 and high <= 1 + tolerance):
        check_finite(p, name)
        invalid = low if low < 0 else high
        raise ValueError(f"{name}: 확률은 0 이상 1 이하여야 하는데 {invalid}이(가) 있습니다.")
    return np.minimum(p, 1) if high > 1 else p


def check_non_negative(array: Array, name: str, subject: str = "확률은") -> Array:
    """Check that the finite `array` has no negative value."""
    if (low := get_minimum(array)) < 0:
        raise ValueError(f"{name}: {subject} 음수일 수 없는데 {low:g}이(가) 있습니다.")
    return array


def check_distribution(p: Array, name: str, original: ArrayLike) -> Array:
    """Check that `p` is non-negative and sums to 1 at the precision of its source, `original`."""
    # The minimum and the sum also detect NaN and infinities, so valid input needs no other pass.
    if get_minimum(p) >= 0 and abs(_sum_without_warning(p) - 1) <= SUM_TOLERANCE:
        return p
    total = float(check_non_negative(check_finite(p, name, MAX_MAGNITUDE), name).sum())
    if abs(total - 1) > get_sum_tolerance(original):
        raise ValueError(f"{name}: 확률의 합은 1이어야 하는데 {total:.10g}입니다.")
    return p


def _sum_without_warning(array: Array) -> float:
    """Return the sum. `einsum` is vectorized and, unlike `sum`, does not warn of overflow."""
    return float(np.einsum("i->", array.ravel("K")))


def reshape_matrix(array: Array, name: str) -> Array:
    """Return an (n, d) array unchanged, and an (n,) array as one column."""
    if array.ndim not in (1, 2):
        raise ValueError(f"{name}: 모양이 (n,)이나 (n, d)여야 하는데 {_format_shape(array)}입니다.")
    return array if array.ndim == 2 else array[:, np.newaxis]


def reshape_vector(array: Array, name: str) -> Array:
    """Return an (n,) or (n, 1) array as (n,)."""
    if array.ndim == 1:
        return array
    if array.ndim == 2 and array.shape[1] == 1:
        return array[:, 0]
    raise ValueError(f"{name}: 모양이 (n,)이나 (n, 1)이어야 하는데 {_format_shape(array)}입니다.")


def _format_shape(array: Array) -> str:
    return str(array.shape) if array.ndim else "배열이 아닌 수 하나"


def as_reals(values: ArrayLike, name: str, keep_integers: bool = False) -> Array:
    """Convert to a non-empty float64 array, which may hold NaN and infinities.

    With `keep_integers`, an array of NumPy's default integers is not converted.
    """
    if type(values) is np.ndarray and values.dtype is _FLOAT64 and values.size:
        return values
    try:
        array = np.asarray(values)
        if array.dtype.kind not in "biufO" or (
            array.dtype.kind == "O" and any(isinstance(v, str | bytes) for v in array.flat)
        ):
            raise TypeError
        if not (keep_integers and array.dtype == np.intp):
            array = array.astype(np.float64, copy=False)
    except OverflowError:
        raise TooLargeError(f"{name}: 실수로 나타낼 수 없을 만큼 큰 값이 있습니다.") from None
    except (TypeError, ValueError):
        raise ValueError(
            f"{name}: 실수 배열로 바꿀 수 없습니다. "
            "숫자가 아닌 값이나 결측값이 있거나 행마다 길이가 다릅니다."
        ) from None
    if array.size == 0:
        raise ValueError(f"{name}: 비어 있습니다. 값이 하나 이상 있어야 합니다.")
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        return np.where(values.mask, np.nan, array)
    return array


# For `check_counts`, which has only the range of integers to check.
as_integers_or_reals = partial(as_reals, keep_integers=True)


def as_real_vector(values: ArrayLike, name: str) -> Array:
    """Convert to an (n,) array, for a caller whose own check detects NaN and infinities."""
    return reshape_vector(as_reals(values, name), name)


def as_extended_reals(values: ArrayLike, name: str) -> Array:
    """Convert to an array of any shape that may hold infinities but not NaN."""
    array = as_reals(values, name)
    if math.isnan(sum_squares(array)):
        raise ValueError(f"{name}: NaN(결측값)이 들어 있습니다.")
    return array


def as_array(values: ArrayLike, name: str, limit: float = math.inf) -> Array:
    """Convert to a finite array of any shape."""
    return check_finite(as_reals(values, name), name, limit)


def as_vector(values: ArrayLike, name: str, limit: float = math.inf) -> Array:
    """Convert to a finite (n,) array."""
    return reshape_vector(check_finite(as_reals(values, name), name, limit), name)


def as_matrix(values: ArrayLike, name: str, limit: float = math.inf) -> Array:
    """Convert to a finite (n, d) array; (n,) becomes one column."""
    return reshape_matrix(check_finite(as_reals(values, name), name, limit), name)


as_bounded_vector = partial(as_vector, limit=MAX_MAGNITUDE)
as_bounded_matrix = partial(as_matrix, limit=MAX_MAGNITUDE)


def as_square(values: ArrayLike, name: str) -> Array:
    """Convert to a finite (n, n) array."""
    matrix = as_matrix(values, name)
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"{name}: 정사각행렬이어야 하는데 모양이 {np.shape(values)}입니다.")
    return matrix


def as_values(values: ArrayLike, name: str, convert: Converter = as_array) -> Array:
    """Convert with `convert` to a 0-d array if `values` is one number, and otherwise to (n,)."""
    array: Array = convert(values, name)
    return reshape_vector(array, name) if array.ndim else array


def as_counts(values: ArrayLike, name: str, maximum: int) -> Array:
    """Convert to integers from 0 to `maximum`, of either dtype, shaped as by `as_values`."""
    return check_counts(as_values(values, name, as_integers_or_reals), name, maximum)


def as_count_vector(values: ArrayLike, name: str) -> Array:
    """Convert to (n,) for `check_counts`, once the maximum is known."""
    return reshape_vector(as_integers_or_reals(values, name), name)


def as_labels(values: ArrayLike, name: str) -> Array:
    """Convert to an (n,) array of zeros and ones."""
    labels = as_real_vector(values, name)
    invalid = (labels != 0) & (labels != 1)
    if np.count_nonzero(invalid):
        first = check_finite(labels, name)[invalid][0]
        raise ValueError(f"{name}: 0이나 1이어야 하는데 {first:.15g}이(가) 있습니다.")
    return labels


def as_distribution(values: ArrayLike, name: str) -> Array:
    """Convert to a non-negative (n,) array that sums to 1. It is never normalized."""
    return check_distribution(as_real_vector(values, name), name, values)


def unwrap_scalar(value: object) -> object:
    """Return the element of a 0-d array, and any other `value` unchanged."""
    return value[()] if isinstance(value, np.ndarray) and value.ndim == 0 else value


def as_number(value: object, name: str) -> float:
    """Convert to one finite float."""
    value = unwrap_scalar(value)
    try:
        if isinstance(value, (float, int, Real)) and math.isfinite(value):
            return float(value)
    except OverflowError:
        raise TooLargeError(f"{name}: 실수로 나타낼 수 없을 만큼 큽니다.") from None
    raise ValueError(f"{name}: 유한한 실수 하나여야 하는데 {value!r}입니다.")


def as_positive(value: object, name: str) -> float:
    """Convert to one finite float above 0."""
    number = as_number(value, name)
    if number <= 0:
        raise ValueError(f"{name}: 0보다 커야 하는데 {number:g}입니다.")
    return number


def as_probability(value: object, name: str) -> float:
    """Convert to one float from 0 to 1."""
    number = as_number(value, name)
    if not 0 <= number <= 1:
        raise ValueError(f"{name}: 확률은 0 이상 1 이하여야 하는데 {number}입니다.")
    return number


def as_count(value: object, name: str, minimum: int = 1, maximum: float = math.inf) -> int:
    """Convert an integer or a whole float to a Python int, which cannot wrap around."""
    if type(value) is int and minimum <= value <= maximum:
        return value
    value = unwrap_scalar(value)
    if isinstance(value, (float, np.floating)) and float(value).is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, (int, Integral)) or int(value) < minimum:
        raise ValueError(f"{name}: {minimum} 이상의 정수여야 하는데 {value!r}입니다.")
    if int(value) > maximum:
        raise ValueError(f"{name}: {maximum:,} 이하여야 하는데 {value:,}입니다.")
    return int(value)


as_index = partial(as_count, minimum=0)


def as_shifted(values: ArrayLike, name: str) -> Array:
    """Convert (n,) data for a function that is unchanged when a constant is added.

    If the data may be far from zero for its spread, the first value is subtracted. That is exact
    for close values, whereas the mean's rounding error could exceed their deviations.
    """
    data = as_vector(values, name, MAX_MAGNITUDE)
    return data - data[0] if abs(data[-1] - data[0]) < 1e-4 * abs(data[0]) else data
