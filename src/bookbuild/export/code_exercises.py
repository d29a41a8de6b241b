"""A coding exercise as notebook cells, which need nothing from bookbuild."""

from pathlib import Path

from bookbuild.content.code_exercises import code_exercise
from bookbuild.content.messages import _

_COMPARISON_PATH = Path(__file__).parents[1] / "runtime" / "comparison.py"
# It prints a failure and does not raise, so that the rest of the notebook still runs.
_CHECK_FUNCTION = """
def check_code(call, expected):
    try:
        actual, expected = eval(call, globals()), eval(expected, globals())
    except Exception as error:
        print(f"{failed}: {{call}}\\n  {{error!r}}")
        return
    if is_close(actual, expected):
        print(f"{passed}: {{call}}")
    else:
        print(f"{failed}: {{call}} = {{actual}}\\n  {expected}: {{expected}}")"""


def format_check_function() -> str:
    comparison = _COMPARISON_PATH.read_text(encoding="utf-8").partition("\n\n")[2]
    function = _CHECK_FUNCTION.format(
        passed=_("passed"), failed=_("failed"), expected=_("expected")
    )
    return f"# {_('Run this cell once. It grades the coding exercises.')}\n{comparison}\n{function}"


def format_checks(node: code_exercise) -> str:
    checks = (f"check_code({c['actual']!r}, {c['expected']!r})" for c in node["context"]["checks"])
    return "\n".join(checks)


def format_exercise_cell(node: code_exercise) -> str:
    parts = [node.astext(), format_checks(node)]
    if names := ", ".join(node["shadowed_names"]):  # later cells need the page's own values
        parts = [f"_page_values = {names}", *parts, f"{names} = _page_values"]
    return "\n\n".join(parts)
