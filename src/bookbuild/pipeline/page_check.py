"""Checks one page against its execution result."""

from typing import NamedTuple

from bookbuild.core.diagnostics import Diagnostic
from bookbuild.execution.result import ExecutionResult
from bookbuild.parsing.page import Page
from bookbuild.validation.comparison import check_assertion, count_numbers
from bookbuild.validation.outputs import check_outputs


class CheckResult(NamedTuple):
    diagnostics: list[Diagnostic]
    number_count: int


# In `make serve`, the caches return the same objects until a page or its result changes.
_last_checks: dict[str, tuple[Page, ExecutionResult, CheckResult]] = {}


def check_page(page: Page, result: ExecutionResult) -> CheckResult:
    if (last := _last_checks.get(page.path)) and last[0] is page and last[1] is result:
        return last[2]
    diagnostics = [*page.diagnostics, *result.diagnostics, *check_outputs(page, result.outputs)]
    for assertion in page.assertions if result.values else ():  # none if a cell failed
        diagnostics += check_assertion(page.path, assertion, result.values[assertion.expression])
    check_result = CheckResult(diagnostics, sum(map(count_numbers, page.assertions)))
    _last_checks[page.path] = page, result, check_result
    return check_result
