"""{functions}: the public functions and classes of a package in the book's source directory."""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookbuild.content.api_examples import convert_doctest
from bookbuild.content.api_usage import ApiObject, get_usage_locations, record_usages
from bookbuild.content.domain import IndexPage, Record, get_domain
from bookbuild.content.locations import create_links
from bookbuild.content.messages import _
from bookbuild.content.nodes import api_example, cell_output, cell_source, location_list
from bookbuild.content.source_listing import SourceDirective
from bookbuild.core.hashing import iter_files
from bookbuild.parsing.python_source import Definition, get_definitions
from bookbuild.pipeline.context import get_context

_SIGNATURE_WIDTH = 42  # the columns that fit on a phone


@dataclass(frozen=True)
class _ApiPackage(Record):
    name: str
    paths: list[str]


class Functions(SourceDirective):
    def run(self) -> list[nodes.Node]:
        package, domain = self.arguments[0], get_domain(self.env)
        if not (self.source_path / package).is_dir():
            raise self.error(f"{self.source_path.name}/ has no package {package}")
        domain.add_record(IndexPage())
        domain.add_record(_ApiPackage(package, paths := _list_modules(self.env.app, package)))
        sections: list[nodes.Node] = []
        for path in paths:
            module = path.removesuffix(".py").replace("/", ".")
            tree = self.read_module(self.source_path / path).tree
            if definitions := _get_public_definitions(tree):
                title = module.removeprefix(f"{package}.")
                sections.append(section := self._create_section(title, module))
                section.extend(_render_docstring(tree, module, tree))
                section += [self._create_entry(module, tree, node) for node in definitions]
        return sections

    def _create_entry(self, module: str, tree: ast.Module, definition: Definition) -> nodes.section:
        api_object = ApiObject(module, definition.name, _find_type_names(definition))
        get_domain(self.env).add_record(api_object)
        section = self._create_section(definition.name, api_object.anchor)
        if isinstance(definition, ast.FunctionDef):
            signature = _format_signature(definition)
            section += nodes.literal_block(signature, signature, language="python")
        section.extend(_render_docstring(definition, module, tree))
        if isinstance(definition, ast.ClassDef) and (
            members := _get_public_definitions(definition)
        ):
            section += (items := nodes.definition_list())
            for member in members:
                name = nodes.term("", "", nodes.literal("", _format_signature(member)))
                body = nodes.definition("", *_render_docstring(member, module, tree))
                items += nodes.definition_list_item("", name, body)
        section += location_list("", _("Taught in: "), api_object=api_object.anchor)
        return section

    def _create_section(self, title: str, anchor: str) -> nodes.section:
        section = nodes.section("", nodes.title("", title))
        self.set_source_info(section)
        self.state.document.set_id(section)
        section["ids"].append(anchor)
        return section


def _list_modules(app: Sphinx, package: str) -> list[str]:
    root = get_context(app).config.source_path
    paths = [path.relative_to(root).as_posix() for path in iter_files(root / package)]
    public = [path for path in paths if path.endswith(".py") and "/_" not in path]
    return sorted(public, key=lambda path: path.count("/"))


def _get_public_definitions(parent: ast.Module | ast.ClassDef) -> list[Definition]:
    return [node for name, node in get_definitions(parent).items() if not name.startswith("_")]


def _format_signature(node: Definition) -> str:
    if isinstance(node, ast.ClassDef):
        return f"class {node.name}"
    if "property" in map(ast.unparse, node.decorator_list):
        return node.name
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    call = f"{node.name}({ast.unparse(node.args).removeprefix('self').removeprefix(', ')})"
    return textwrap.fill(call, _SIGNATURE_WIDTH, subsequent_indent="    ", break_long_words=False)


def _find_type_names(node: Definition) -> tuple[str, ...]:
    annotations = [node.returns] if isinstance(node, ast.FunctionDef) else []
    annotations += [field.annotation for field in node.body if isinstance(field, ast.AnnAssign)]
    text = " ".join(ast.unparse(part) for part in annotations if part)
    return tuple(re.findall(r"\b[A-Z]\w+", f"{text} {ast.get_docstring(node)}"))


def _render_docstring(
    node: ast.Module | Definition, module: str, tree: ast.Module
) -> Iterator[nodes.Node]:
    """Yield the paragraphs, formulas and examples of `node`, which is in `module`'s `tree`."""
    for block in (ast.get_docstring(node) or "").split("\n\n"):
        text, prompt, example = block.partition(">>>")
        if text.startswith(" ") and text.strip():
            yield nodes.literal_block("", textwrap.dedent(text), language="text")
        elif text.strip():
            parts = enumerate(re.split(r"``?([^`]+)``?", " ".join(text.split())))
            inlines = [nodes.literal("", part) if i % 2 else nodes.Text(part) for i, part in parts]
            yield nodes.paragraph("", "", *inlines)
        if prompt:
            example = text.rpartition("\n")[2] + prompt + example
            yield _create_example(*convert_doctest(example, module, tree))


def _create_example(code: str, output: str) -> api_example:
    source = cell_source("", nodes.literal_block(code, code, language="python"))
    example = api_example("", source, fold="")
    if output:
        example += cell_output("", nodes.literal_block(output, output, language="text"))
    return example


def _get_outdated_docs(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    """Return the pages whose package gained or lost a module."""
    return [
        docname
        for docname in env.found_docs
        for package in get_domain(env).get_records(_ApiPackage, docname)
        if package.paths != _list_modules(app, package.name)
    ]


def _resolve_locations(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for node in [node for node in doctree.findall(location_list) if "api_object" in node]:
        if locations := get_usage_locations(app.env)[node["api_object"]]:
            node += create_links(app, docname, locations)
        else:
            node.parent.remove(node)


def register(app: Sphinx) -> None:
    app.add_directive("functions", Functions)
    app.connect("env-get-outdated", _get_outdated_docs)
    app.connect("doctree-read", record_usages)
    app.connect("doctree-resolved", _resolve_locations)
