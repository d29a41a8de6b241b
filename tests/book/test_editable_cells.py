"""Runs every editable cell and every coding exercise of the built site in its own Pyodide.

With `-s`, it also lists the unfolded cells that are not editable, and why.
"""

import json
import math
import re
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup, SoupStrainer

from support.pyodide_runner import run_in_pyodide

MIN_EDITABLE_SHARE = 0.8
REFERENCE_PAGE = "book/appendix/reference"  # its examples are run too, but are not counted
_NUMBER = re.compile(r"(-?\d+\.?\d*(?:e[-+]?\d+)?)")


@pytest.fixture(scope="module")
def site(book_html):
    site = SimpleNamespace(cells=[], programs=[], unavailable=[])
    for path in sorted(book_html.glob("book/**/*.html")):
        name = path.relative_to(book_html).with_suffix("").as_posix()
        contexts_path = book_html / "_inputs" / f"{name}.json"
        contexts = json.loads(contexts_path.read_bytes()) if contexts_path.exists() else {}
        strainer = SoupStrainer(class_=["cell", "code-exercise"])
        page = BeautifulSoup(path.read_bytes(), "html.parser", parse_only=strainer)
        for element in page.select("[data-context], .cell:has(.python-unavailable)"):
            code = element.pre.text.rstrip()
            location = f"{name}: {' ⏎ '.join(code.splitlines()[:2])}"
            if note := element.select_one(".python-unavailable"):
                site.unavailable.append(f"{location}\n    {note['data-detail']}")
                continue
            context = contexts[element["data-context"]]
            request = {"location": location, "code": code, "context": context}
            if "checks" not in context:
                outputs = element.select(".cell_output pre")
                site.cells.append(request | {"expected": "\n".join(pre.text for pre in outputs)})
                continue
            site.programs.append(request | {"expected": (False, None)})
            site.programs.append(request | {"code": context["solution"], "expected": (True, None)})
            site.programs += [
                request | {"code": mistake["code"], "expected": (False, mistake["message"])}
                for mistake in context["mistakes"]
            ]
    requests = [*site.cells, *site.programs]
    for request, result in zip(requests, run_in_pyodide(book_html, requests), strict=True):
        request["result"] = result
    return site


def is_same_output(actual, expected):
    """Allow only rounding error: WebAssembly's NumPy has no BLAS and adds in another order."""
    actual, expected = (_NUMBER.split(text) for text in (actual, expected))
    return len(actual) == len(expected) and all(
        math.isclose(float(left), float(right), rel_tol=1e-12, abs_tol=1e-12)
        if index % 2
        else left.split() == right.split()
        for index, (left, right) in enumerate(zip(actual, expected, strict=True))
    )


def test_most_unfolded_cells_are_editable(site):
    count = sum(not cell["location"].startswith(REFERENCE_PAGE) for cell in site.cells)
    total = count + len(site.unavailable)
    print("", *site.unavailable, f"{count} of {total} unfolded cells are editable", sep="\n")
    assert count / total >= MIN_EDITABLE_SHARE


def test_every_editable_cell_prints_what_the_build_printed(site):
    mismatches = [
        f"{cell['location']}\nbuild: {cell['expected']}\n"
        f"Pyodide: {result['error'] or result['output']}"
        for cell in site.cells
        if (result := cell["result"])["error"]
        or not is_same_output(result["output"], cell["expected"])
    ]
    assert site.cells
    assert not mismatches, "\n\n".join(mismatches)


def test_every_starter_solution_and_mistake_gets_the_grade_it_got_in_the_build(site):
    assert site.programs
    for program in site.programs:
        grade, (should_pass, message) = program["result"]["grade"], program["expected"]
        assert grade, (program["location"], program["result"]["error"])
        assert (grade["failure"] is None) == should_pass, (program["location"], grade)
        assert message is None or grade["message"] == message, (program["location"], grade)
