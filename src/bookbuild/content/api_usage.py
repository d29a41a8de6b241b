"""Which lesson teaches each function of the book's package."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookbuild.content.domain import Record, get_domain
from bookbuild.content.locations import Location, get_location
from bookbuild.content.nodes import api_example, cell_source, exercise, source_listing


@dataclass(frozen=True)
class ApiObject(Record):
    affects_all_pages = True

    module: str
    name: str
    type_names: tuple[str, ...]  # the classes that it returns, holds or mentions

    @property
    def anchor(self) -> str:
        return f"{self.module}.{self.name}"

    def is_exported_by(self, module: str) -> bool:
        """Match whole components: a package can re-export a name from one of its modules."""
        return f".{module}." in f".{self.module}."


@dataclass(frozen=True)
class ApiUsage(Record):
    module: str
    name: str
    location: Location
    is_listed: bool  # by {source}
    is_mentioned: bool  # in the prose of the same section, unless that section has exercises


def record_usages(app: Sphinx, doctree: nodes.document) -> None:
    docname, domain = app.env.docname, get_domain(app.env)
    exercise_locations = {get_location(node, docname) for node in doctree.findall(exercise)}
    mentions = {
        (name, location)
        for literal in doctree.findall(nodes.literal)
        if (location := get_location(literal, docname)) not in exercise_locations
        for name in re.findall(r"\w+", literal.astext())
    }
    for listing in doctree.findall(source_listing):
        location = get_location(listing, docname)
        domain.add_record(ApiUsage(listing["module"], listing["name"], location, True, True))
    for source in doctree.findall(cell_source):
        if isinstance(source.parent, api_example):
            continue
        location = get_location(source, docname)
        for module, name in dict.fromkeys(_find_imported_names(source.astext())):
            domain.add_record(ApiUsage(module, name, location, False, (name, location) in mentions))


def get_usage_locations(env: BuildEnvironment) -> dict[str, list[Location]]:
    """Map each anchor to the pages that list its source, or else to the first that imports it.

    A section that also mentions the name is preferred, and the front page comes last. A class
    that no page uses takes the locations of a function that returns it.
    """
    return get_domain(env).get_view(_find_usage_locations)


def _find_usage_locations(env: BuildEnvironment) -> dict[str, list[Location]]:
    usages_by_name: dict[str, list[ApiUsage]] = {}
    for _, usage in get_domain(env).iter_records(ApiUsage):
        usages_by_name.setdefault(usage.name, []).append(usage)
    locations: dict[ApiObject, list[Location]] = {}
    for _, target in get_domain(env).iter_records(ApiObject):
        usages = [u for u in usages_by_name.get(target.name, []) if target.is_exported_by(u.module)]
        usages.sort(key=lambda u: (u.location.docname == env.config.root_doc, not u.is_mentioned))
        listed = {usage.location.docname: usage.location for usage in usages if usage.is_listed}
        locations[target] = list(listed.values()) or [usage.location for usage in usages[:1]]
    while inherited := {
        target: user_locations
        for target in locations
        if not locations[target]
        for user, user_locations in reversed(locations.items())
        if user_locations and target.name in user.type_names
    }:
        locations |= inherited
    return {target.anchor: value for target, value in locations.items()}


def _find_imported_names(code: str) -> Iterator[tuple[str, str]]:
    """Yield (module, name) for each name that `code` imports or accesses on a module."""
    with suppress(SyntaxError):  # an IPython magic
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom):
                yield from ((node.module or "", alias.name) for alias in node.names)
            elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                yield node.value.id, node.attr
