import pytest
from docutils import nodes

from bookbuild.content.nodes import cell_source, code_cell
from bookbuild.export.print_code import unfold_cells
from bookbuild.parsing.page import parse_page
from support.book_project import format_cell

FIGURE = ":figure: f\n:caption: c\n:alt: a\n"
OPTIONS = {
    "figure": FIGURE,
    "tagged": FIGURE + ":tags: [print-input]\n",
    "folded": ":tags: [hide-cell]\n",
    "cell": "",
}


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        (["figure a = f()", "cell b"], ["b"]),
        (["folded a = f()"], ["a = f()"]),
        (["tagged a = f()"], ["a = f()"]),
        (["figure a = f()", "cell a"], ["a = f()", "a"]),
        (["figure a = f()", "span a[0]"], ["a = f()"]),
        (["figure a = f()", "span g(a=b.a)"], []),
        (["figure a = f()", "figure b = a", "cell b"], ["a = f()", "b = a", "b"]),
        (["figure a = f()", "figure b = a"], []),
        (["figure a = f()", "cell a = g(); a"], ["a = g(); a"]),
        (["figure import a; f()", "cell a"], ["import a", "a"]),
        (["cell import a", "figure import a; f()", "cell a"], ["import a", "a"]),
        (["figure a = f()", "cell %time g(a)"], ["a = f()", "%time g(a)"]),
    ],
)
def test_only_referenced_figure_code_is_printed(items, expected):
    doctree, cells = nodes.section(), []
    for kind, code in (item.split(" ", 1) for item in items):
        if kind == "span":
            doctree += nodes.literal("", code)
        else:
            source = cell_source("", nodes.literal_block("", code))
            doctree += code_cell("", source, index=len(cells), fold="all")
            cells.append(format_cell(code, OPTIONS[kind]))
    unfold_cells(doctree, parse_page("a.md", "".join(cells)))
    assert [source.astext() for source in doctree.findall(cell_source)] == expected
    assert not any(cell["fold"] for cell in doctree.findall(code_cell))
