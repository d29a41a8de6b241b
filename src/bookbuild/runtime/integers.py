"""Makes code compute with 64-bit integers where NumPy's default integer has 32 bits.

In WebAssembly `np.array([100_000])**2` wraps around without a warning. The default cannot be
configured, so the code is rewritten to widen each operand and each result of a call.
"""

import ast
import builtins
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

HAS_32_BIT_DEFAULT = np.dtype(int).itemsize == 4
_OVERFLOWING_OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.MatMult, ast.Pow, ast.LShift)
# Besides the ufuncs, these add or multiply in their operands' type. The value counts the operands.
_OPERAND_COUNTS = {
    **dict.fromkeys(["sum", "prod", "cumsum", "cumprod", "nansum", "nanprod", "diff", "ptp"], 1),
    **dict.fromkeys(["cumulative_sum", "cumulative_prod", "nancumsum", "nancumprod", "trace"], 1),
    **dict.fromkeys(["reduce", "accumulate", "matrix_power", "vander"], 1),
    **dict.fromkeys(["dot", "vdot", "inner", "outer", "cross", "kron", "tensordot"], 2),
    **dict.fromkeys(["convolve", "correlate", "polymul", "polyval"], 2),
    "einsum": 32,
}
# These take counts or indices, and refuse to cast them from 64 to 32 bits.
_INDEX_NAMES = frozenset(["bincount", "choose", "reduceat", "repeat"])
_DTYPE_INDICES = {"astype": 0, "array": 1, "asarray": 1, "full": 2}
_CONTAINER_TYPES = frozenset([np.ndarray, np.int32, np.intc, np.intp, tuple])


def widen_value(value: Any) -> Any:
    """Convert a 32-bit integer array or scalar, or those in a tuple, to 64 bits."""
    if type(value) not in _CONTAINER_TYPES:
        return value
    if type(value) is tuple:
        has_array = np.ndarray in map(type, value)
        return tuple(map(widen_value, value)) if has_array else value
    return value.astype(np.int64) if value.dtype == np.int32 else value


def widen_dtype(dtype: Any) -> Any:
    is_default = dtype is int or dtype is np.int_ or (isinstance(dtype, str) and dtype == "int")
    return np.int64 if is_default else dtype


def adapt_function(function: Any) -> Any:
    """Return `function`, wrapped if it is NumPy's and depends on the width of its arguments."""
    if type(function) is np.ufunc:
        return partial(_call_with_wide_arguments, function, function.nin)
    name = getattr(function, "__name__", "")
    if name not in _OPERAND_COUNTS and name not in _INDEX_NAMES:
        return function
    owner = getattr(function, "__self__", None)
    is_method = isinstance(owner, np.ndarray | np.ufunc)
    if not (is_method or str(function.__module__).startswith("numpy")):
        return function
    if name in _INDEX_NAMES:
        return partial(_call_with_narrow_arguments, function)
    if isinstance(owner, np.ndarray):
        return getattr(widen_value(owner), name)
    return partial(_call_with_wide_arguments, function, _OPERAND_COUNTS[name])


def widen_integers(tree: ast.AST) -> None:
    """Rewrite `tree` in place."""
    for function in (widen_value, widen_dtype, adapt_function):
        setattr(builtins, f"__{function.__name__}__", function)
    ast.fix_missing_locations(_WideningTransformer().visit(tree))


def configure_array_repr() -> None:
    """Omit `dtype=int64` from an array's repr, as a 64-bit platform does."""
    np._core.arrayprint._typelessdata.append(np.int64)  # type: ignore[attr-defined]


def _call_with_wide_arguments(
    function: Callable[..., Any], operand_count: int, /, *args: Any, **kwargs: Any
) -> Any:
    """Widen the first `operand_count` arguments. The others are axes and options."""
    operands = args[:operand_count]
    has_array = any(isinstance(value, np.ndarray | np.generic) for value in operands)

    def widen_operand(value: Any) -> Any:
        # Next to an array, a Python int takes the array's type and not the default one.
        if isinstance(value, list | tuple | range) or (type(value) is int and not has_array):
            array = np.asarray(value)
            return array.astype(np.int64) if array.dtype == np.int32 else value
        return widen_value(value)

    return function(*map(widen_operand, operands), *args[operand_count:], **kwargs)


def _call_with_narrow_arguments(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    def narrow_argument(value: Any) -> Any:
        is_wide = isinstance(value, np.ndarray) and value.dtype == np.int64
        return value.astype(np.int32) if is_wide and np.all(abs(value) < 2**31) else value

    return function(
        *map(narrow_argument, args), **{k: narrow_argument(v) for k, v in kwargs.items()}
    )


def _wrap_node(function_name: str, node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Constant):
        return node
    return ast.copy_location(ast.Call(ast.Name(function_name), [node]), node)


def _wrap_dtype(node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name("__widen_dtype__"), [node]), node)


class _WideningTransformer(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, _OVERFLOWING_OPERATORS):
            node.left = _wrap_node("__widen_value__", node.left)
            node.right = _wrap_node("__widen_value__", node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        self.generic_visit(node)
        node.value = _wrap_node("__widen_value__", node.value)
        if not isinstance(node.target, ast.Name):
            return [node]
        value = _wrap_node("__widen_value__", ast.copy_location(ast.Name(node.target.id), node))
        return [ast.copy_location(ast.Assign([node.target], value), node), node]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        dtype_index = _DTYPE_INDICES.get(getattr(node.func, "attr", ""))
        for index, argument in enumerate(node.args):
            if index == dtype_index and not isinstance(argument, ast.Starred):
                node.args[index] = _wrap_dtype(argument)
            elif isinstance(argument, ast.Attribute):  # as in `map(np.prod, rows)`
                node.args[index] = _wrap_node("__adapt_function__", argument)
        for keyword in node.keywords:
            if keyword.arg == "dtype":
                keyword.value = _wrap_dtype(keyword.value)
        node.func = _wrap_node("__adapt_function__", node.func)
        return _wrap_node("__widen_value__", node)

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node  # a pattern such as `1 + 2j` must stay a literal
