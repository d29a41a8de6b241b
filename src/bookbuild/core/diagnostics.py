"""Diagnostics, their report, and the exceptions that stop a build."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field

_ANSI_ESCAPE = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True, order=True)
class Diagnostic:
    path: str  # relative to the book's root; empty if the diagnostic has no location
    line: int
    message: str
    detail: str = ""
    category: str = field(default="", compare=False)  # a log record's `type.subtype`

    def __str__(self) -> str:
        location = f"{self.path}:{self.line}: " if self.path else ""
        return f"{location}{self.message}" + (f"\n\n{self.detail}\n" if self.detail else "")

    def format_annotation(self) -> str:
        """Return the workflow command that makes GitHub show this diagnostic on its line."""
        text = _escape_command(f"{self.message}\n{self.detail}".strip())
        path = _escape_command(self.path).replace(":", "%3A").replace(",", "%2C")
        return f"::error file={path},line={self.line}::{text}" if path else f"::error::{text}"


class BookError(Exception):
    """The build cannot continue. The message is complete without a traceback."""


class ConfigurationError(BookError):
    """A setting, the table of contents or the command line is invalid."""


class MissingToolError(BookError):
    """A required external program is not installed."""


def format_report(diagnostics: Iterable[Diagnostic]) -> str:
    ordered = sorted(set(diagnostics))
    count = format_count(len(ordered), "error")
    summary = f"Build failed: {count}. The published book is unchanged."
    return "\n".join([*map(str, ordered), summary])


def format_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def strip_ansi(text: str) -> str:
    return _ANSI_ESCAPE.sub("", text)


def indent_detail(text: str) -> str:
    return textwrap.indent(text.rstrip(), "    ")


def _escape_command(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
