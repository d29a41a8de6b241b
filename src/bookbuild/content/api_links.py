"""Links the names that a page imports from the book's package to their reference entries."""

import ast
import re
from contextlib import suppress

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookbuild.content.api_usage import ApiObject, ApiUsage
from bookbuild.content.domain import get_domain
from bookbuild.content.nodes import cell_source

_NAME_OR_CALL = re.compile(r"(?:(?P<module>[\w.]+)\.)?(?P<name>\w+)(?:\(.*\))?")


def _index_objects(env: BuildEnvironment) -> dict[str, list[tuple[str, ApiObject]]]:
    objects: dict[str, list[tuple[str, ApiObject]]] = {}
    for docname, target in get_domain(env).iter_records(ApiObject):
        objects.setdefault(target.name, []).append((docname, target))
    return objects


def _find_entry_uri(app: Sphinx, origin: str, module: str, name: str) -> str | None:
    for docname, target in get_domain(app.env).get_view(_index_objects).get(name, ()):
        if target.is_exported_by(module):
            return f"{app.builder.get_relative_uri(origin, docname)}#{target.anchor}"
    return None


def _link_names(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Link code spans, and give each cell's block `links`: {(line index, name): URI}.

    A bare name is linked only if the page imports or lists it. Otherwise it can be a variable.
    """
    uris = {
        usage.name: uri
        for usage in get_domain(app.env).get_records(ApiUsage, docname)
        if (uri := _find_entry_uri(app, docname, usage.module, usage.name))
    }
    for literal in list(doctree.findall(nodes.literal)):
        match = _NAME_OR_CALL.fullmatch(literal.astext())
        if match and isinstance(literal.parent, nodes.paragraph):
            module, name = match.groups()
            if uri := _find_entry_uri(app, docname, module, name) if module else uris.get(name):
                reference = nodes.reference("", "", internal=True, refuri=uri)
                literal.parent.replace(literal, reference)
                reference += literal
    for block in doctree.findall(nodes.literal_block) if uris else ():
        if isinstance(block.parent, cell_source) and "import " in block.astext():
            with suppress(SyntaxError):  # an IPython magic
                block["links"] = {
                    (alias.lineno - 1, alias.name): uri
                    for node in ast.parse(block.astext().lstrip("\n")).body
                    if isinstance(node, ast.ImportFrom)
                    for alias in node.names
                    if (uri := _find_entry_uri(app, docname, node.module or "", alias.name))
                }


def register(app: Sphinx) -> None:
    app.connect("doctree-resolved", _link_names)
