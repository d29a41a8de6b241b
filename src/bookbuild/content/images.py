"""Finds the file of each image, and rejects images that a reader would miss."""

import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

logger = logging.getLogger(__name__)

_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_LOCAL_IMAGE_TAG = re.compile(r"""<img\b[^>]*\ssrc=["']?+(?!data:|https?:)""", re.IGNORECASE)


class ResolveImages(SphinxTransform):
    default_priority = 5  # before Sphinx resets the line of an image without alt text

    def apply(self, **kwargs: object) -> None:
        for image in self.document.findall(nodes.image):
            if not image.get("alt", "").strip():
                _warn("the image has no alt text; write ![description](file) or :alt:", image)
            if not re.match(r"data:|.*://", image["uri"]):
                image["uri"] = self._resolve_uri(image["uri"])
        for raw in self.document.findall(nodes.raw):
            if _LOCAL_IMAGE_TAG.search(_COMMENT.sub("", raw.astext())):
                message = "an <img> inside other HTML is not published; use {figure} or {image}"
                _warn(message, raw)

    def _resolve_uri(self, uri: str) -> str:
        """Return `uri` as the file system spells it, or decoded if no file matches."""
        is_absolute = uri.startswith("/")
        directory = self.env.srcdir / ("" if is_absolute else Path(self.env.docname).parent)
        names: list[str] = []
        for name in unquote(uri).removeprefix("/").split("/"):
            siblings = sorted(path.name for path in Path(directory, *names).glob("*"))
            matches = (s for s in siblings if _normalize_name(s) == _normalize_name(name))
            names.append(name if name in siblings else next(matches, name))
        return "/" * is_absolute + "/".join(names)


def _normalize_name(name: str) -> str:
    """macOS decomposes Hangul in file names, and docutils removes a directive's spaces."""
    return unicodedata.normalize("NFC", name).replace(" ", "")


def _warn(message: str, node: nodes.Element) -> None:
    location = logging.get_node_location(node)  # now, because Sphinx defers its warnings
    logger.warning(message, type="bookbuild", subtype="image", location=location)


def register(app: Sphinx) -> None:
    app.add_transform(ResolveImages)
