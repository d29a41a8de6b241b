"""A Sphinx extension that runs a book's cells, checks its text against them and publishes it."""

# Kernels import this package and must not pay for Sphinx.
lazy from sphinx.application import Sphinx
lazy from sphinx.util.typing import ExtensionMetadata

__version__ = "0.2.0"


def setup(app: Sphinx) -> ExtensionMetadata:
    from bookbuild import content, export, html, search
    from bookbuild.pipeline import lifecycle
    from bookbuild.pipeline.process import defer_unused_imports

    app.require_sphinx("7.4")
    with defer_unused_imports():
        app.setup_extension("myst_nb")
    app.setup_extension("jupyter_book")
    if "external_toc_path" in app.config.overrides:  # absent when one page is built alone
        app.setup_extension("sphinx_external_toc")
    for layer in (lifecycle, content, html, search, export):
        layer.register(app)
    # Reading waits for kernels that a thread of this process drives, which a fork would lack.
    return {"version": __version__, "parallel_read_safe": False, "parallel_write_safe": True}
