"""{terms}: the glossary, whose entries link to the lessons that define them."""

import unicodedata
from collections import Counter
from itertools import groupby

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from bookbuild.content import nodes as book_nodes
from bookbuild.content.domain import IndexPage, get_domain
from bookbuild.content.locations import create_links
from bookbuild.content.messages import _
from bookbuild.content.plain_text import get_plain_text
from bookbuild.content.terms import Term, get_glossary, normalize_name, split_names

logger = logging.getLogger(__name__)

# A heading for each of Hangul's 19 initial consonants; a tense one sorts under its plain one.
_HANGUL_HEADINGS = "가가나다다라마바바사사아자자차카타파하"
LATIN_HEADING = "A–Z"


def get_heading(name: str) -> str:
    index = ord(unicodedata.normalize("NFD", name)[0]) - ord("\u1100")
    return _HANGUL_HEADINGS[index] if 0 <= index < len(_HANGUL_HEADINGS) else LATIN_HEADING


class Terms(SphinxDirective):
    """A definition list whose terms read `name | English | variants | label`, in any order."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        lists = [n for n in self.parse_content_to_nodes() if not isinstance(n, nodes.comment)]
        if not all(isinstance(node, nodes.definition_list) for node in lists):
            raise self.error("{terms} holds only terms, each followed by `: its definition`")
        entries = [self._create_entry(item) for items in lists for item in items.children]
        entries.sort(
            key=lambda e: (get_heading(e[0].name) == LATIN_HEADING, normalize_name(e[0].name))
        )
        counts = Counter(term.anchor for term, _item in entries)
        if duplicates := [term.name for term, _item in entries if counts[term.anchor] > 1]:
            raise self.error(f"{duplicates[0]} has two entries")
        for record in (IndexPage(), *(term for term, _item in entries)):
            get_domain(self.env).add_record(record)

        index, sections = book_nodes.glossary_index(), []
        for heading, group in groupby(entries, lambda entry: get_heading(entry[0].name)):
            items = nodes.definition_list("", *(item for _term, item in group), classes=["terms"])
            sections.append(section := nodes.section("", nodes.title("", heading), items))
            self.state.document.set_id(section)
            section["ids"].append(anchor := f"terms-{normalize_name(heading)}")
            index += nodes.reference("", heading, refid=anchor)
        return [index, *sections]

    def _create_entry(self, item: nodes.Node) -> tuple[Term, nodes.Node]:
        head, *definitions = item.children
        fields = [field.strip() for field in head.astext().split("|")]
        if len(fields) != 4 or len(definitions) != 1 or not all(fields[i] for i in (0, 1, 3)):
            raise self.error(
                f"'{head.astext()}' must read `name | English | variants | label`, "
                "with one definition; only the variants may be empty"
            )
        name, english, variants, label = fields
        text = get_plain_text(definitions[0])
        term = Term(name, split_names(english), split_names(variants), label, text)
        english_name = book_nodes.english_name("", term.english[0])
        title = nodes.term("", f"{name} ", english_name, ids=[term.anchor])
        body = nodes.definition("", *definitions[0].children)
        if aliases := term.variants + term.english[1:]:
            body += book_nodes.term_aliases("", _("Also called: ") + ", ".join(aliases))
        body += (locations := book_nodes.location_list("", _("Taught in: "), term=name))
        locations.source, locations.line = head.source, head.line
        return term, book_nodes.term_entry("", title, body, anchor=term.anchor)


def _resolve_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    glossary = get_glossary(app.env)
    for node in [node for node in doctree.findall(book_nodes.location_list) if "term" in node]:
        entry = glossary.terms[node["term"]]
        if not (locations := glossary.get_locations(entry)):
            message = f"{entry.name}: undefined label '{entry.label}'"
            logger.warning(message, type="ref", subtype="term", location=node)
        node += create_links(app, docname, locations)


def register(app: Sphinx) -> None:
    app.add_directive("terms", Terms)
    app.connect("doctree-resolved", _resolve_links)
