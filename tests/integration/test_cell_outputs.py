"""A cell has the outputs that it would have in Jupyter."""

import io
import re
from contextlib import closing

import pytest
from matplotlib import rc_context
from matplotlib.figure import Figure
from nbclient import NotebookClient
from nbformat import v4

from bookbuild.core.config import BookConfig
from bookbuild.execution.kernel_pool import KernelPool
from bookbuild.kernel.figures import render_svg
from bookbuild.parsing.page import parse_page
from support.book_project import format_cell

CELLS = [
    "from IPython.display import *\nimport asyncio, os, sys",
    "print('가', end='')\nprint('나')\ndisplay(HTML('<b>1</b>'))\nprint('다')\n1 + 1",
    "_ + 1",
    "3;",
    "print('old')\nclear_output()\nprint('new')",
    "print('old')\nclear_output(wait=True)\ndisplay(4)\nclear_output(wait=True)",
    "handle = display('first', display_id=True)",
    "handle.update('second')",
    "print('10%\\r100%')",
    "Image(b'GIF89a', format='png', width=3)",
    "%%capture captured\nprint(5)\ndisplay(6)",
    "captured.stdout, len(captured.outputs)",
    "await asyncio.sleep(0, 7)",
    "import beside\nbeside.value",
    "%matplotlib inline",
    "!echo 8",
]


def run_cells(root, cells, timeout=60):
    page = parse_page("a.md", "".join(map(format_cell, cells)))
    with closing(KernelPool(BookConfig(root, timeout))) as pool:
        return pool.start_pages([page])[page.path].result()


def test_outputs_equal_jupyters(tmp_path):
    (tmp_path / "beside.py").write_text("value = 9")
    notebook = v4.new_notebook(cells=[v4.new_code_cell(code) for code in CELLS])
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, coalesce_streams=True, resources=resources).execute()
    result = run_cells(tmp_path, CELLS)
    assert result.diagnostics == []

    def describe_outputs(outputs):
        """nbclient joins a cell's streams across its displays, and keeps a terminal's CRLF."""
        text = "".join(output.get("text", "") for output in outputs).replace("\r", "")
        return text, [output for output in outputs if "text" not in output]

    expected = [describe_outputs(cell.outputs) for cell in notebook.cells]
    assert [*map(describe_outputs, result.outputs)] == expected


def test_output_of_descriptors_keeps_its_order(tmp_path):
    code = "import os\nprint(1)\nos.write(1, b'2\\n')\ndisplay(3)\nstatus = os.system('echo 4')"
    (outputs,) = run_cells(tmp_path, [code]).outputs
    texts = [output.get("text") or output["data"]["text/plain"] for output in outputs]
    assert texts == ["1\n2\n", "3", "4\n"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import os\nos.write(2, b'low level')", "wrote to stderr"),
        ("input()", "raised EOFError"),
        ("%no_such_magic", "raised UsageError"),
        ("1 +", "raised SyntaxError"),
        ("raise SystemExit(0)", "raised SystemExit"),
        ("while True: print('x' * 100_000)", "output is too long"),
    ],
)
def test_failure_is_reported(tmp_path, code, message):
    (diagnostic,) = run_cells(tmp_path, [code]).diagnostics
    assert message in diagnostic.message


def test_figure_equals_matplotlibs_own_file():
    def create_figure():
        figure = Figure(layout="constrained", facecolor="ivory", dpi=130)
        left, right = figure.subplots(1, 2)
        left.plot([0, 1e6], label="$x^2$")
        left.set(title="left", xlabel="x")
        figure.colorbar(right.imshow([[0, 1], [2, 3]]))
        figure.legend(loc="outside upper center")
        return figure

    def remove_ids(svg):
        return re.sub(r"(?<=[#\"])(?:p|m|image)[0-9a-f]{10}", "", svg)

    with rc_context({"svg.hashsalt": "test"}):
        create_figure().savefig(expected := io.StringIO(), format="svg", metadata={"Date": None})
        actual = render_svg(figure := create_figure())
    assert remove_ids(actual) == remove_ids(expected.getvalue())
    assert figure.dpi == 130
