"""Links a page's term definitions, and each term's first use in a lesson, to the glossary."""

import re
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

from bookbuild.content import nodes as book_nodes
from bookbuild.content.domain import IndexPage, get_domain
from bookbuild.content.locations import format_section_number, get_location, resolve_label
from bookbuild.content.plain_text import get_plain_text
from bookbuild.content.terms import Term, TermDefinition, get_glossary, normalize_name

_ENGLISH = re.compile(r"\(([A-Za-z][^)]*)")
# A name is a whole word unless it is followed by Korean particles or a form of the copula.
_WORD_END = (
    r"(?=들?(?:은|는|이|가|을|를|의|에|에서|와|과|으?로|도|만|보다|처럼|까지|부터|마다|끼리"
    r"|이?다|이?고|이?며|이?면|이?라|이?라고|이?란|이?나|인|일){0,2}(?![\w-]))"
)
# A first use is linked only where it is always visible: not in a fold, a title or a formula.
_PROSE_NODES = (
    *(nodes.document, nodes.section, nodes.paragraph, nodes.strong, nodes.emphasis, nodes.inline),
    *(nodes.bullet_list, nodes.enumerated_list, nodes.list_item, nodes.block_quote),
    *(book_nodes.pitfall, book_nodes.theorem, book_nodes.definition_box, book_nodes.proof),
)


def _find_definitions(doctree: nodes.document) -> Iterator[tuple[nodes.strong, str, str]]:
    """Yield each bold name that is followed by English in parentheses, with both as text."""
    for strong in list(doctree.findall(nodes.strong)):
        following = strong.next_node(descend=False, siblings=True)
        if isinstance(following, nodes.Text) and (english := _ENGLISH.match(following)):
            yield strong, get_plain_text(strong), english[1]


def _record_definitions(app: Sphinx, doctree: nodes.document) -> None:
    for strong, name, english in _find_definitions(doctree):
        location = get_location(strong, app.env.docname)
        get_domain(app.env).add_record(TermDefinition(name, english, location))


def _compile_name_pattern(env: BuildEnvironment) -> re.Pattern[str]:
    names = sorted(get_glossary(env).terms, key=len, reverse=True)
    alternatives = "|".join(" ?".join(map(re.escape, name.split())) for name in names)
    return re.compile(rf"(?<![\w-])(?:{alternatives}){_WORD_END}")


def _get_taught_terms(env: BuildEnvironment, docname: str) -> dict[str, Term]:
    """Return the terms of pages up to `docname`. Before its lesson, a name can be a homonym."""
    order = list(get_domain(env).get_view(BuildEnvironment.collect_relations))
    pages = set(order[: order.index(docname) + 1])
    return {
        normalize_name(term.name): term
        for term in get_glossary(env).terms.values()
        if (location := resolve_label(env, term.label)) and location.docname in pages
    }


def _iter_prose(node: nodes.Node) -> Iterator[nodes.Text | book_nodes.term_reference]:
    if isinstance(node, nodes.Text | book_nodes.term_reference):
        yield node
    elif isinstance(node, _PROSE_NODES):
        for child in list(node.children):
            yield from _iter_prose(child)


def _create_reference(app: Sphinx, docname: str, term: Term) -> book_nodes.term_reference:
    link = make_refnode(app.builder, docname, get_glossary(app.env).docname, term.anchor, [])
    reference = book_nodes.term_reference("", "", **link.attributes, term=term.name)
    reference["classes"].append("term")
    return reference


def _link_first_uses(
    app: Sphinx, doctree: nodes.document, docname: str, terms: dict[str, Term]
) -> None:
    pattern, linked_names = get_domain(app.env).get_view(_compile_name_pattern), set()
    for node in _iter_prose(doctree):
        if isinstance(node, book_nodes.term_reference):
            linked_names.add(node["term"])
            continue
        parts: list[nodes.Node] = []
        start = 0
        for match in pattern.finditer(node):
            if (term := terms.get(normalize_name(match[0]))) and term.name not in linked_names:
                linked_names.add(term.name)
                reference = _create_reference(app, docname, term)
                reference += nodes.Text(match[0])
                parts += [nodes.Text(node[start : match.start()]), reference]
                start = match.end()
        if parts:
            # `Element.replace` compares by value, and would take the first of two equal texts.
            index = next(i for i, child in enumerate(node.parent.children) if child is node)
            node.parent[index : index + 1] = [*filter(None, [*parts, nodes.Text(node[start:])])]


def _link_terms(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    glossary, defined_terms = get_glossary(app.env), {}
    for strong, name, english in _find_definitions(doctree):
        if (term := glossary.find_term(name, english)) and isinstance(
            strong.parent, nodes.paragraph
        ):
            strong.parent.replace(strong, reference := _create_reference(app, docname, term))
            reference += strong
            defined_terms[normalize_name(name)] = term
    is_index_page = get_domain(app.env).get_records(IndexPage, docname)
    if glossary.terms and format_section_number(app.env, docname) and not is_index_page:
        _link_first_uses(app, doctree, docname, _get_taught_terms(app.env, docname) | defined_terms)


def register(app: Sphinx) -> None:
    app.connect("doctree-read", _record_definitions)
    app.connect("doctree-resolved", _link_terms)
