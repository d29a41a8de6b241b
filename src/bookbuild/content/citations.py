"""{cite} and {bibliography}, from sphinxcontrib-bibtex, in a book that has a .bib file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
lazy from pybtex.database import parse_file
lazy from pybtex.exceptions import PybtexError

from bookbuild.content.domain import Record, get_domain
from bookbuild.content.messages import _
from bookbuild.core.diagnostics import ConfigurationError
from bookbuild.core.hashing import hash_values
from bookbuild.pipeline.context import get_context
from bookbuild.pipeline.process import exit_on_error

_EXTENSION = "sphinxcontrib.bibtex"


@dataclass(frozen=True)
class CitationRecord(Record):
    """Citations are numbered in reading order, so one page's can change every other's."""

    affects_all_pages = True

    keys: list[str]
    bibliography_hash: str  # of the page, if it has a {bibliography}


class ResetBibliographies(SphinxPostTransform):
    """The extension fills its stored nodes in place, again each time that a page is resolved."""

    default_priority = 4

    def run(self, **kwargs: object) -> None:
        for bibliography in _get_cite_data(self.env)["bibliographies"].values():
            for key, node in bibliography.citation_nodes.items():
                bibliography.citation_nodes[key] = node.copy()


def create_references(env: BuildEnvironment, docname: str) -> list[nodes.Node]:
    """Return a title and the entries that `docname` cites from another page's bibliography."""
    keys = {key for r in get_domain(env).get_records(CitationRecord, docname) for key in r.keys}
    entries = []
    for citation in _get_cite_data(env)["citations"] if keys else ():
        if citation.key in keys and citation.bibliography_key.docname != docname:
            entry = citation.formatted_entry
            text = env.get_domain("cite").backend.paragraph(entry)  # type: ignore[attr-defined]
            entries.append(nodes.citation("", nodes.label("", entry.label), text))
    return [nodes.rubric("", _("References")), *entries] if entries else []


def _get_cite_data(env: BuildEnvironment) -> dict[str, Any]:
    return env.domaindata["cite"]


def _record_citations(app: Sphinx, doctree: nodes.document) -> None:
    data, docname = _get_cite_data(app.env), app.env.docname
    references = (ref for ref in data["citation_refs"] if ref.docname == docname)
    keys = [target.key for reference in references for target in reference.targets]
    has_bibliography = any(key.docname == docname for key in data["bibliographies"])
    if keys or has_bibliography:
        text = get_context(app).book.pages[docname].text if has_bibliography else ""
        get_domain(app.env).add_record(CitationRecord(keys, hash_values(text)))


def _list_bib_files(app: Sphinx) -> list[str]:
    return sorted(path.name for path in app.srcdir.glob("*.bib"))


@exit_on_error()
def _apply_settings(app: Sphinx, settings: Config) -> None:
    settings.bibtex_bibfiles = settings.bibtex_bibfiles or _list_bib_files(app)
    if "bibtex_default_style" not in settings.overrides:
        settings.bibtex_default_style = "unsrt"  # numbers; the default abbreviates Latin names
    for name in settings.bibtex_bibfiles:
        try:
            parse_file(Path(app.srcdir, name), "bibtex", encoding=settings.bibtex_encoding)
        except PybtexError as error:
            raise ConfigurationError(f"{name}:{getattr(error, 'lineno', 1)}: {error}") from None


def register(app: Sphinx) -> None:
    if _list_bib_files(app) or _EXTENSION in app.config.extensions:
        app.setup_extension(_EXTENSION)
        app.add_post_transform(ResetBibliographies)
        app.connect("config-inited", _apply_settings, priority=50)
        app.connect("doctree-read", _record_citations)
