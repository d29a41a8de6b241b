"""An edition: the chapters that `BookConfig.chapters` selects, under their usual numbers.

Every page is read and checked. An omitted page is not written, and its records are not listed.
"""

from itertools import groupby

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookbuild.content.api_usage import ApiObject, get_usage_locations
from bookbuild.content.domain import Record, get_domain
from bookbuild.content.locations import resolve_label
from bookbuild.content.messages import _
from bookbuild.content.nodes import get_descendant, glossary_index, location_list
from bookbuild.content.terms import get_glossary
from bookbuild.core.diagnostics import ConfigurationError
from bookbuild.pipeline.context import get_context

# The builder starts the URI of an omitted page with this. It never reaches an output.
OMITTED_SCHEME = "omitted:"


def format_chapters(chapters: frozenset[int]) -> str:
    """Return `chapters` as ranges, such as "2, 4–7"."""
    runs = groupby(enumerate(sorted(chapters)), lambda item: item[1] - item[0])
    ranges = [[number for _index, number in run] for _key, run in runs]
    return ", ".join(f"{r[0]}–{r[-1]}" if len(r) > 1 else str(r[0]) for r in ranges)


def _select_content(app: Sphinx, env: BuildEnvironment) -> list[str]:
    config, domain = get_context(app).config, get_domain(env)
    if config.is_exam:  # a paper needs only the site's static files
        domain.omit_content(env.found_docs - {env.config.root_doc}, [])
    if config.is_exam or not (chapters := config.chapter_numbers):
        return []
    numbers = {name: table[""][0] for name, table in env.toc_secnumbers.items() if table.get("")}
    if unknown := chapters - (known := frozenset(numbers.values())):
        raise ConfigurationError(
            f"BOOK_CHAPTERS or bookbuild.chapters names chapter {format_chapters(unknown)}; "
            f"the book's numbered chapters are {format_chapters(known) or 'none'}"
        )
    domain.omit_content({name for name, number in numbers.items() if number not in chapters}, [])
    glossary, locations = get_glossary(env), get_usage_locations(env)
    records: list[Record] = [
        term
        for term in glossary.terms.values()
        if resolve_label(env, term.label) and not glossary.get_locations(term)
    ]
    records += [
        item for _name, item in domain.iter_records(ApiObject) if not locations[item.anchor]
    ]
    domain.omit_content(domain.omitted_docnames, records)
    return list(_get_index_pages(env))


def _get_index_pages(env: BuildEnvironment) -> set[str]:
    """Return the pages that lose entries. Writing one also prunes its outline, in memory."""
    domain = get_domain(env)
    return {
        docname
        for docname in domain.get_reading_order()
        if any(map(domain.is_omitted, domain.get_records(Record, docname)))
    }


def _remove_omitted_entries(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Remove the glossary's and the reference's entries that no page of the edition teaches."""
    if docname not in get_domain(app.env).get_view(_get_index_pages):
        return
    terms, functions = get_glossary(app.env).terms, get_usage_locations(app.env)
    removed_ids: set[str] = set()
    for node in list(doctree.findall(location_list)):
        if "term" in node and node["term"] not in terms:
            entry, group = node.parent.parent, node.parent.parent.parent.parent
        elif "api_object" in node and node["api_object"] not in functions:
            entry, group = node.parent, node.parent.parent
        else:
            continue
        entry.parent.remove(entry)
        removed_ids.update(entry["ids"])
        if not group.next_node(location_list):
            group.parent.remove(group)
            removed_ids.update(group["ids"])
    for index in doctree.findall(glossary_index):
        index[:] = [
            link for link in index.findall(nodes.reference) if link["refid"] not in removed_ids
        ]
    for item in list(app.env.tocs[docname].findall(nodes.list_item)):
        if get_descendant(item, nodes.reference)["anchorname"].removeprefix("#") in removed_ids:
            item.parent.remove(item)


def _adapt_references(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Send a reference to an omitted page to the full book, or else leave only its text."""
    domain, config = get_domain(app.env), get_context(app).config
    if not domain.omitted_docnames:
        return
    for toctree in doctree.findall(addnodes.toctree):
        toctree["entries"] = [e for e in toctree["entries"] if e[1] not in domain.omitted_docnames]
    for link in list(doctree.findall(nodes.reference)):
        if not link.get("refuri", "").startswith(OMITTED_SCHEME):
            continue
        paragraph = link.parent
        if "start" in paragraph["classes"] and not config.is_exam:
            link["refuri"] = app.builder.get_relative_uri(docname, domain.get_reading_order()[1])
        elif _is_reading_path(paragraph):
            paragraph.parent.parent.remove(paragraph.parent)
        elif config.full_book_url and not config.is_exam:
            link["refuri"] = config.full_book_url + link["refuri"].removeprefix(OMITTED_SCHEME)
            link["internal"] = False
        else:
            link.replace_self(nodes.inline("", "", *link.children, classes=["omitted"]))


def _is_reading_path(paragraph: nodes.Element) -> bool:
    """Return whether `paragraph` is the link that heads an item of a `{.paths}` list."""
    item = paragraph.parent
    is_heading = isinstance(item, nodes.list_item) and item[0] is paragraph and len(paragraph) == 1
    return is_heading and "paths" in item.parent["classes"]


def _add_notice(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Name the course and the chapters under the title of the front page."""
    config, section = get_context(app).config, doctree.next_node(nodes.section)
    if docname != app.config.root_doc or not section:
        return
    notice = nodes.paragraph()
    if config.course:
        notice += [nodes.strong("", config.course), nodes.Text(" ")]
    if config.chapter_numbers:
        text = _("This edition has chapters {chapters}, under their numbers in the full book.")
        notice += nodes.Text(text.format(chapters=format_chapters(config.chapter_numbers)) + " ")
        if config.full_book_url:
            notice += nodes.reference("", _("Read the full book"), refuri=config.full_book_url)
    if notice.children:
        section.insert(1, notice)


def register(app: Sphinx) -> None:
    app.connect("env-get-updated", _select_content, priority=700)  # after numbering
    app.connect("doctree-resolved", _remove_omitted_entries, priority=300)
    app.connect("doctree-resolved", _add_notice, priority=700)
    app.connect("doctree-resolved", _adapt_references, priority=700)
