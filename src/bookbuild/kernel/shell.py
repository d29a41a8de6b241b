"""An IPython shell that returns each cell's outputs in the notebook format.

Besides the format's own outputs there are `clear_output` and `update_display_data`, and displays
have their `display_id`. `bookbuild.execution.outputs` resolves those.
"""

import sys
from pathlib import Path
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell

from bookbuild.kernel.protocol import Output

type Bundle = dict[str, Any]


class _ResultHook(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Bundle, md_dict: Bundle | None = None) -> None:
        fields = {"data": format_dict, "metadata": md_dict or {}}
        assert self.shell
        self.shell.add_output("execute_result", execution_count=self.prompt_count, **fields)


class _DisplayPublisher(DisplayPublisher):
    def publish(
        self,
        data: Bundle,
        metadata: Bundle | None = None,
        *arguments: object,
        transient: Bundle | None = None,
        update: bool = False,
        **options: object,
    ) -> None:
        kind = "update_display_data" if update else "display_data"
        display_id = (transient or {}).get("display_id")
        self.shell.add_output(kind, data=data, metadata=metadata or {}, display_id=display_id)

    def clear_output(self, wait: bool = False) -> None:
        self.shell.add_output("clear_output", wait=wait)


class PageShell(InteractiveShell):
    def __init__(self, stream_paths: dict[str, Path], **options: Any) -> None:
        """`stream_paths` has the files to which the descriptors of stdout and stderr write."""
        self._outputs: list[Output] = []
        self._streams = {
            name: path.open(encoding="utf-8", errors="replace", newline="")
            for name, path in stream_paths.items()
        }
        super().__init__(  # type: ignore[no-untyped-call]
            displayhook_class=_ResultHook, display_pub_class=_DisplayPublisher, **options
        )
        self._collect_streams()
        self._outputs.clear()  # the libraries wrote these as they were preloaded

    def collect_cell_outputs(self, code: str) -> list[Output]:
        """Run `code` as a notebook's cell."""
        result = self.run_cell(code, store_history=True)  # type: ignore[no-untyped-call]
        error = result.error_before_exec or result.error_in_exec
        if error and not any(output["output_type"] == "error" for output in self._outputs):
            self._showtraceback(type(error), error, [])  # IPython shows none for a misused magic
        self._collect_streams()
        outputs, self._outputs = self._outputs, []
        return outputs

    def add_output(self, output_type: str, **fields: Any) -> None:
        self._collect_streams()
        self._outputs.append({"output_type": output_type, **fields})

    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib inline` calls this. A build has no windows to serve."""

    def _showtraceback(self, etype: type, evalue: BaseException, stb: list[str]) -> None:
        self.add_output("error", ename=etype.__name__, evalue=str(evalue), traceback=stb)

    def _collect_streams(self) -> None:
        for name, file in self._streams.items():
            getattr(sys, f"__{name}__").flush()
            if text := file.read():
                self._outputs.append({"output_type": "stream", "name": name, "text": text})
