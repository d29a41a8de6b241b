"""Rejects a definition that the glossary lacks, and an entry whose page does not use its term."""

from functools import lru_cache

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from bookbuild.content.domain import get_domain
from bookbuild.content.locations import resolve_label
from bookbuild.content.terms import Glossary, Term, TermDefinition
from bookbuild.pipeline.context import get_context
from bookbuild.pipeline.exam_pages import is_private_page

logger = logging.getLogger(__name__)


def _check_glossary(app: Sphinx, env: BuildEnvironment) -> list[str]:
    if not (glossary := Glossary(env)).terms:
        return []
    pages = get_context(app).book.pages
    for docname, item in get_domain(env).iter_records(TermDefinition):
        if not glossary.find_term(item.name, item.english) and not is_private_page(docname):
            entry = f"`{item.name} | {item.english} | | label`"
            message = f"{item.name} is not in the glossary; add {entry} to {glossary.docname}.md"
            _warn(app, message, docname, f"**{item.name}**(")
    texts = {docname: _fold_text(page.text) for docname, page in pages.items()}
    for term in glossary.terms.values():
        location = resolve_label(env, term.label)  # an undefined label is reported with its link
        if location and not _is_used(term, texts[location.docname]):
            message = f"{term.name}: its page, {location.docname}.md, does not use the term"
            _warn(app, message, glossary.docname, f"\n{term.name} |")
    return []


@lru_cache(2048)  # `make serve` checks the same pages after every save
def _fold_text(text: str) -> str:
    return text.replace(" ", "").casefold()


def _is_used(term: Term, folded_text: str) -> bool:
    return any(_fold_text(name) in folded_text for name in (term.name, *term.variants))


def _warn(app: Sphinx, message: str, docname: str, source_text: str) -> None:
    """Report at the line of `source_text`. A record has no line, or any edit would change it."""
    page = get_context(app).book.pages[docname]
    line = page.text.count("\n", 0, page.text.find(source_text) + 1) + 1
    logger.warning(message, type="bookbuild", subtype="glossary", location=f"{page.path}:{line}")


def register(app: Sphinx) -> None:
    app.connect("env-get-updated", _check_glossary, priority=600)  # before an edition omits terms
