"""Starts a build, and publishes its site only if there is no diagnostic."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from bookbuild.core.config import create_config
from bookbuild.core.diagnostics import ConfigurationError, Diagnostic
from bookbuild.core.garbage_collection import REBUILD_THRESHOLD
from bookbuild.pipeline import decomposed_names, invalidation, library_patches, notebook_reader
from bookbuild.pipeline.book import Book
from bookbuild.pipeline.context import BuildContext, get_context, set_context
from bookbuild.pipeline.exam_pages import append_private_pages
from bookbuild.pipeline.process import (
    configure_process,
    exit_on_error,
    is_expected_error,
    print_report,
)
from bookbuild.pipeline.staging import StagingDirectory
from bookbuild.pipeline.warning_collector import WarningCollector

_MYST_EXTENSIONS = {"attrs_block", "colon_fence", "deflist", "dollarmath", "html_image"}
# Jupyter Book enables these by default. They rewrite choices and text behind the first pass.
_CONFLICTING_MYST_EXTENSIONS = {"linkify", "substitution", "tasklist"}
_UNRESOLVED_REFERENCE_CATEGORIES = ("ref.", "myst.xref_missing")


@exit_on_error()
def _start_build(app: Sphinx, settings: Config) -> None:
    if "external_toc_path" not in settings:
        raise ConfigurationError("A page cannot be built alone: run `jupyter-book build .`")
    timeout = settings.nb_execution_timeout = settings.nb_execution_timeout or -1
    config = create_config(Path(app.srcdir), settings.bookbuild, os.environ, timeout)
    config = replace(config, exam_variants=settings.bookbuild_exam_variants)
    with ExitStack() as stack:
        stack.enter_context(configure_process())
        settings_hash = invalidation.hash_settings(app, config)
        staging = StagingDirectory(Path(app.outdir), settings_hash, "exam-" * config.is_exam)
        if stack.enter_context(staging).manifest:
            gc.set_threshold(REBUILD_THRESHOLD)
        book = stack.enter_context(Book(config, staging.cache_directory))
        resources = stack.pop_all()
    atexit.register(resources.close)  # Sphinx sends no event for an interrupt or a failed start
    set_context(app, BuildContext(config, staging, book, resources))

    app.outdir = type(app.outdir)(staging.site_directory)
    app.doctreedir = type(app.doctreedir)(staging.doctree_directory)
    roots = {Path(name).parts[0] for name in config.page_directories}
    settings.exclude_patterns += [p.name for p in config.root.iterdir() if p.name not in roots]
    settings.exclude_patterns += ["**/.*", "**.ipynb", "**.rst"]
    extensions = _MYST_EXTENSIONS.union(settings.myst_enable_extensions)
    settings.myst_enable_extensions = sorted(extensions - _CONFLICTING_MYST_EXTENSIONS)
    settings.nb_execution_mode = "off"
    settings.nb_render_markdown_format = "myst"  # CommonMark has no formulas or tables
    settings.nb_custom_formats = {".md": [f"{notebook_reader.__name__}.read_notebook", {}]}


def _extend_toc(app: Sphinx, settings: Config) -> None:
    if get_context(app).config.is_exam:
        append_private_pages(settings, list(get_context(app).book.pages))


@exit_on_error()
def _validate_build(app: Sphinx) -> None:
    try:
        _check_request(app)
    except ConfigurationError:
        get_context(app).resources.close()  # `build-finished` will not be sent
        raise


def _check_request(app: Sphinx) -> None:
    if app.builder.name != "html":
        raise ConfigurationError(
            f"The {app.builder.name} builder is not supported: run `jupyter-book build .`, "
            "with BOOK_PDF=1 for the PDF."
        )
    context, toc_path = get_context(app), Path(app.srcdir, app.config.external_toc_path)
    for name in app.config.external_site_map:
        if name.removesuffix(".md") not in context.book.pages:
            lines = enumerate(toc_path.read_text(encoding="utf-8").splitlines(), 1)
            line = next((number for number, text in lines if text.rstrip().endswith(name)), 1)
            raise ConfigurationError(
                f"{toc_path.name}:{line}: {name} is not a Markdown page "
                f"under {context.config.pages_directory}/"
            )


@exit_on_error()
def _finish_build(collector: WarningCollector, app: Sphinx, error: Exception | None) -> None:
    context = get_context(app)
    with context.resources:
        atexit.unregister(context.resources.close)
        if error and is_expected_error(error):
            raise error
        if error:
            return  # Jupyter Book prints its traceback
        diagnostics = [*context.book.collect_diagnostics(), *_find_unlisted_pages(app)]
        if not diagnostics and not collector.diagnostics:
            app.emit("exam-checked" if context.config.is_exam else "book-checked")
        invalidation.save_manifest(app, collector.diagnostics)
        diagnostics += _remove_consequences(collector.diagnostics, context.book)
        if diagnostics:
            print_report(diagnostics)
            app.statuscode = 1
        elif not context.config.is_exam:
            _publish_site(app)


def _find_unlisted_pages(app: Sphinx) -> Iterator[Diagnostic]:
    listed = app.env.collect_relations()
    for docname, page in get_context(app).book.pages.items():
        if docname not in listed:
            yield Diagnostic(page.path, 1, "is missing from _toc.yml")


def _remove_consequences(warnings: list[Diagnostic], book: Book) -> list[Diagnostic]:
    """Drop the `warnings` that only repeat, or follow from, another diagnostic."""
    unreadable = {page.path for page in book.pages.values() if page.diagnostics and not page.text}
    # A page that failed has no figures to refer to.
    has_failed_page = any(book.get_result(page).diagnostics for page in book.pages.values())
    myst_locations = {(w.path, w.line) for w in warnings if w.category.startswith("myst.")}
    return [
        warning
        for warning in warnings
        if warning.path not in unreadable
        and not (has_failed_page and warning.category.startswith(_UNRESOLVED_REFERENCE_CATEGORIES))
        and not (warning.category == "docutils" and (warning.path, warning.line) in myst_locations)
    ]


def _publish_site(app: Sphinx) -> None:
    context = get_context(app)
    images, downloads = app.outdir / "_images", app.outdir / "_downloads"
    referenced = {images / name for _, name in app.env.images.values()}
    referenced |= {
        (downloads / name).parent
        for docnames, name in app.env.dlfiles.values()
        if any((app.outdir / f"{docname}.html").exists() for docname in docnames)  # not omitted
    }
    context.staging.publish({*images.glob("*"), *downloads.glob("*")} - referenced)
    site = os.path.relpath(context.staging.published_directory, app.srcdir)
    print(f"Built {site}: {context.book.format_summary()}.")


def register(app: Sphinx) -> None:
    app.add_config_value("bookbuild", {}, "env", dict)
    app.add_config_value("bookbuild_exam_variants", None, "", dict)  # set by export/exams
    # Jupyter Book sets this for an extension that is not loaded.
    app.add_config_value("comments_config", {}, "")
    app.add_event("book-checked")  # the site is complete and valid, and not yet published
    app.add_event("exam-checked")  # in its place, in a build for an exam, which is never published
    app.connect("config-inited", _start_build, priority=100)
    app.connect("config-inited", _extend_toc, priority=950)  # after _toc.yml is read
    app.connect("builder-inited", _validate_build, priority=0)
    app.connect("source-read", notebook_reader.replace_source, priority=900)
    app.connect("build-finished", partial(_finish_build, WarningCollector(app)), priority=1000)
    decomposed_names.register(app)
    invalidation.register(app)
    library_patches.register(app)
