"""Lists the code that one page's kernel runs, and reads its replies into a result."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from bookbuild.core.diagnostics import Diagnostic, indent_detail, strip_ansi
from bookbuild.execution.kernel_process import KernelError
from bookbuild.execution.outputs import OutputResolver
from bookbuild.execution.result import ExecutionResult
from bookbuild.kernel.protocol import SESSION_PREFIX, Output
from bookbuild.parsing.page import Block, Cell, Page


class _PageAbortedError(Exception):
    """A cell failed, so the rest of its page cannot run."""


def list_kernel_cells(page: Page) -> list[str]:
    """Return the code of each cell and block of `page`, and then the request for its values."""
    cells = [
        step.code
        if isinstance(step, Cell)
        else f"{SESSION_PREFIX}publish_block_result({step.name!r}, {step.content!r}, "
        f"*{step.arguments})"
        for step in _iter_steps(page)
    ]
    return [*cells, f"{SESSION_PREFIX}publish_page_result({page.expressions})"]


def _iter_steps(page: Page) -> Iterator[Cell | Block]:
    for cell_count, cell in enumerate([*page.cells, None]):
        yield from (block for block in page.blocks if block.cell_count == cell_count)
        if cell:
            yield cell


class PageClient:
    def __init__(self, page: Page, receive_outputs: Callable[[], list[Output]]) -> None:
        """`receive_outputs` returns the outputs of the next cell of `list_kernel_cells(page)`."""
        self._page, self._receive_outputs = page, receive_outputs
        self._diagnostics: list[Diagnostic] = []
        self._resolver = OutputResolver()

    def read_result(self) -> ExecutionResult:
        page, outputs, block_results = self._page, [], {}
        try:
            for step in _iter_steps(page):
                if isinstance(step, Cell):
                    outputs.append(self._read_outputs(step.code_start + 1))
                else:
                    block_results[step.start] = self._read_block_value(step)
            fields = self._read_session_reply(page.assertions[0].line if page.assertions else 1)
        except _PageAbortedError:
            return ExecutionResult(diagnostics=self._diagnostics)
        records = iter(fields["cell_inputs"])  # a blank cell does not run
        fields["cell_inputs"] = [next(records) if c.code.strip() else {} for c in page.cells]
        ordered = [block_results[block.start] for block in page.blocks]
        return ExecutionResult(outputs, ordered, **fields, diagnostics=self._diagnostics)

    def _read_block_value(self, block: Block) -> Any:
        reply = self._read_session_reply(block.start + 1)
        if "error" in reply:
            message, _, detail = reply["error"].partition("\n")
            self._report(block.start + 2 + reply["line_offset"], message, detail)
        return reply.get("value")

    def _read_session_reply(self, line: int) -> Any:
        """Return what a method of `bookbuild.kernel.session.Session` published."""
        outputs = self._read_outputs(line)
        return json.loads([o["data"]["text/plain"] for o in outputs if "data" in o][-1])

    def _read_outputs(self, line: int) -> list[Output]:
        try:
            outputs = self._receive_outputs()
        except KernelError as error:
            raise self._abort(line, str(error)) from None
        # An exception in a `_repr_*_` method or under %%capture appears only as an output.
        if errors := [output for output in outputs if output["output_type"] == "error"]:
            traceback = strip_ansi("\n".join(text for e in errors for text in e["traceback"]))
            frame = re.search(r"In\[\d+\](?:, line |:)(\d+)", traceback)
            message = "the cell raised {ename}: {evalue}".format_map(errors[-1]).partition("\n")[0]
            raise self._abort(line + int(frame[1] if frame else 1) - 1, message, traceback)
        if stderr := "".join(out["text"] for out in outputs if out.get("name") == "stderr"):
            self._report(line, "the cell warned or wrote to stderr", stderr)
        return self._resolver.resolve_outputs(outputs)

    def _report(self, line: int, message: str, detail: str = "") -> None:
        self._diagnostics.append(Diagnostic(self._page.path, line, message, indent_detail(detail)))

    def _abort(self, line: int, message: str, detail: str = "") -> _PageAbortedError:
        self._report(line, message, detail)
        return _PageAbortedError()
