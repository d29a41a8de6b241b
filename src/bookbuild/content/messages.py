"""The strings that readers see, translated by the catalogs in locale/<language>/*.po."""

import tempfile
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.locale import get_translation

_CATALOG_NAME = "bookbuild"
_LOCALE_PATH = Path(__file__).parents[1] / "locale"
_translate = get_translation(_CATALOG_NAME)


def _(message: str) -> str:
    return str(_translate(message))


def read_catalog(language: str) -> Catalog:
    """Merge the files of `language`. The catalog is empty if there are none."""
    catalog = Catalog()
    for path in sorted((_LOCALE_PATH / language).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                if message.id:
                    catalog.add(message.id, message.string, context=message.context)
    return catalog


def _load_catalog(app: Sphinx, config: Config) -> None:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, config.language, "LC_MESSAGES", f"{_CATALOG_NAME}.mo")
        path.parent.mkdir(parents=True)
        with path.open("wb") as file:
            write_mo(file, read_catalog(config.language))
        app.add_message_catalog(_CATALOG_NAME, directory)
    config.numfig_format = {
        "section": _("Section %s"),
        "figure": _("Figure %s"),
        "table": _("Table %s"),
        "code-block": _("Listing %s"),
        "exercise": _("Exercise %s"),
        "theorem": _("Theorem %s"),
        "definition": _("Definition %s"),
    } | config.numfig_format


def register(app: Sphinx) -> None:
    app.connect("config-inited", _load_catalog, priority=200)
