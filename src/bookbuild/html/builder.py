"""Sphinx's HTML builder, without the pages that an edition omits."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from jinja2 import FileSystemBytecodeCache
from myst_nb.core.lexers import AnsiColorLexer
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from bookbuild.content.domain import get_domain
from bookbuild.content.editions import OMITTED_SCHEME
from bookbuild.html.highlighting import Highlighter
from bookbuild.html.parallel_writer import can_write_in_parallel, write_in_parallel


class BookBuilder(StandaloneHTMLBuilder):
    def init(self) -> None:
        super().init()
        self.highlighter = Highlighter(self.highlighter)
        (directory := Path(self.doctreedir, "_templates")).mkdir(parents=True, exist_ok=True)
        self.templates.environment.bytecode_cache = FileSystemBytecodeCache(str(directory))

    def write(
        self, build_docnames: Iterable[str] | None, updated_docnames: Sequence[str], *args: Any
    ) -> None:
        docnames = {*(self.env.found_docs if build_docnames is None else build_docnames)}
        docnames = docnames.union(updated_docnames) - get_domain(self.env).omitted_docnames
        super().write(docnames, [], *args)

    def _write_serial(self, docnames: Sequence[str]) -> None:
        if can_write_in_parallel(self, len(docnames)):
            # The forks inherit the templates and lexers that these pages load.
            super()._write_serial(docnames[:2])
            docnames = write_in_parallel(self, docnames[2:])
        super()._write_serial(docnames)

    def prepare_writing(self, docnames: set[str]) -> None:
        super().prepare_writing(docnames)
        order = get_domain(self.env).get_reading_order()
        neighbors = [None, *order, None]
        for index, docname in enumerate(order):
            self.relations[docname][1:] = [neighbors[index], neighbors[index + 2]]

    def get_relative_uri(self, from_: str, to: str, typ: str | None = None) -> str:
        if to in get_domain(self.env).omitted_docnames:
            return OMITTED_SCHEME + self.get_target_uri(to, typ)
        return super().get_relative_uri(from_, to, typ)

    def dump_inventory(self) -> None:
        if not get_domain(self.env).omitted_docnames:  # it would list their labels and titles
            super().dump_inventory()


def register(app: Sphinx) -> None:
    app.add_builder(BookBuilder, override=True)
    app.add_lexer("myst-ansi", AnsiColorLexer)  # or each output would search the entry points
