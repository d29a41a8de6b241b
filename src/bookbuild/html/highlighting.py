"""Sphinx's highlighter, which reuses its formatters and the HTML of unchanged Python."""

from contextlib import suppress
from typing import Any

from pygments import highlight
from pygments.filters import ErrorToken
from sphinx.highlighting import PygmentsBridge

_highlighted_blocks: dict[str, str] = {}  # outlives a build, for `make serve`


class Highlighter(PygmentsBridge):
    def __init__(self, original: PygmentsBridge) -> None:
        vars(self).update(vars(original))
        self._formatters: dict[str, Any] = {}

    def highlight_block(
        self,
        source: str,
        lang: str,
        opts: dict[str, Any] | None = None,
        force: bool = False,
        location: Any = None,
        **options: Any,
    ) -> str:
        if lang == "python":
            key = repr((source, opts, force, options, self.formatter_args))
            with suppress(ErrorToken):  # Sphinx must warn about it in every build
                if key not in _highlighted_blocks:
                    lexer = self.get_lexer(source, lang, opts, force)
                    html = highlight(source, lexer, self.get_formatter(**options))
                    _highlighted_blocks[key] = html
                return _highlighted_blocks[key]
        return super().highlight_block(source, lang, opts, force, location, **options)

    def get_formatter(self, **options: Any) -> Any:
        if (key := repr(options)) not in self._formatters:
            self._formatters[key] = super().get_formatter(**options)
        return self._formatters[key]
