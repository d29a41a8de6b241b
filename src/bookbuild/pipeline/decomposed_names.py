"""Lets Sphinx read a page whose file name is decomposed (NFD), as macOS writes Hangul.

Sphinx composes each name before it opens the file, which then does not exist on Linux or Windows.
"""

import glob
from collections.abc import Iterable
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.project import Project

from bookbuild.pipeline.context import get_context


class _DecomposedProject(Project):
    def __init__(self, project: Project, paths: dict[str, str]) -> None:
        super().__init__(project.srcdir, project.source_suffix)
        self._decomposed_paths = paths  # by docname

    def discover(
        self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)
    ) -> set[str]:
        super().discover(exclude_paths, include_paths)
        self.docnames.update(self._decomposed_paths)
        return self.docnames

    def doc2path(self, docname: str, absolute: bool) -> str:
        if path := self._decomposed_paths.get(docname):
            return str(Path(self.srcdir, path)) if absolute else path
        return super().doc2path(docname, absolute)


def _find_decomposed_paths(app: Sphinx) -> dict[str, str]:
    pages = get_context(app).book.pages
    return {name: page.path for name, page in pages.items() if page.path != f"{name}.md"}


def _exclude_composed_names(app: Sphinx, config: Config) -> None:
    config.exclude_patterns += [glob.escape(f"{name}.md") for name in _find_decomposed_paths(app)]


def _replace_project(app: Sphinx) -> None:
    if paths := _find_decomposed_paths(app):
        app.project = app.env.project = _DecomposedProject(app.project, paths)


def register(app: Sphinx) -> None:
    app.connect("config-inited", _exclude_composed_names)
    app.connect("builder-inited", _replace_project)
