"""The site's theme, which inherits from Furo."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from bookbuild.content.locations import format_section_number
from bookbuild.content.messages import _
from bookbuild.content.navigation import get_parts
from bookbuild.content.plain_text import get_plain_text
from bookbuild.pipeline.context import get_context

# The site depends on these, and Jupyter Book's defaults are for another theme.
_SETTINGS: dict[str, object] = {
    "html_theme": "bookbuild",
    "html_math_renderer": "mathml",
    "html_secnumber_suffix": " ",
    "html_permalinks_icon": "#",
    "html_copy_source": False,
    "html_use_index": False,
    "html_domain_indices": False,
    "html_scaled_image_link": False,
    "smartquotes": False,
}
# Sphinx, Furo, MyST-NB and Jupyter Book link these into every page; no page uses them.
_UNUSED_ASSETS = tuple(
    f"_static/{name}."
    for name in (
        *("doctools", "sphinx_highlight", "documentation_options", "translations", "mystnb"),
        *("styles/furo-extensions", "scripts/furo", "scripts/sphinx-book-theme"),
    )
)


def _apply_settings(app: Sphinx, config: Config) -> None:
    for name, value in _SETTINGS.items():
        config[name] = value
    if "repository_url" in config.html_theme_options:  # Jupyter Book's options for its own theme
        config.html_theme_options = {}


def _remove_wrapper_ids(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Furo wraps tables and equations in a container that repeats their ids."""
    for wrapper in doctree.findall(nodes.container):
        if any(
            isinstance(c, nodes.table | nodes.math_block) and c["ids"] == wrapper["ids"]
            for c in wrapper
        ):
            wrapper["ids"] = []


def _add_menu(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object) -> None:
    context |= {"book_parts": get_parts(app.env), "gettext": _}
    del context["toctree"]  # or Furo would resolve and parse the whole menu for every page


def _add_report_url(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object
) -> None:
    config = get_context(app).config
    if config.repository and page in app.env.titles:
        title = f"{format_section_number(app.env, page)} {get_plain_text(app.env.titles[page])}"
        location = config.site_url + app.builder.get_target_uri(page)
        body = f"{location} ({config.repository.revision})\n\n"
        query = urlencode({"title": f"{title.strip()}: ", "body": body})
        context["report_url"] = f"https://github.com/{config.repository.name}/issues/new?{query}"


def _remove_unused_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object
) -> None:
    for kind in ("css_files", "script_files"):
        context[kind] = [f for f in context[kind] if not str(f.filename).startswith(_UNUSED_ASSETS)]


def register(app: Sphinx) -> None:
    app.add_html_theme("bookbuild", str(Path(__file__).parent))
    app.connect("config-inited", _apply_settings)
    app.connect("doctree-resolved", _remove_wrapper_ids)
    app.connect("html-page-context", _add_menu, priority=400)
    app.connect("html-page-context", _add_report_url)
    app.connect("html-page-context", _remove_unused_assets, priority=900)
    for sheet in ("fonts/fonts.css", "book.css"):
        app.add_css_file(sheet, priority=700)
    app.add_js_file("bundles/book.js", loading_method="defer")
