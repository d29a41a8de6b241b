"""Joins the site's pages into one book, with contents, answers, an index and bookmarks."""

import io
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path

from docutils import nodes
from pypdf import PdfReader, PdfWriter
from pypdf.generic import IndirectObject
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookbuild.content.domain import get_domain
from bookbuild.content.locations import format_section_number
from bookbuild.content.messages import _
from bookbuild.content.navigation import NavigationItem, get_parts
from bookbuild.content.progress import progress_report
from bookbuild.export.pdf_printer import get_page_numbers, open_printer, render_template
from bookbuild.export.print_answers import BackEntry, collect_entries
from bookbuild.export.print_index import Index
from bookbuild.export.print_translator import PageRenderer, format_page_number, get_print_anchor

_TEMPLATE = Path(__file__).with_name("print.html")


@dataclass(frozen=True)
class ContentsEntry:
    """A line of the contents, and a bookmark."""

    level: int  # 0 part, 1 chapter, 2 page, 3 section
    number: str
    title: str
    anchor: str


@dataclass(frozen=True)
class Article:
    anchor: str
    path: str
    chapter_title: str
    title: str
    html: str
    back_entries: list[BackEntry]


def print_book(app: Sphinx, target: Path) -> None:
    index = Index(app.env)
    articles = dict(_iter_articles(app, index))
    index_groups = index.group_entries()
    kinds = {entry.kind for article in articles.values() for entry in article.back_entries}
    titles = {"hint": _("Hints"), "key": _("Answers and solutions"), "index": _("Index")}
    back_titles = {k: v for k, v in titles.items() if k in kinds or (k == "index" and index_groups)}
    entries = list(_iter_entries(app.env, articles))
    entries += [ContentsEntry(1, "", title, kind) for kind, title in back_titles.items()]
    html = render_template(
        app,
        _TEMPLATE.read_text(encoding="utf-8"),
        articles=articles.values(),
        entries=entries,
        back_titles=back_titles,
        index_groups=index_groups,
        format_page_number=format_page_number,
    )
    with open_printer(Path(app.outdir)) as printer:
        pdf = PdfReader(io.BytesIO(printer.print_html(html)))
    _add_bookmarks(pdf, entries).write(target)


def _iter_articles(app: Sphinx, index: Index) -> Iterator[tuple[str, Article]]:
    env, relations = app.env, app.env.collect_relations()
    titles = {
        name: f"{format_section_number(env, name)} {env.titles[name].astext()}".strip()
        for name in relations
    }
    for docname in get_domain(env).get_reading_order():
        renderer = PageRenderer(app, docname)
        if renderer.doctree.next_node(progress_report):  # it shows a browser's storage
            continue
        index.add_page(renderer.doctree, docname)
        back_entries = collect_entries(env, renderer)
        parent = relations[docname][0]
        chapter_title = titles[parent if parent and parent != env.config.root_doc else docname]
        html, anchor = renderer.render(renderer.doctree.children), get_print_anchor(docname)
        article = Article(
            anchor, f"{docname}.md", chapter_title, titles[docname], html, back_entries
        )
        yield docname, article


def _iter_entries(env: BuildEnvironment, docnames: Container[str]) -> Iterator[ContentsEntry]:
    def visit_item(page: NavigationItem, level: int) -> Iterator[ContentsEntry]:
        if page.docname not in docnames:
            return
        yield ContentsEntry(level, page.number, page.title, get_print_anchor(page.docname))
        for child in page.children:
            yield from visit_item(child, level + 1)
        numbers = env.toc_secnumbers.get(page.docname, {})
        for link in env.tocs[page.docname].findall(nodes.reference):
            if (name := link["anchorname"]) and (number := numbers.get(name)):
                anchor = get_print_anchor(page.docname, name[1:])
                yield ContentsEntry(level + 1, ".".join(map(str, number)), link.astext(), anchor)

    for caption, chapters in get_parts(env):
        entries = [entry for chapter in chapters for entry in visit_item(chapter, 1)]
        if caption and entries:
            yield ContentsEntry(0, "", caption, entries[0].anchor)
        yield from entries


def _add_bookmarks(pdf: PdfReader, entries: list[ContentsEntry]) -> PdfWriter:
    book, page_numbers = PdfWriter(pdf, incremental=True), get_page_numbers(pdf)
    parents: dict[int, IndirectObject] = {}
    for entry in entries:
        parents[entry.level] = book.add_outline_item(
            title=f"{entry.number} {entry.title}".strip(),
            page_number=page_numbers[entry.anchor] - 1,
            parent=parents.get(entry.level - 1),
            is_open=entry.level == 0,
        )
    book.page_mode = "/UseOutlines"
    return book
