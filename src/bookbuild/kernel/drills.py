"""Computes the seeded variants of a `{drill}` in the page's kernel.

A variant is `{"seed": int, "text": str, "values": list}`. `text` is the drill's body, line for
line, with its options and code blanked and its placeholders filled. Each number in it is marked
with its index into `values`.
"""

import ast
import contextlib
import copy
import math
import re
import warnings
import zlib
from collections.abc import Iterator
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import numpy as np

from bookbuild.core.particles import correct_particle
from bookbuild.kernel.blocks import BlockError
from bookbuild.parsing.markers import add_markers

DEFAULT_VARIANT_COUNT = 8
MAX_VARIANT_COUNT = 200
_SEEDS_PER_VARIANT = 10
_MAX_DECIMAL_COUNT = 6
_FILENAME = "<drill>"

_OPTIONS = re.compile(r"(?::[\w-]+:.*\n)*")
_CODE = re.compile(r"\s*?^```python\n(?P<code>.*?)^```$", re.DOTALL | re.MULTILINE)
_PLACEHOLDER = re.compile(r"<<(?P<expression>.+?)(?::(?P<format>[+,.\ddef%]+|\(\)))?>>")
_MISTAKE_PREFIX = re.compile(r"^- \$?\Z", re.MULTILINE)


def run_block(content: str, namespace: dict[str, Any], *request: int) -> list[dict[str, Any]]:
    """Return `:variants:` variants that differ in text, from consecutive seeds at `:seed:`.

    An exam's `request`, a `VariantRequest`, overrides both options.
    """
    template = DrillTemplate(content)
    variant_count = template.get_integer_option("variants", DEFAULT_VARIANT_COUNT)
    first_seed = template.get_integer_option("seed", 0)
    if not 2 <= variant_count <= MAX_VARIANT_COUNT:
        raise BlockError(f":variants: must be from 2 to {MAX_VARIANT_COUNT}, got {variant_count}")
    if request:
        first_seed, variant_count = request[0], max(request[1], DEFAULT_VARIANT_COUNT)
    variants: dict[str, dict[str, Any]] = {}
    for seed in range(first_seed, first_seed + variant_count * _SEEDS_PER_VARIANT):
        variant = template.create_variant(seed, namespace)
        variants.setdefault(variant["text"], variant)
        if len(variants) == variant_count:
            break
    if len(variants) < 2:
        raise BlockError("every seed gives the same text; draw the drill's numbers from rng")
    return list(variants.values())


class DrillTemplate:
    def __init__(self, content: str) -> None:
        options = _OPTIONS.match(content)
        code = options and _CODE.match(content, options.end())
        if not options or not code:
            raise BlockError("a drill starts with a ```python block, after its options")
        self._options = dict(re.findall(r"(?m)^:([\w-]+): *(.*?) *$", options[0]))
        self._text = "\n" * content.count("\n", 0, code.end()) + content[code.end() :]
        code_offset = content.count("\n", 0, code.start("code"))
        with _report_errors("the drill's code", code_offset):
            tree = ast.parse("\n" * code_offset + code["code"], _FILENAME)
            self._code = compile(tree, _FILENAME, "exec", optimize=0)
        if not any(isinstance(node, ast.Assert) for node in ast.walk(tree)):
            raise BlockError("a drill must assert its answer by an independent route", code_offset)
        expressions = [match["expression"] for match in _PLACEHOLDER.finditer(self._text)]
        self._names = set(re.findall(r"\w+", " ".join([code["code"], *expressions])))

    def get_integer_option(self, name: str, default: int) -> int:
        text = self._options.get(name, str(default))
        if not text.isdecimal():
            raise BlockError(f":{name}: must be a non-negative integer, got {text!r}")
        return int(text)

    def create_variant(self, seed: int, page_namespace: dict[str, Any]) -> dict[str, Any]:
        """Return the variant for `seed`, which depends on no other seed."""
        namespace = dict(page_namespace)
        for name in self._names & namespace.keys():
            with contextlib.suppress(TypeError):  # modules cannot be copied
                namespace[name] = copy.deepcopy(namespace[name])
        label_hash = zlib.crc32(self._options.get("label", "").encode())
        namespace["rng"] = np.random.default_rng([label_hash, seed])
        with _report_errors(f"the drill's code with seed {seed}", 0):
            exec(self._code, namespace)

        text = self._text
        values: list[Any] = []
        # Right to left, so that the offsets of the remaining placeholders stay valid.
        for placeholder in reversed(list(_PLACEHOLDER.finditer(text))):
            before, after = text[: placeholder.start()], text[placeholder.end() :]
            with _report_errors(f"{placeholder[0]} with seed {seed}", before.count("\n")):
                value = eval(placeholder["expression"], namespace)
                spec = placeholder["format"] or ("g" if _MISTAKE_PREFIX.search(before) else "")
                is_math = len(re.findall(r"(?<!\\)\$\$?", before)) % 2 == 1
                printed = format_value(value, spec, is_math=is_math)
                after = correct_particle(printed, after)
                if not isinstance(value, str):
                    printed = add_markers(printed, len(values))
                    values.append(np.asarray(value, dtype=float).tolist())
            text = before + printed + after
        return {"seed": seed, "text": text, "values": values}


def format_value(value: Any, spec: str, *, is_math: bool) -> str:
    """Format a placeholder's value as Markdown, or as LaTeX if `is_math`."""
    if isinstance(value, str):
        return value
    if isinstance(value, Real):
        return _format_number(value, spec, is_math=is_math)
    array = np.asarray(value, dtype=object)
    if array.ndim == 1:
        return f"({', '.join(_format_number(item, spec, is_math=is_math) for item in array)})"
    if array.ndim == 2 and is_math:
        rows = (" & ".join(_format_number(x, spec, is_math=True) for x in row) for row in array)
        return r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"
    if array.ndim == 0:
        return _format_number(array.item(), spec, is_math=is_math)
    raise TypeError(f"an array must be 1-d, or 2-d inside $…$; got shape {array.shape}")


def _format_number(value: Any, spec: str, *, is_math: bool) -> str:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"expected a number, a string or an array, got {type(value).__name__}")
    if not math.isfinite(value):
        raise ValueError(f"expected a finite number, got {value}")
    digit_spec = spec.removeprefix("+").removesuffix("()")
    magnitude: Any = abs(value)
    if isinstance(value, Fraction) and value.denominator > 1 and digit_spec in ("", "g"):
        top, bottom = magnitude.as_integer_ratio()
        digits = rf"\frac{{{top}}}{{{bottom}}}" if is_math else f"{top}/{bottom}"
    elif digit_spec:
        digits = format(magnitude, digit_spec)
    elif isinstance(value, Integral):
        digits = str(magnitude)
    else:
        digits = f"{magnitude:.{_MAX_DECIMAL_COUNT}f}".rstrip("0").rstrip(".")
        if not math.isclose(float(digits), magnitude, rel_tol=1e-12, abs_tol=1e-10):
            raise ValueError(f"{value} needs a format, such as :.3f")
    if is_math:
        digits = digits.replace(",", "{,}").replace("%", r"\%")
    is_negative = value < 0 and re.search("[1-9]", digits)
    minus = "-" if is_math else "−"
    if spec.startswith("+"):
        return f"{minus if is_negative else '+'} {digits}"
    if not is_negative:
        return digits
    return f"({minus}{digits})" if spec == "()" else minus + digits


@contextlib.contextmanager
def _report_errors(subject: str, line_offset: int) -> Iterator[None]:
    """Raise an exception or a warning as a `BlockError` at the drill's line that caused it."""
    try:
        with warnings.catch_warnings(action="error"):
            yield
    except Exception as error:
        if isinstance(error, SyntaxError) and error.filename == _FILENAME:
            line_offset = (error.lineno or 1) - 1
        traceback = error.__traceback__
        while traceback:
            if traceback.tb_frame.f_code.co_filename == _FILENAME:
                line_offset = traceback.tb_lineno - 1
            traceback = traceback.tb_next
        raise BlockError(f"{subject} raised {error!r}", line_offset) from error
