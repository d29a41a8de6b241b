"""{source}: prints a function or class from the book's source directory."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from bookbuild.content.nodes import source_listing
from bookbuild.parsing.python_source import SourceModule
from bookbuild.pipeline.context import get_context


class SourceDirective(SphinxDirective):
    required_arguments = 1

    @property
    def source_path(self) -> Path:
        return get_context(self.env.app).config.source_path

    def read_module(self, path: Path) -> SourceModule:
        self.env.note_dependency(str(path))
        try:
            return SourceModule(path)
        except (SyntaxError, UnicodeDecodeError) as error:
            name = path.relative_to(self.env.srcdir).as_posix()
            raise self.error(f"{name} is not valid Python: {error}") from None


class Source(SourceDirective):
    def run(self) -> list[nodes.Node]:
        parts = self.arguments[0].split(".")
        for count in range(len(parts) - 1, 0, -1):
            path = self.source_path.joinpath(*parts[:count]).with_suffix(".py")
            if path.is_file() and (code := self.read_module(path).format_listing(parts[count:])):
                block = nodes.literal_block(code, code, language="python")
                self.set_source_info(block)
                module, name = ".".join(parts[:count]), ".".join(parts[count:])
                return [source_listing("", block, module=module, name=name)]
        raise self.error(f"{self.source_path.name}/ has no function or class {self.arguments[0]}")


def register(app: Sphinx) -> None:
    app.add_directive("source", Source)
