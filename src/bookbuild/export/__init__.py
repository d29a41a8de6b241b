"""Layer 4: notebooks and the PDF."""

from sphinx.application import Sphinx

from bookbuild.export import notebooks, pdf, wheel


def register(app: Sphinx) -> None:
    notebooks.register(app)
    pdf.register(app)
    wheel.register(app)
