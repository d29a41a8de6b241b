"""Decides which folded code is printed: paper has no folds, and must not cite what it omits."""

import ast
import re
from dataclasses import dataclass, field

from docutils import nodes

from bookbuild.content.code_exercises import code_exercise
from bookbuild.content.nodes import cell_source, code_cell
from bookbuild.kernel.name_analysis import NameUsage, analyze_names
from bookbuild.parsing.page import Page

_PRINT_TAG = "print-input"


@dataclass(eq=False)
class _Listing:
    code: str
    is_printed: bool
    imports: dict[str, str] = field(default_factory=dict)  # the statement, by the name it binds
    inputs: dict[str, _Listing] = field(default_factory=dict)  # by the name that they bind
    required_imports: set[str] = field(default_factory=set)

    def require_name(self, name: str) -> None:
        if name in self.imports:
            self.required_imports.add(self.imports[name])
        elif not self.is_printed:
            self.is_printed = True
            self.require_inputs()

    def require_inputs(self) -> None:
        for name, listing in self.inputs.items():
            listing.require_name(name)


def unfold_cells(doctree: nodes.document, page: Page) -> None:
    """Unfold each cell. Of a figure's code, keep what printed code or a code span refers to."""
    listings: dict[cell_source, _Listing] = {}
    binders: dict[str, _Listing] = {}
    cited_names, printed_names = set[str](), set[str]()
    for node in doctree.findall(nodes.Element):
        if isinstance(node, nodes.literal):
            cited_names.update(re.findall(r"(?<![\w.])[^\W\d]\w*+(?!=)", node.astext()))
        elif isinstance(node, code_exercise):
            _add_listing(_Listing(node["context"]["solution"], True), dict(binders))
        elif isinstance(node, cell_source) and "index" in node.parent:
            options = page.cells[node.parent["index"]].options
            is_printed = "figure" not in options or _PRINT_TAG in options["tags"]
            listings[node] = _Listing(node.astext(), is_printed)
            usage = _add_listing(listings[node], binders)
            printed_names |= usage.bound if is_printed else set()
    for name in (cited_names - printed_names) & binders.keys():
        binders[name].require_name(name)
    for source, listing in listings.items():
        if not listing.is_printed and listing.required_imports:
            code = "\n".join(sorted(listing.required_imports))
            source[:] = [nodes.literal_block(code, code, language="python")]
        elif not listing.is_printed:
            source.parent.remove(source)
    for cell in doctree.findall(code_cell):
        cell["fold"] = ""


def _add_listing(listing: _Listing, binders: dict[str, _Listing]) -> NameUsage:
    try:
        tree = ast.parse(listing.code)
        usage = analyze_names(compile(tree, "<cell>", "exec"))
    except SyntaxError:  # an IPython magic: any name can be an input
        tree, listing.is_printed = ast.Module([], []), True
        usage = NameUsage(set(re.findall(r"\w+", listing.code)), set(), set())
    listing.imports = {
        alias.asname or alias.name.partition(".")[0]: ast.unparse(statement)
        for statement in tree.body
        if isinstance(statement, ast.Import | ast.ImportFrom)
        for alias in statement.names
    }
    listing.inputs = {name: binders[name] for name in usage.required & binders.keys()}
    if listing.is_printed:
        listing.require_inputs()
    for name in usage.bound:
        # An omitted cell that repeats an import adds nothing.
        is_repeated = name in listing.imports and name in binders and name in binders[name].imports
        if listing.is_printed or not is_repeated:
            binders[name] = listing
    return usage
