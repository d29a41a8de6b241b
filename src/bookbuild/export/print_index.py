"""The printed index: where the lessons define and use each term of the glossary."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild.content.glossary import LATIN_HEADING, get_heading
from bookbuild.content.locations import resolve_label
from bookbuild.content.nodes import term_reference
from bookbuild.content.terms import get_glossary, normalize_name
from bookbuild.export.print_translator import find_printed, get_print_anchor

_MAX_PAGE_COUNT = 6  # a term such as "vector" is in nearly every lesson


class IndexEntry(NamedTuple):
    name: str
    anchors: dict[str, bool]  # in reading order; whether each is a definition


class Index:
    def __init__(self, env: BuildEnvironment) -> None:
        self._env = env
        self._anchors: dict[str, dict[str, bool]] = defaultdict(dict)  # by the term's name

    def add_page(self, doctree: nodes.document, docname: str) -> None:
        """Give each `term_reference` an id, and record it. Pages are added in reading order."""
        references = list(find_printed(doctree, term_reference))
        defined_names = {node["term"] for node in references if node.next_node(nodes.strong)}
        for term in get_glossary(self._env).terms.values():
            location = resolve_label(self._env, term.label)
            if location and location.docname == docname and term.name not in defined_names:
                self._anchors[term.name][get_print_anchor(*location)] = True
        for index, node in enumerate(references):
            anchors, is_definition = self._anchors[node["term"]], bool(node.next_node(nodes.strong))
            if is_definition or len(anchors) < _MAX_PAGE_COUNT:
                node["ids"].append(anchor := f"index-{index}")
                anchors[get_print_anchor(docname, anchor)] = is_definition

    def group_entries(self) -> list[tuple[str, list[IndexEntry]]]:
        """Return the entries under each heading. A variant or an English name has no uses."""
        entries = []
        for name, anchors in self._anchors.items():
            term = get_glossary(self._env).terms[name]
            entries.append(IndexEntry(name, anchors))
            definitions = {anchor: True for anchor in anchors if anchors[anchor]}
            entries += [
                IndexEntry(f"{alias} ({name})", definitions or anchors)
                for alias in term.variants + term.english
                if normalize_name(alias) != normalize_name(name)
            ]
        entries.sort(key=_get_sort_key)
        return [
            (key, list(group)) for key, group in groupby(entries, lambda e: get_heading(e.name))
        ]


def _get_sort_key(entry: IndexEntry) -> tuple[bool, str]:
    return get_heading(entry.name) == LATIN_HEADING, normalize_name(entry.name.partition(" (")[0])
