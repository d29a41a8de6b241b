"""The state of one build, kept on its Sphinx application."""

from contextlib import ExitStack
from dataclasses import dataclass

from sphinx.application import Sphinx

from bookbuild.core.config import BookConfig
from bookbuild.pipeline.book import Book
from bookbuild.pipeline.staging import StagingDirectory


@dataclass(frozen=True)
class BuildContext:
    config: BookConfig
    staging: StagingDirectory
    book: Book
    resources: ExitStack  # closed when the build ends, however it ends


def get_context(app: Sphinx) -> BuildContext:
    """Return the context of `app`. It exists from `config-inited` at priority 100."""
    context: BuildContext = vars(app)["bookbuild_context"]
    return context


def set_context(app: Sphinx, context: BuildContext) -> None:
    vars(app)["bookbuild_context"] = context
