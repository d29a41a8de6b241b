"""The Sphinx domain that holds everything one page must know about the others."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from sphinx.application import Sphinx
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment

from bookbuild.core.hashing import hash_values


@dataclass(frozen=True)
class Record:
    """A fact about one page. Its `repr` must cover its value."""

    # Whether a change can alter any page, and not only those with an `IndexPage` record.
    affects_all_pages: ClassVar[bool] = False

    @cached_property
    def digest(self) -> str:
        """It is saved with the environment, so a build computes it only for the pages it reads."""
        return hash_values(self)[:16]


@dataclass(frozen=True)
class IndexPage(Record):
    """The page lists records of other pages."""


class BookDomain(Domain):
    name = "book"
    label = "Book"
    initial_data = {"records": {}, "hashes": (None, None)}  # noqa: RUF012

    def __init__(self, env: BuildEnvironment) -> None:
        super().__init__(env)
        self._views: dict[object, Any] = {}
        self.omitted_docnames: set[str] = set()
        self._omitted_record_ids: set[int] = set()

    def omit_content(self, docnames: set[str], records: Iterable[Record]) -> None:
        """Leave these pages, and these records of other pages, out of this build's outputs."""
        self.omitted_docnames, self._omitted_record_ids = docnames, set(map(id, records))
        self._views.clear()

    def is_omitted(self, record: Record) -> bool:
        return id(record) in self._omitted_record_ids

    def get_reading_order(self) -> list[str]:
        """Return the docnames of the pages that are published. Reading must have finished."""
        relations = self.get_view(BuildEnvironment.collect_relations)
        return [docname for docname in relations if docname not in self.omitted_docnames]

    def add_record(self, record: Record) -> None:
        """Add `record` to the page that is being read."""
        self.data["records"].setdefault(self.env.docname, []).append(record)

    def get_records[T: Record](self, record_type: type[T], docname: str) -> list[T]:
        return [r for r in self.data["records"].get(docname, ()) if isinstance(r, record_type)]

    def iter_records[T: Record](self, record_type: type[T]) -> Iterator[tuple[str, T]]:
        """Yield each record that is not omitted with its docname, in reading order."""
        for docname in self.get_reading_order():
            records = self.get_records(record_type, docname)
            yield from ((docname, record) for record in records if not self.is_omitted(record))

    def get_view[T](self, create_view: Callable[[BuildEnvironment], T]) -> T:
        """Return `create_view(env)`, computed once after each reading phase."""
        if create_view not in self._views:
            self._views[create_view] = create_view(self.env)
        view: T = self._views[create_view]
        return view

    def clear_doc(self, docname: str) -> None:
        self.data["records"].pop(docname, None)

    def finish_reading(self) -> list[str]:
        """Return the pages that must be written again because a record changed."""
        self._views.clear()
        records = list(self.iter_records(Record))
        digests = [(docname, record.digest) for docname, record in records]
        shared = [(name, record.digest) for name, record in records if record.affects_all_pages]
        old_shared_hash, old_hash = self.data["hashes"]
        shared_hash, new_hash = self.data["hashes"] = hash_values(shared), hash_values(digests)
        if shared_hash != old_shared_hash:
            return list(self.env.found_docs)
        return [docname for docname, _ in self.iter_records(IndexPage) if new_hash != old_hash]

    def resolve_any_xref(self, *arguments: Any, **options: Any) -> list[Any]:
        return []  # every target is a label of the standard domain


def get_domain(env: BuildEnvironment) -> BookDomain:
    domain = env.get_domain(BookDomain.name)
    assert isinstance(domain, BookDomain)
    return domain


def register(app: Sphinx) -> None:
    app.add_domain(BookDomain)
    app.connect("env-get-updated", lambda _, env: get_domain(env).finish_reading(), priority=800)
