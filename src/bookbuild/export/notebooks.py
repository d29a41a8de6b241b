"""Writes each page that has cells as a notebook with solutions and one without."""

import json
import zipfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from bookbuild.content.citations import create_references
from bookbuild.content.messages import _
from bookbuild.content.notebook_links import NOTEBOOK_DIRECTORY, get_colab_url, get_notebook_name
from bookbuild.core.config import BookConfig
from bookbuild.export.markdown_writer import Code, Heading, MarkdownWriter
from bookbuild.export.wheel import get_wheel_name
from bookbuild.pipeline.context import get_context
from bookbuild.pipeline.notebook_reader import KERNEL_METADATA

_EDITIONS = ("solved", "unsolved")


def _has_cells(app: Sphinx, docname: str) -> bool:
    page = get_context(app).book.pages.get(docname)
    return bool(page and page.cells)


def _create_preface(app: Sphinx, docname: str) -> Iterator[str]:
    config = get_context(app).config
    yield _("This notebook is a page of {title}. Run it from the top.").format(
        title=app.config.html_title
    ) + (f" ({config.text_license})" if config.text_license else "")
    if config.site_url:
        url = config.site_url + app.builder.get_target_uri(docname)
        yield f"[{_('Read this lesson on the web')}]({url})"
    if config.packages:
        yield from create_installation(config, get_wheel_name(app))


def create_installation(config: BookConfig, wheel_name: str | None) -> Iterator[str]:
    package, extra = config.packages[0], config.notebook_extra and f"[{config.notebook_extra}]"
    url = ""
    if wheel_name and config.site_url:
        url = f"{config.site_url}{NOTEBOOK_DIRECTORY}/{wheel_name}"
    elif repository := config.repository:
        url = f"git+https://github.com/{repository.name}@{repository.revision}"
    if url:
        message = _("The next cell installs the book's `{package}` if it is missing.")
        command: str = Code(
            "from importlib.util import find_spec\n\n"
            f'if find_spec("{package}") is None:\n    %pip install -q "{package}{extra} @ {url}"'
        )
    elif wheel_name:
        message = _("Download `{package}` from the book's front page, and install that file once.")
        command = f'```sh\npip install "./{wheel_name}{extra}"\n```'
    else:
        message = _("Install `{package}` once, from the book's source directory.")
        command = f'```sh\npip install ".{extra}"\n```'
    yield from (message.format(package=package), command)


def format_notebook(blocks: Iterable[str]) -> str:
    cells: list[dict[str, Any]] = []
    for block in blocks:
        cell = {"id": f"cell-{len(cells)}", "metadata": {}, "source": block}
        if isinstance(block, Code):
            cells.append({"cell_type": "code", "execution_count": None, "outputs": [], **cell})
        elif isinstance(block, Heading) or not cells or cells[-1]["cell_type"] == "code":
            cells.append({"cell_type": "markdown", **cell})
        else:
            cells[-1]["source"] += f"\n\n{block}"
    notebook = {"cells": cells, "metadata": KERNEL_METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False, indent=1)


def _write_notebooks(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for edition in _EDITIONS:
        path = Path(
            app.outdir,
            NOTEBOOK_DIRECTORY,
            get_notebook_name(get_context(app).config, docname, edition),
        )
        if not _has_cells(app, docname):
            path.unlink(missing_ok=True)
            continue
        writer = MarkdownWriter(app.env, docname, include_solutions=edition == "solved")
        blocks = writer.visit_all([*doctree.children, *create_references(app.env, docname)])
        notebook = format_notebook([*_create_preface(app, docname), *blocks])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(notebook, encoding="utf-8")


def _add_links(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object
) -> None:
    names: dict[str, str] = {}
    links = context.setdefault("page_downloads", [])
    if _has_cells(app, page):
        solved, unsolved = (
            get_notebook_name(get_context(app).config, page, edition) for edition in _EDITIONS
        )
        names |= {_("Notebook"): solved, _("Notebook without solutions"): unsolved}
        if url := get_colab_url(get_context(app).config, page):
            links.append((_("Open in Colab"), url))
    if page == app.config.root_doc:
        names[_("All notebooks")] = "solved.zip"
        names[_("All notebooks without solutions")] = "unsolved.zip"
        if wheel_name := get_wheel_name(app):
            package = get_context(app).config.packages[0]
            names[_("{package} package").format(package=package)] = wheel_name
    links += [
        (text, context["pathto"](f"{NOTEBOOK_DIRECTORY}/{name}", True))
        for text, name in names.items()
    ]


def _write_archives(app: Sphinx) -> None:
    with ThreadPoolExecutor() as executor:  # zlib releases the GIL
        list(executor.map(partial(_write_archive, Path(app.outdir, NOTEBOOK_DIRECTORY)), _EDITIONS))


def _write_archive(directory: Path, edition: str) -> None:
    with zipfile.ZipFile(directory / f"{edition}.zip", "w") as archive:
        for path in sorted((directory / edition).rglob("*.ipynb")):
            # A ZipInfo has a fixed date, so that the archive is reproducible.
            entry = zipfile.ZipInfo(path.relative_to(directory).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED, compresslevel=1)


def register(app: Sphinx) -> None:
    app.connect("doctree-resolved", _write_notebooks, priority=900)
    app.connect("html-page-context", _add_links)
    app.connect("book-checked", _write_archives)
