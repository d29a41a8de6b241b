"""Writes the file that the search page loads. html/scripts/search/types.js has its schema."""

import json
from pathlib import Path

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild.content.domain import get_domain
from bookbuild.content.locations import format_section_number
from bookbuild.content.plain_text import get_plain_text
from bookbuild.search.metadata import create_metadata
from bookbuild.search.passages import collect_passages
from bookbuild.search.targets import collect_symbols, collect_targets


class Indexer:
    """Caches one record for each page, so that an incremental build reads only changed pages."""

    def __init__(self, index_path: Path, cache_directory: Path) -> None:
        self._index_path, self._cache_directory = index_path, cache_directory
        self.has_new_pages = False

    def add_page(self, env: BuildEnvironment, docname: str, doctree: nodes.document) -> None:
        self.has_new_pages = True
        number = format_section_number(env, docname)
        record = {
            "docname": docname,
            "number": number,
            "title": get_plain_text(env.titles[docname]),
            "passages": collect_passages(doctree),
            "targets": list(collect_targets(env, docname, doctree)),
            "symbols": [] if number else list(collect_symbols(docname, doctree)),
        }
        _write_file(self._get_record_path(docname), _encode_json(record))

    def write_index(self, env: BuildEnvironment) -> None:
        docnames = sorted(env.titles.keys() - get_domain(env).omitted_docnames)
        pages = b",".join(self._get_record_path(name).read_bytes() for name in docnames)
        other_members = _encode_json(create_metadata(env)).removeprefix(b"{")
        _write_file(self._index_path, b'{"pages":[%b],%b' % (pages, other_members))

    def _get_record_path(self, docname: str) -> Path:
        return self._cache_directory / f"{docname}.json"


def _encode_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=vars).encode()


def _write_file(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
