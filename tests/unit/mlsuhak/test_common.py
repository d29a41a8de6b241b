"""Checks common to every numerical function: containers, labels, dtypes, errors and memory."""

import importlib
import inspect
import pkgutil
import re
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mlsuhak
from mlsuhak.regression import mse_gradient, mse_loss

NAMES = {m.name for m in pkgutil.iter_modules(mlsuhak.__path__)} - {"plots", "datasets"}
MODULES = [importlib.import_module(f"mlsuhak.{name}") for name in NAMES if name[0] != "_"]
PUBLIC = {
    name: function
    for module in MODULES
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__ and name[0] != "_"
}

X, Y, LABELS = [1, 2, 4], [3, 1, 7], [0, 1, 1]
P, Q = [0.5, 0.125, 0.375], [0.25, 0.5, 0.25]
TABLE, SQUARE = [[1, 2], [3, 1], [0, 5]], [[2, 1], [1, 3]]
JOINT, BOUNDS = [[0.125, 0.375], [0.25, 0.25]], [[0, 1], [2, 5]]

# Every list is an array argument, which the tests below vary one at a time.
CALLS = {
    "bernoulli_log_likelihood": (LABELS, 0.3),
    "bernoulli_log_pmf": (LABELS, 0.3),
    "bernoulli_pmf": (LABELS, 0.3),
    "beta_pdf": (P, 2, 3),
    "binomial_log_pmf": (X, 5, 0.3),
    "binomial_pmf": (X, 5, 0.3),
    "categorical_log_likelihood": (X, Q),
    "chi_squared": (TABLE,),
    "condition_number": (SQUARE,),
    "conditional": (JOINT,),
    "conditional_entropy": (JOINT,),
    "correlation": (X, Y),
    "cosine_similarity": (X, Y),
    "covariance": (X, Y),
    "covariance_matrix": (TABLE,),
    "cross_entropy": (P, Q),
    "descend": ([1, 2], X, Y),
    "eigen": (SQUARE,),
    "entropy": (P,),
    "exhaustive_search": (BOUNDS,),
    "expectation": (X, P),
    "fire": ([1, -1], 0, TABLE),
    "gaussian_cdf": (X, 1, 2),
    "gaussian_ellipse": ([1, 2], SQUARE),
    "gaussian_entropy": (2,),
    "gaussian_log_likelihood": (X, 1, 2),
    "gaussian_log_pdf": (X, 1, 2),
    "gaussian_pdf": (X, 1, 2),
    "gram_schmidt": (TABLE,),
    "in_span": (TABLE, Y),
    "inverse": (SQUARE,),
    "is_positive_definite": (SQUARE,),
    "kl_divergence": (P, Q),
    "log_determinant": (SQUARE,),
    "log_loss": (LABELS, P),
    "logistic_gradient": ([1, 2, -1], TABLE, LABELS),
    "logistic_loss": ([1, 2, -1], TABLE, LABELS),
    "low_rank": (TABLE, 1),
    "minimize_quadratic": (SQUARE, [1, 2], [3, 1], 1),
    "mse": (X, Y),
    "mse_gradient": ([1, 2, -1], TABLE, Y),
    "mse_loss": ([1, 2], X, Y),
    "multivariate_gaussian_log_pdf": (TABLE, [1, 2], SQUARE),
    "multivariate_gaussian_pdf": (TABLE, [1, 2], SQUARE),
    "mutual_information": (JOINT,),
    "norm": (X,),
    "normal_equation": (Y, X),
    "null_space": ([[1, 2], [2, 4]],),
    "numerical_gradient": (np.sum, X),
    "numerical_jacobian": (np.cumsum, X),
    "numerical_matrix_gradient": (np.sum, X),
    "partial_derivative": (np.sum, X, 1),
    "pca": (TABLE, 2),
    "perplexity": (P,),
    "poisson_pmf": (X, 2),
    "posterior": (P, X),
    "posterior_from_logs": (P, X),
    "predict": ([1, 2, -1], TABLE),
    "product_rule": ([0.25, 0.75], [[0.5, 0.5], [0.125, 0.875]]),
    "project": (X, Y),
    "r_squared": (X, Y),
    "random_search": (BOUNDS,),
    "rank": (TABLE,),
    "row_reduce": (TABLE,),
    "ridge": (X, Y, 0.5),
    "self_information": (P,),
    "sigmoid": (X,),
    "softmax": (TABLE,),
    "softmax_gradient": (TABLE, LABELS),
    "softmax_loss": (TABLE, LABELS),
    "solve": (SQUARE, [1, 2]),
    "split": (8, P),
    "standard_error": (X,),
    "standardize": (X, Y),
    "sum_rule": (JOINT,),
    "svd": (TABLE,),
    "train_perceptron": (TABLE, LABELS),
    "variance": (X,),
}
ADAPTERS = {
    "descend": lambda f, start, *xy: (
        f(mse_loss, mse_gradient, start, xy, rate=0.01, epochs=3).theta
    ),
    "exhaustive_search": lambda f, bounds: f(np.sum, bounds, points=3).losses,
    "gaussian_entropy": lambda f, sigma: f(sigma=sigma),
    "random_search": lambda f, bounds: f(np.sum, bounds, draws=3).losses,
    "train_perceptron": lambda f, x, y: f(x, y, 20).path,
}
ARRAY_ARGUMENTS = [
    (n, i) for n, args in CALLS.items() for i, a in enumerate(args) if isinstance(a, list)
]
each_array_argument = pytest.mark.parametrize(("name", "index"), ARRAY_ARGUMENTS)


def call_function(name, *args):
    """The function's result, flattened to one vector."""
    result = ADAPTERS.get(name, lambda f, *args: f(*args))(PUBLIC[name], *args)
    parts = result if isinstance(result, tuple | list) else [result]
    assert not any(isinstance(part, pd.Series | pd.DataFrame) for part in parts)
    return np.concatenate([np.ravel(part) for part in parts]).astype(float)


def call_with_argument(name, index, value):
    args = CALLS[name]
    return call_function(name, *args[:index], value, *args[index + 1 :])


def get_parameter_name(name, index):
    if name == "descend":
        return ["start", "data[0]", "data[1]"][index]
    offset = name.endswith("_search")  # The adapter supplies the loss.
    return list(inspect.signature(PUBLIC[name]).parameters)[index + offset]


def test_no_public_function_is_left_out():
    assert set(CALLS) == set(PUBLIC)


@each_array_argument
def test_every_container_gives_the_same_result_and_stays_unchanged(name, index):
    array = np.array(CALLS[name][index])
    frozen = array.astype(float)
    frozen.flags.writeable = False
    frame = pd.DataFrame(array).rename(index=lambda row: 9 - row, columns=lambda j: 9 - j)
    forms = [array, frozen, array.astype(np.float32), array.astype(object), frame]
    forms += [frame.convert_dtypes(), np.ma.array(array), np.repeat(frozen, 2, axis=0)[::2]]
    forms += [frame[9], array[:, np.newaxis]] if array.ndim == 1 else [np.asfortranarray(frozen)]
    for form in forms:
        assert call_with_argument(name, index, form) == pytest.approx(
            call_function(name, *CALLS[name])
        )


# For each function, the indices of the arguments that have one row per sample or outcome.
PAIRED_ROWS = {
    **dict.fromkeys(["r_squared", "ridge"], (0, 1)),
    **dict.fromkeys(
        [
            *("categorical_log_likelihood", "correlation", "cosine_similarity", "covariance"),
            *("cross_entropy", "expectation", "in_span", "kl_divergence", "log_loss", "mse"),
            *("normal_equation", "posterior", "posterior_from_logs", "product_rule", "project"),
            *("softmax_gradient", "softmax_loss", "solve", "train_perceptron"),
        ],
        (0, 1),
    ),
    **dict.fromkeys(
        ["descend", "logistic_gradient", "logistic_loss", "mse_gradient", "mse_loss"], (1, 2)
    ),
}
# These pair columns instead; test_labels.py covers them.
PAIRED_COLUMNS = {
    *("fire", "gaussian_ellipse", "minimize_quadratic", "predict", "standardize"),
    *("multivariate_gaussian_log_pdf", "multivariate_gaussian_pdf"),
}


def label_rows(name):
    args = list(CALLS[name])
    for index in PAIRED_ROWS[name]:
        container = pd.Series if np.ndim(args[index]) == 1 else pd.DataFrame
        args[index] = container(args[index], index=list("abc")[: len(args[index])])
    return args


def test_every_function_with_several_arrays_has_a_label_test():
    names = [name for name, _ in ARRAY_ARGUMENTS]
    assert {name for name in names if names.count(name) > 1} == {*PAIRED_ROWS, *PAIRED_COLUMNS}


@pytest.mark.parametrize("name", PAIRED_ROWS)
@settings(max_examples=6)
@given(data=st.data())
def test_rows_are_aligned_by_label(name, data):
    args, index = label_rows(name), PAIRED_ROWS[name][1]
    args[index] = args[index].iloc[data.draw(st.permutations(range(len(args[index]))))]
    np.testing.assert_allclose(call_function(name, *args), call_function(name, *CALLS[name]))


@pytest.mark.parametrize("name", PAIRED_ROWS)
def test_mismatched_row_labels_are_named(name):
    args, index = label_rows(name), PAIRED_ROWS[name][1]
    args[index] = args[index].rename(index={"b": "z"})
    with pytest.raises(ValueError, match=r"\['b'\].*\['z'\]"):
        call_function(name, *args)


@pytest.mark.parametrize("name", CALLS)
@settings(max_examples=20)
@given(dtype=st.sampled_from(["u1", "i1", "i4", "u8", "f2", "f4", "f8"]))
def test_dtype_does_not_change_the_result(name, dtype):
    def cast_if_exact(value):
        if callable(value):
            return value
        array = np.asarray(value).astype(dtype)  # A number becomes a 0-d array.
        return array if np.array_equal(array, value) else value

    actual = call_function(name, *map(cast_if_exact, CALLS[name]))
    np.testing.assert_array_equal(actual, call_function(name, *CALLS[name]))


@each_array_argument
def test_invalid_value_error_names_parameter_and_cause(name, index):
    valid = np.array(CALLS[name][index], dtype=float)
    not_real = "실수 배열로 바꿀 수 없습니다"
    cases = [([], "비어 있습니다"), (np.ma.array(valid, mask=True), "NaN")]
    cases += [(form, not_real) for form in ("abc", [[1], [1, 2]], valid.astype(str), valid + 1j)]
    elements = [(np.nan, "NaN"), (None, "NaN"), (10**400, "큰 값")]
    elements += [(pd.NA, not_real), ("1", not_real), (b"1", not_real)]
    if name not in ("sigmoid", "gaussian_pdf", "gaussian_log_pdf", "gaussian_cdf"):
        elements.append((np.inf, "무한대"))
    for element, cause in elements:
        form = valid.astype(object)
        form.flat[-1] = element
        cases.append((form, cause))
    if name not in ("sigmoid", "descend"):  # These accept any shape, descend in its data.
        cases.append((valid.reshape(1, 1, -1), "모양"))
    prefix = re.escape(get_parameter_name(name, index))
    for form, cause in cases:
        with pytest.raises(ValueError, match=f"^{prefix}: .*{cause}"):
            call_with_argument(name, index, form)


@pytest.mark.parametrize(
    ("name", "index"),
    [
        (name, index)
        for name, index in ARRAY_ARGUMENTS
        if name in {*PAIRED_ROWS, *PAIRED_COLUMNS} - {"standardize"}
    ],
)
def test_single_value_is_not_broadcast(name, index):
    with pytest.raises(ValueError, match=r"길이가 서로 다릅니다|개여야 하는데|모양이"):
        call_with_argument(name, index, [1])


# f(c × argument) = c ** degree × f(argument).
DEGREES = {
    **{
        (name, index): 0
        for name in ("correlation", "cosine_similarity", "in_span")
        for index in (0, 1)
    },
    **{(name, 0): 0 for name in ("condition_number", "is_positive_definite", "rank")},
    **{(name, 0): 1 for name in ("covariance", "expectation", "low_rank", "norm", "predict")},
    **{(name, 1): 1 for name in ("covariance", "normal_equation", "solve")},
    **{(name, 0): 2 for name in ("covariance_matrix", "variance")},
    **{(name, 0): -1 for name in ("inverse", "solve")},
    **{(name, 1): 0 for name in ("posterior", "project")},
    **{(name, 0): 1 for name in ("exhaustive_search", "random_search", "project")},
    **{(name, index): 0 for name in ["fire"] for index in (0, 2)},
}


@pytest.mark.parametrize(("name", "index"), DEGREES)
@given(exponent=st.integers(-300, 300))
def test_result_scales_with_its_argument(name, index, exponent):
    scale, degree = 10.0**exponent, DEGREES[name, index]
    try:
        actual = call_with_argument(name, index, scale * np.array(CALLS[name][index]))
    except ValueError as error:
        assert exponent >= 100
        assert re.search(r"절댓값이 1e\+1[05]0보다 큰", str(error))
    else:
        expected = call_function(name, *CALLS[name]) * scale**degree
        np.testing.assert_allclose(actual, expected, rtol=1e-12, atol=1e-320)


@pytest.mark.parametrize(
    "name", ["correlation", "covariance", "covariance_matrix", "pca", "standardize", "variance"]
)
@given(offset=st.integers(-(2**52), 2**52))
def test_result_is_invariant_to_a_shift(name, offset):
    args = [np.add(a, float(offset)) if isinstance(a, list) else a for a in CALLS[name]]
    actual, expected = call_function(name, *args), call_function(name, *CALLS[name])
    np.testing.assert_allclose(actual, expected, rtol=1e-9)


@pytest.mark.parametrize("name", ["mse", "gaussian_pdf", "gaussian_cdf", "gaussian_log_likelihood"])
@given(offset=st.integers(-(2**52), 2**52))
def test_result_is_invariant_to_shifting_data_and_location(name, offset):
    data, location, *rest = CALLS[name]
    actual = call_function(
        name, np.add(data, float(offset)), np.add(location, float(offset)), *rest
    )
    np.testing.assert_array_equal(actual, call_function(name, *CALLS[name]))


@pytest.mark.parametrize(
    "name",
    sorted(
        PAIRED_ROWS.keys()
        - {"softmax_gradient", "train_perceptron", "product_rule", "solve"}
        - {"posterior", "posterior_from_logs", "project"}
    ),
)
@settings(max_examples=6)
@given(order=st.permutations(range(3)))
def test_result_is_invariant_to_sample_order(name, order):
    args = [
        np.take(a, order, axis=0) if i in PAIRED_ROWS[name] else a
        for i, a in enumerate(CALLS[name])
    ]
    actual, expected = call_function(name, *args), call_function(name, *CALLS[name])
    np.testing.assert_allclose(actual, expected, rtol=1e-12, atol=1e-14)


# The true value of these is beyond float64 for a large enough argument.
UNBOUNDED = {"gaussian_log_likelihood", "gaussian_log_pdf", "mse", "mse_loss"}
RANGE_ERRORS = (
    "절댓값이|범위를 넘습니다|단위를 바꾸세요|출발점의 손실"
    "|정수여야|0이나 1이어야|합은 1이어야|합이 1이어야|1 이하여야"
)


@each_array_argument
def test_extreme_magnitude_gives_finite_result_or_range_error(name, index):
    for scale in (1e-300, 1e-200, 1e-160, 1e-90, 1e90, 1e160, 1e200, 1e300):
        try:
            result = call_with_argument(name, index, scale * np.array(CALLS[name][index]))
        except ValueError as error:
            assert re.search(RANGE_ERRORS, str(error))
        else:
            may_overflow = name in UNBOUNDED and scale > 1e154
            assert np.isinf(result).all() if may_overflow else np.isfinite(result).all()


def test_numerical_modules_import_only_numpy():
    imports = ", ".join(module.__name__ for module in MODULES)
    code = (
        f"import sys; sys.path[:] = {sys.path!r}; import numpy; before = set(sys.modules); "
        f"import {imports}; "
        "print({name.split('.')[0] for name in sys.modules.keys() - before} "
        "- sys.stdlib_module_names - {'numpy'})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "{'mlsuhak'}\n"


@pytest.mark.parametrize(
    "name",
    [n for n, args in CALLS.items() if any(a is b for a in args for b in (X, P, LABELS, TABLE))],
)
def test_memory_is_linear_in_long_columns(name):
    repeats = 200 if name.startswith("numerical") else 2000

    def repeat_rows(a):
        if a is P or a is Q:
            return np.tile(a, repeats)[:, np.newaxis] / repeats
        return np.vstack([np.c_[a]] * repeats) if any(a is b for b in (X, Y, LABELS, TABLE)) else a

    args = [repeat_rows(a) for a in CALLS[name]]
    if name == "numerical_jacobian":
        args[0] = np.sum  # n outputs would make the answer itself n × n
    if name == "split":
        args[0] = 8 * repeats
    tracemalloc.start()
    call_function(name, *args)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 500 * 3 * repeats
