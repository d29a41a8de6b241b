"""Evaluates the expressions of a page's assertions and encodes the results as JSON values.

A value is a number, a string, None, a list of values, `{"columns": …, "rows": …}` for a table,
or `{"error": …}`.
"""

import json
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

MAX_ELEMENTS = 10_000


def evaluate_expression(expression: str, namespace: dict[str, Any]) -> Any:
    try:
        # Twice, because a value that depends on the order of evaluation could not be reused.
        first, second = (_encode_value(eval(expression, namespace)) for _ in range(2))
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}
    if json.dumps(first) != json.dumps(second):
        return {"error": "it changes each time it is evaluated; compute it in a cell"}
    return first


def _encode_value(value: Any) -> Any:
    if value is None or isinstance(value, str | bool):
        return None if value is None else str(value)
    if isinstance(value, Real | Decimal):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, dict):
        import pandas as pd

        value = pd.DataFrame(value)
    size = len(value) if isinstance(value, list | tuple | range) else getattr(value, "size", 0)
    if size > MAX_ELEMENTS:
        raise ValueError(f"{size} elements; an assertion may have at most {MAX_ELEMENTS}")
    if hasattr(value, "itertuples"):
        labelled = any(value.index.names) or value.index.dtype.kind not in "iu"
        names = [name or "" for name in value.index.names] if labelled else []
        rows = (value.reset_index(allow_duplicates=True) if labelled else value).itertuples(False)
        return {
            "columns": _encode_value([*names, *value.columns]),
            "rows": _encode_value(list(rows)),
        }
    if hasattr(value, "tolist"):
        return _encode_value(value.tolist())
    if isinstance(value, list | tuple | range):
        return [_encode_value(item) for item in value]
    raise TypeError(f"a {type(value).__name__} is not a number, an array or a table")
