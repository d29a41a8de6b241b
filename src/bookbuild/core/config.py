"""A book's settings: the `bookbuild` mapping in _config.yml, and the BOOK_* variables."""

import multiprocessing
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

from bookbuild.core.diagnostics import ConfigurationError

PRIVATE_DIRECTORY = "private"  # pages that only a build for an exam reads
_REPOSITORY = re.compile(r"(?P<name>[\w.-]+/[\w.-]+)@(?P<revision>\w[\w./-]*)", re.ASCII)
# Excludes every character that is special in a shell, a Markdown link or a Python string.
_SITE_URL = re.compile(r"https?://[\w.-]+(:\d+)?(/[\w.~%+/-]*)?", re.ASCII)
_CHAPTER_RANGE = re.compile(r"\s*([0-9]{1,3})\s*(?:[-–~]\s*([0-9]{1,3})\s*)?")


class Repository(NamedTuple):
    name: str  # owner/name on GitHub
    revision: str


class VariantRequest(NamedTuple):
    first_seed: int
    variant_count: int


@dataclass(frozen=True)
class BookConfig:
    root: Path
    cell_timeout: int | None = None  # in seconds
    pdf: bool = False
    repository: Repository | None = None
    exam_variants: Mapping[str, VariantRequest] | None = None  # by label; set only for an exam
    # Windows cannot fork, and macOS's system libraries are not safe across a fork.
    start_method: str = "forkserver" if sys.platform == "linux" else "spawn"

    # The remaining fields are the keys of the `bookbuild` mapping.
    pages_directory: str = "book"
    source_directory: str = "src"
    data_directory: str = "data"
    packages: tuple[str, ...] = ()  # the book's own importable packages, in source_directory
    notebook_extra: str = ""  # the extra of the first package that its notebooks need
    chapters: str = ""  # those of an edition, such as "2,4-7"; empty or "all" for the full book
    full_book_url: str = ""  # where an edition's omitted chapters are published, like `site_url`
    course: str = ""  # named on the title page
    macros: str = ""  # LaTeX definitions that hold on every page
    text_license: str = ""
    code_license: str = ""
    site_url: str = ""  # where the site is published; ends in a slash, or is empty if unknown

    @property
    def source_path(self) -> Path:
        return self.root / self.source_directory

    @property
    def is_exam(self) -> bool:
        return self.exam_variants is not None

    @property
    def page_directories(self) -> list[str]:
        return [self.pages_directory, *[PRIVATE_DIRECTORY] * self.is_exam]

    @property
    def chapter_numbers(self) -> frozenset[int]:
        return parse_chapters(self.chapters)


def parse_chapters(text: str) -> frozenset[int]:
    numbers: set[int] = set()
    for item in text.split(",") if text not in ("", "all") else ():
        match = _CHAPTER_RANGE.fullmatch(item)
        if not match or not (span := range(int(match[1]), int(match[2] or match[1]) + 1)):
            raise ConfigurationError(
                f"BOOK_CHAPTERS or bookbuild.chapters must read like 4-9 or 2,4-7, not {text!r}"
            )
        numbers.update(span)
    return frozenset(numbers)


def _normalize_url(name: str, url: str) -> str:
    if not _SITE_URL.fullmatch(url):
        raise ConfigurationError(f"{name} must read https://host/path: {url!r}")
    return url.rstrip("/") + "/"


def create_config(
    root: Path, settings: Mapping[str, Any], environment: Mapping[str, str], timeout: int | None
) -> BookConfig:
    """Validate `settings` and `environment`. A `timeout` below 1 means no limit."""
    defaults = {field.name: field.default for field in fields(BookConfig)}
    names = list(defaults)[list(defaults).index("pages_directory") :]
    values: dict[str, Any] = {
        name: tuple(v) if isinstance(v, list) else v for name, v in settings.items()
    }
    if (chapters := environment.get("BOOK_CHAPTERS") or values.get("chapters")) is not None:
        items = chapters if isinstance(chapters, tuple) else [chapters]  # YAML reads 4 and [2, 4]
        values["chapters"] = ",".join(map(str, items))
    for name, value in values.items():
        if name not in names:
            raise ConfigurationError(f"unknown setting bookbuild.{name}; known: {', '.join(names)}")
        if not isinstance(value, type(defaults[name])):
            expected = "a list" if isinstance(defaults[name], tuple) else "a string"
            raise ConfigurationError(f"bookbuild.{name} must be {expected}, not {value!r}")
    if site_url := environment.get("BOOK_URL") or values.get("site_url"):
        values["site_url"] = _normalize_url("BOOK_URL or bookbuild.site_url", site_url)
    if url := values.get("full_book_url"):
        values["full_book_url"] = _normalize_url("bookbuild.full_book_url", url)
    if repository := environment.get("BOOK_REPOSITORY"):
        if not (match := _REPOSITORY.fullmatch(repository)):
            message = f"BOOK_REPOSITORY must read owner/name@commit, not {repository!r}"
            raise ConfigurationError(message)
        values["repository"] = Repository(*match.groups())
    if method := environment.get("BOOK_START_METHOD"):
        if method not in {"spawn", "forkserver"} & set(multiprocessing.get_all_start_methods()):
            message = f"BOOK_START_METHOD must be spawn or, where it exists, forkserver: {method!r}"
            raise ConfigurationError(message)
        values["start_method"] = method
    cell_timeout = timeout if timeout and timeout > 0 else None
    is_edition = bool(parse_chapters(values.get("chapters", "")))
    pdf = (environment.get("BOOK_PDF") or str(int(is_edition))) == "1"
    return BookConfig(root, cell_timeout, pdf, **values)
