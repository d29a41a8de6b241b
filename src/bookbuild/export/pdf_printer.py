"""Prints HTML to PDF with Chromium: fits wide content and fills in page numbers."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from jinja2 import Environment, FileSystemLoader
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import Page
from pypdf import PdfReader
from sphinx.application import Sphinx

from bookbuild.content.messages import _
from bookbuild.core.diagnostics import BookError
from bookbuild.export.chromium import launch_chromium, serve_directory
from bookbuild.pipeline.context import get_context

_DIRECTORY = Path(__file__).parent
_TEXT_WIDTH = 582  # in pixels: A4 less the margins in print_base.html
_MIN_SCALE = 0.6
_MAX_PASS_COUNT = 5
_MESSAGES = {
    "image": "the image cannot be loaded for the PDF; use a PNG, JPEG or SVG file of the book",
    "width": f"too wide for the PDF, even at {_MIN_SCALE:.0%} of its size; "
    "break a formula with aligned, or split or transpose a table",
}
# Returns the [location, key of _MESSAGES] of each error.
_PREPARE_DOCUMENT = """async (minScale) => {
  const errors = [];
  const addError = (element, key) =>
    errors.push([element.closest("[data-location]")?.dataset.location ?? "", key]);
  await Promise.all([...document.images].map((image) => {
    image.loading = "eager";
    return image.decode().catch(() => addError(image, "image"));
  }));
  // Chromium loads no font for the text of @page rules, so an element has to use that text first.
  const probe = document.body.appendChild(document.createElement("p"));
  probe.style.font = '1em "Book Sans", "Book Fallback"';
  const rules = [...document.querySelectorAll("style")].flatMap(({ sheet }) => [...sheet.cssRules]);
  probe.append(...new Set(rules.map((rule) => rule.cssText).join("")));
  probe.getBoundingClientRect();
  await document.fonts.ready;
  probe.remove();

  // Any other link to this origin would lead to the printing server.
  for (const link of document.querySelectorAll("a[href]")) {
    const hasTarget = document.getElementById(link.getAttribute("href").slice(1));
    if (link.origin === location.origin && !hasTarget) link.removeAttribute("href");
  }

  const getScale = (element) => {
    let parent = element.parentElement;
    while (!parent.clientWidth && parent.parentElement) parent = parent.parentElement;
    const { paddingLeft, paddingRight } = getComputedStyle(parent);
    const available = parent.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    return (available + 1) / element.getBoundingClientRect().width;
  };
  const elements = [...document.querySelectorAll("math, table, .text_html > *")];
  for (const [element, scale] of elements.map((element) => [element, getScale(element)])) {
    if (scale < minScale) addError(element, "width");
    if (scale < 1) element.style.zoom = scale * 0.98;
  }
  const { clientWidth, scrollWidth } = document.documentElement;
  for (const element of scrollWidth > clientWidth + 2 ? document.querySelectorAll("body *") : []) {
    if (element.getBoundingClientRect().right > clientWidth + 2) addError(element, "width");
  }
  return errors;
}"""
# Returns whether a number changed. An index entry omits a repeated page and a hidden target.
_FILL_PAGE_NUMBERS = """(pageNumbers) => {
  let hasChanged = false;
  for (const span of document.querySelectorAll("a .page-number")) {
    const link = span.closest("a");
    const text = String(pageNumbers[link.getAttribute("href")?.slice(1)] ?? "");
    hasChanged ||= span.textContent !== text;
    span.textContent = text;
    link.classList.toggle("redundant", !text || link.previousElementSibling?.textContent === text);
  }
  return hasChanged;
}"""


class PrintError(BookError):
    """`errors` holds the "path:line" and the message of each element that cannot be printed."""

    def __init__(self, errors: list[tuple[str, str]]) -> None:
        super().__init__("\n".join(f"{location}: {message}" for location, message in errors))
        self.errors = errors


class Printer:
    def __init__(self, page: Page, site_url: str) -> None:
        self._page, url = page, f"{site_url}print.html"
        with page.route(url, lambda route: route.fulfill(body="", content_type="text/html")):
            page.goto(url)

    def print_html(self, html: str) -> bytes:
        """Print `html`, whose relative URLs start at the site's root. It is written to no file."""
        self._page.set_content(html)  # keeps the URL, and the style sheets and fonts in memory
        if errors := self._page.evaluate(_PREPARE_DOCUMENT, _MIN_SCALE):
            raise PrintError(sorted({(location, _MESSAGES[key]) for location, key in errors}))
        # CSS in Chromium cannot read a link's page, and a number can itself move a line.
        for _pass in range(_MAX_PASS_COUNT):
            pdf = self._page.pdf(prefer_css_page_size=True, print_background=True)
            page_numbers = get_page_numbers(PdfReader(io.BytesIO(pdf)))
            if not self._page.evaluate(_FILL_PAGE_NUMBERS, page_numbers):
                return pdf
        raise BookError(f"the PDF's page numbers still change after {_MAX_PASS_COUNT} passes")


def get_page_numbers(pdf: PdfReader) -> dict[str, int]:
    """Return the page, from 1, of each id that a link refers to."""
    return {
        unquote(name.removeprefix("/")): (pdf.get_destination_page_number(destination) or 0) + 1
        for name, destination in pdf.named_destinations.items()
    }


@contextmanager
def open_printer(site_directory: Path) -> Iterator[Printer]:
    try:
        with launch_chromium() as browser, serve_directory(site_directory) as url:
            page = browser.new_page(viewport={"width": _TEXT_WIDTH, "height": 1000})
            page.set_default_timeout(0)
            page.emulate_media(media="print")
            yield Printer(page, url)
    except PlaywrightError as error:
        raise BookError(f"Chromium could not print the PDF: {error.message}") from error


def render_template(app: Sphinx, source: str, **values: object) -> str:
    """Render the Jinja template `source`, which extends print_base.html."""
    # The book's own style sheets come after those of Sphinx's other extensions.
    sheets = [name for name, options in app.registry.css_files if options["priority"] >= 700]
    environment = Environment(autoescape=True, loader=FileSystemLoader(_DIRECTORY))
    environment.filters["css_string"] = lambda text: "".join(f"\\{ord(c):06x}" for c in text)
    return environment.from_string(source).render(
        _=_,
        config=app.config,
        book=get_context(app).config,
        sheets=[f"_static/{name}" for name in ("pygments.css", "styles/furo.css", *sheets)],
        **values,
    )
