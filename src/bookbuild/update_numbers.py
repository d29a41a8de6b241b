"""`python -m bookbuild.update_numbers`: writes the actual values into the book's pages."""

import argparse
import os
import re
import shutil
import sys
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

import yaml

from bookbuild.core.diagnostics import BookError, Diagnostic, format_count
from bookbuild.parsing.assertions import ClaimAssertion, Edit, apply_edits
from bookbuild.parsing.page import Page, parse_page
from bookbuild.parsing.source_map import Span
from bookbuild.pipeline.book import Book
from bookbuild.pipeline.process import configure_process
from bookbuild.pipeline.settings_files import read_config
from bookbuild.pipeline.staging import StagingDirectory
from bookbuild.validation.comparison import check_assertion
from bookbuild.validation.updates import compute_edits

_BYTE_ORDER_MARK = "\ufeff"


def update_book(root: Path) -> int:
    """Update the pages under `root`, print what changed, and return the exit status."""
    config = read_config(root)
    cache_directory = StagingDirectory(root / "_build" / "html", "").cache_directory
    with Book(config, cache_directory) as book:
        results = [(page, book.get_result(page)) for page in book.pages.values()]
    contents: dict[Path, bytes] = {}
    notes: list[Diagnostic] = []
    claims: list[Diagnostic] = []
    errors: list[Diagnostic] = []
    for page, result in results:
        errors += result.diagnostics
        if not result.values or result.diagnostics:  # values of a failed run are not trusted
            errors += page.diagnostics
            continue
        edits, page_notes = compute_edits(page, result.values)
        if edits:
            contents[(root / page.path).resolve()] = _edit_file_content(root, page, edits)
        notes += page_notes
        updated = parse_page(page.path, apply_edits(page.text, edits))
        errors += updated.diagnostics
        for assertion in updated.assertions:
            diagnostics = check_assertion(page.path, assertion, result.values[assertion.expression])
            (claims if isinstance(assertion, ClaimAssertion) else errors).extend(diagnostics)
    _replace_files(contents)
    sections = {
        "Reread these changed sentences and tables:": notes,
        "Rewrite these claims, which no longer hold:": claims,
        "Correct these by hand:": errors,
    }
    for heading, diagnostics in sections.items():
        if diagnostics:
            print(heading, *diagnostics, "", sep="\n")
    remaining = f"{format_count(len(claims), 'claim')} and {format_count(len(errors), 'error')}"
    print(f"Updated {format_count(len(contents), 'page')}; {remaining} left.")
    return 1 if claims or errors else 0


def _edit_file_content(root: Path, page: Page, edits: list[Edit]) -> bytes:
    """Apply `edits` to the page's file, keeping its byte order mark and each line's ending."""
    content = (root / page.path).read_bytes().decode()
    text = content.removeprefix(_BYTE_ORDER_MARK)
    if re.sub(r"\r\n?", "\n", text) != page.text:
        raise BookError(f"{page.path} changed while the pages ran; run the command again")
    # The offsets in `page.text` of the newlines that are two characters in the file.
    crlf_offsets = [m.start() - index for index, m in enumerate(re.finditer("\r\n", text))]

    def get_file_offset(offset: int) -> int:
        return offset + len(content) - len(text) + bisect_left(crlf_offsets, offset)

    newline = "\r\n" if crlf_offsets else "\n"
    file_edits = [
        (Span(get_file_offset(span.start), get_file_offset(span.end)), new.replace("\n", newline))
        for span, new in edits
    ]
    return apply_edits(content, file_edits).encode()


def _replace_files(contents: dict[Path, bytes]) -> None:
    """Write all temporary files before renaming any, so that a failed write changes no page."""
    temporary_paths = {path: path.with_name(f".{path.name}.{os.getpid()}") for path in contents}
    try:
        for path, temporary_path in temporary_paths.items():
            with temporary_path.open("wb") as file:
                file.write(contents[path])
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(path, temporary_path)
        for path, temporary_path in temporary_paths.items():
            temporary_path.replace(path)
    finally:
        for temporary_path in temporary_paths.values():
            temporary_path.unlink(missing_ok=True)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description="Rewrite each mismatched number and table in the book's Markdown files."
    )
    parser.add_argument("root", nargs="?", default=".", type=Path, help="directory of _config.yml")
    root = parser.parse_args(arguments).root.resolve()
    try:
        with configure_process():
            return update_book(root)
    except (BookError, OSError, yaml.YAMLError) as error:
        print(error, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
