"""Decides, by content hash, which pages Sphinx reads and writes again."""

from dataclasses import replace

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookbuild.core.config import BookConfig
from bookbuild.core.diagnostics import Diagnostic
from bookbuild.core.hashing import (
    hash_bookbuild,
    hash_environment,
    hash_file,
    hash_values,
)
from bookbuild.pipeline.book import list_pages
from bookbuild.pipeline.context import get_context
from bookbuild.pipeline.staging import STATE_DIRECTORY_NAME


def hash_settings(app: Sphinx, config: BookConfig) -> str:
    """Hash the inputs whose change discards all of Sphinx's state."""
    return hash_values(
        hash_environment(),
        hash_bookbuild(),
        [hash_file(config.root / name) for name in ("_config.yml", app.config.external_toc_path)],
        [hash_file(config.root / name) for name in getattr(app.config, "bibtex_bibfiles", ())],
        # Sphinx never deletes the output of a page that was removed.
        list_pages(config),
        app.outdir,
        replace(config, exam_variants=None, start_method=""),  # with the BOOK_* variables
    )


def save_manifest(app: Sphinx, warnings: list[Diagnostic]) -> None:
    """Record the pages without `warnings`: Sphinx repeats a warning only if it rereads the page."""
    context = get_context(app)
    pages, paths = context.book.pages, {warning.path for warning in warnings}
    # A warning without a category, such as a duplicate label, can involve another page.
    if all(w.category for w in warnings) and paths <= {page.path for page in pages.values()}:
        hashes = {name: _hash_page(app, name) for name in pages if pages[name].path not in paths}
        context.staging.write_manifest({"pages": hashes, "targets": _hash_targets(app.env)})


def _get_outdated_docs(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    context = get_context(app)
    hashes = context.staging.manifest.get("pages", {})
    return [
        name
        for name, page in context.book.pages.items()
        if page.path in context.book.executed_pages or hashes.get(name) != _hash_page(app, name)
    ]


def _prepare_reading(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    # Sphinx clears one page at a time, so a label moved to an earlier page would be a duplicate.
    for docname in docnames:
        for domain in env.domains.values():
            domain.clear_doc(docname)
    # Pages with a result are read while the kernels start, and the others as they finish.
    order = {path: index for index, path in enumerate(get_context(app).book.executed_pages)}
    docnames.sort(key=lambda name: order.get(f"{name}.md", -1))


def _get_docs_to_rewrite(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Return every page if a link target changed, because Sphinx would keep stale links."""
    is_unchanged = _hash_targets(env) == get_context(app).staging.manifest.get("targets")
    return [] if is_unchanged else list(env.found_docs)


def _hash_targets(env: BuildEnvironment) -> str:
    objects = [
        sorted(env.get_domain("std").get_objects()),
        sorted(env.domaindata["math"]["objects"].items()),
    ]
    return hash_values(
        objects, sorted(env.toc_secnumbers.items()), sorted(env.toc_fignumbers.items())
    )


def _hash_page(app: Sphinx, docname: str) -> str:
    context = get_context(app)
    page = context.book.pages[docname]
    result = context.book.get_result(page)
    # Images, includes and listings. The figures that cells draw are among the outputs.
    names = sorted(
        n for n in app.env.dependencies.get(docname, ()) if STATE_DIRECTORY_NAME not in n
    )
    files = [hash_file(context.config.root / name) for name in names]
    return hash_values(page.text_hash, result.checksum, files)


def register(app: Sphinx) -> None:
    app.connect("env-get-outdated", _get_outdated_docs)
    app.connect("env-before-read-docs", _prepare_reading)
    app.connect("env-get-updated", _get_docs_to_rewrite, priority=900)  # after numbering
