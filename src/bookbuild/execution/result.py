"""The result of running a page."""

from dataclasses import dataclass, field
from typing import Any

from bookbuild.core.dependencies import Dependency
from bookbuild.core.diagnostics import Diagnostic


@dataclass
class ExecutionResult:
    outputs: list[list[dict[str, Any]]] = field(default_factory=list)  # one list for each cell
    block_results: list[Any] = field(default_factory=list)  # in the order of `Page.blocks`
    values: dict[str, Any] = field(default_factory=dict)  # by the assertions' expressions
    dependencies: list[Dependency] | None = None  # None if they could not be tracked
    cell_inputs: list[dict[str, str]] = field(default_factory=list)  # one for each cell
    diagnostics: list[Diagnostic] = field(default_factory=list)
    checksum: str = ""  # of its cache entry; empty if it has none
