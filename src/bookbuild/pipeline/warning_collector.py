"""Turns Sphinx's log records into diagnostics."""

import logging
import re
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.logging import NAMESPACE, WarningLogRecordTranslator, WarningStreamHandler

from bookbuild.core.diagnostics import Diagnostic, indent_detail

_LOCATION = re.compile(r"(?P<path>.*?)(?::(?P<line>\d+))?:*")


class WarningCollector(WarningStreamHandler):
    """Replaces Sphinx's handlers, so that every warning is known before the build fails."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__()
        self._root = Path(app.srcdir)
        self.diagnostics: list[Diagnostic] = []
        self.setLevel(logging.WARNING)
        self.addFilter(WarningLogRecordTranslator(app))  # resolves `location` to "path:line"
        logger = logging.getLogger(NAMESPACE)
        for handler in list(logger.handlers):
            if isinstance(handler, WarningStreamHandler) or not app.verbosity:
                logger.removeHandler(handler)
        logger.addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        message, _, detail = logging.LogRecord.getMessage(record).partition("\n")
        category = ".".join(filter(None, map(vars(record).get, ("type", "subtype"))))
        path, line = self._parse_location(str(vars(record).get("location") or ""))
        detail = indent_detail(detail.strip("\n"))
        self.diagnostics.append(Diagnostic(path, line, message, detail, category))

    def _parse_location(self, location: str) -> tuple[str, int]:
        match = _LOCATION.fullmatch(location)
        if not match or not match["path"]:
            return "", 0
        path = self._root / match["path"]
        relative = path.relative_to(self._root) if path.is_relative_to(self._root) else path
        return relative.as_posix(), int(match["line"] or 1)
