"""Layer 4: the site."""

from sphinx.application import Sphinx

from bookbuild.html import (
    anchor_index,
    builder,
    bundler,
    editable_cells,
    labs,
    mathml,
    questions,
    theme,
)
from bookbuild.html.translator import BookTranslator


def register(app: Sphinx) -> None:
    app.set_translator("html", BookTranslator)
    anchor_index.register(app)
    builder.register(app)
    bundler.register(app)
    editable_cells.register(app)
    labs.register(app)
    mathml.register(app)
    questions.register(app)
    theme.register(app)
