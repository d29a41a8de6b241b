"""The base class of the site's visitors."""

from typing import Any

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator


class ElementWriter(HTML5Translator):
    """A `visit_*` method opens elements with `open_element`; leaving the node closes them."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._closing_markup: dict[int, str] = {}

    def open_element(
        self, node: nodes.Element, tag: str, css_class: str = "", **attributes: str
    ) -> None:
        """Open `tag`. The first element of `node` gets its ids. `aria_live` is `aria-live`."""
        owner = nodes.Element() if id(node) in self._closing_markup else node
        self.body.append(self._format_start_tag(owner, tag, css_class, attributes))
        self.append_on_departure(node, f"</{tag}>")

    def append_on_departure(self, node: nodes.Element, markup: str) -> None:
        """Write `markup` after the children of `node`, inside the elements opened so far."""
        self._closing_markup[id(node)] = markup + self._closing_markup.get(id(node), "")

    def format_element(
        self, tag: str, css_class: str = "", text: str = "", **attributes: str
    ) -> str:
        """Return a complete element whose content is the plain `text`."""
        start = self._format_start_tag(nodes.Element(), tag, css_class, attributes)
        return start if tag == "input" else f"{start}{self.encode(text)}</{tag}>"

    def open_details(self, node: nodes.Element, css_class: str, summary: str) -> None:
        self.open_element(node, "details", css_class)
        self.body.append(self.format_element("summary", "", summary))

    def dispatch_departure(self, node: nodes.Node) -> None:
        if id(node) in self._closing_markup:
            self.body.append(self._closing_markup.pop(id(node)))
        else:
            super().dispatch_departure(node)

    def _format_start_tag(
        self, node: nodes.Element, tag: str, css_class: str, attributes: dict[str, str]
    ) -> str:
        named: dict[str, Any] = {key.replace("_", "-"): value for key, value in attributes.items()}
        if "id" in named:
            named["ids"] = [named.pop("id")]
        return str(self.starttag(node, tag, "", CLASS=css_class, **named))
