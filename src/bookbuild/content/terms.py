"""The glossary's entries, and the sections that define them."""

import re
import unicodedata
from dataclasses import dataclass

from sphinx.environment import BuildEnvironment

from bookbuild.content.domain import Record, get_domain
from bookbuild.content.locations import Location, resolve_label


@dataclass(frozen=True)
class Term(Record):
    affects_all_pages = True

    name: str
    english: list[str]
    variants: list[str]
    label: str  # of the page or section that teaches it
    definition: str

    @property
    def anchor(self) -> str:
        return "term-" + "-".join(re.findall(r"\w+", self.name.lower()))


@dataclass(frozen=True)
class TermDefinition(Record):
    """A lesson's `**name**(english)`."""

    name: str
    english: str
    location: Location


def normalize_name(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).lower())


def split_names(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]


class Glossary:
    def __init__(self, env: BuildEnvironment) -> None:
        self._env = env
        records = list(get_domain(env).iter_records(Term))
        self.docname = records[0][0] if records else ""
        self.terms = {term.name: term for _, term in records}
        self._candidates: dict[str, list[Term]] = {}
        for term in self.terms.values():
            self._candidates.setdefault(normalize_name(term.name), []).insert(0, term)
            for variant in term.variants:
                self._candidates.setdefault(normalize_name(variant), []).append(term)
        self._definitions: dict[str, list[Location]] = {}
        for _, definition in get_domain(env).iter_records(TermDefinition):
            if entry := self.find_term(definition.name, definition.english):
                self._definitions.setdefault(entry.name, []).append(definition.location)

    def find_term(self, name: str, english: str) -> Term | None:
        """Return the entry with this name or variant. `english` decides between homonyms."""
        candidates = self._candidates.get(normalize_name(name), [])
        keys = set(map(normalize_name, split_names(english)))
        matching = [term for term in candidates if keys & set(map(normalize_name, term.english))]
        return next(iter(matching + candidates), None)

    def get_locations(self, term: Term) -> list[Location]:
        """Return one location for the labelled page, then one for each that defines `term`."""
        if not (labelled := resolve_label(self._env, term.label)):
            return []
        by_page: dict[str, Location | None] = {labelled.docname: None}
        for location in self._definitions.get(term.name, []):
            by_page[location.docname] = by_page.get(location.docname) or location
        omitted = get_domain(self._env).omitted_docnames
        return [location or labelled for name, location in by_page.items() if name not in omitted]


def get_glossary(env: BuildEnvironment) -> Glossary:
    return get_domain(env).get_view(Glossary)
