"""Each page of the real book on a phone and a laptop, and a few pages in the dark."""

import gzip
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest

from support.book_project import REPOSITORY
from support.browser import find_serious_violations

DIRECTORIES = sorted({p.parent.relative_to(REPOSITORY) for p in REPOSITORY.glob("book/**/*.md")})
DARK_PAGES = ["index", "09-gradient-descent/finding-the-line", "appendix/progress"]
FIRST_LOAD_LIMIT = 200_000
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}

UNFOLD = """async () => {
  document.querySelectorAll("article details").forEach((fold) => (fold.open = true));
  for (const image of document.images) image.loading = "eager";
  await Promise.all([...document.images].map((image) => image.decode()));
}"""
# A chapter's font is requested only when the shared font has arrived and lacks a glyph.
WAIT_FOR_LAYOUT = """async () => {
  await new Promise(requestAnimationFrame);
  do {
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
  } while (document.fonts.status === "loading");
}"""
# The theme clips the page, so its own scroll width would hide what sticks out.
FIND_OVERFLOW = """() => {
  const clipped = (node) => node.localName !== "article" &&
    (getComputedStyle(node).overflowX !== "visible" || clipped(node.parentElement));
  return [...document.querySelectorAll("article *:not(math *, pre *, svg *)")]
    .filter((node) => node.getBoundingClientRect().right > innerWidth + 1)
    .filter((node) => !clipped(node.parentElement))
    .map((node) => `${node.localName}: ${node.textContent.slice(0, 40)}`);
}"""
FIND_SCROLLING_CODE = """() => [...document.querySelectorAll("pre:not(.cell_output *)")]
  .filter((code) => code.scrollWidth > code.clientWidth).map((code) => code.textContent)"""
FIND_DUPLICATE_IDS = """() => [...document.querySelectorAll("[id]")]
  .filter((node) => document.getElementById(node.id) !== node).map((node) => node.id)"""


@cache
def get_gzipped_file_size(path):
    """Return what a compressing host would send. Fonts are already compressed."""
    content = path.read_bytes()
    return min(len(content), len(gzip.compress(content, compresslevel=6)))


def assert_fits(page):
    page.evaluate(WAIT_FOR_LAYOUT)
    assert page.evaluate(FIND_OVERFLOW) == []
    assert page.evaluate(FIND_SCROLLING_CODE) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def assert_fits_and_is_accessible(page):
    page.evaluate(UNFOLD)
    assert_fits(page)
    assert find_serious_violations(page) == []


@pytest.mark.parametrize("directory", DIRECTORIES, ids=str)
def test_pages_are_light_fit_and_are_accessible(
    open_page, book_html, book_url, directory, subtests
):
    """One browser page serves a whole directory. `open_page` disables its HTTP cache."""
    page, urls = open_page(book_url + "search.html", has_touch=True), []
    page.on("request", lambda request: urls.append(request.url))
    paths = sorted((book_html / directory).glob("*.html"))
    assert len(paths) == len(list((REPOSITORY / directory).glob("*.md")))
    for path in paths:
        with subtests.test(path.name):
            page.set_viewport_size(PHONE)
            page.evaluate(WAIT_FOR_LAYOUT)
            urls.clear()
            page.goto(book_url + path.relative_to(book_html).as_posix())
            page.evaluate(WAIT_FOR_LAYOUT)  # by now, fonts and nearby figures are requested
            assert page.evaluate(FIND_DUPLICATE_IDS) == []
            names = {unquote(urlsplit(url.removeprefix(book_url)).path) for url in urls}
            sizes = {name: get_gzipped_file_size(book_html / name) for name in names}
            print(f"{sum(sizes.values()):,} bytes: {directory}/{path.name}")
            with subtests.test(f"{path.name} weight"):
                assert sum(sizes.values()) <= FIRST_LOAD_LIMIT, sizes
            assert_fits_and_is_accessible(page)
            page.set_viewport_size(LAPTOP)
            assert_fits(page)


@pytest.mark.parametrize("name", DARK_PAGES)
def test_page_is_accessible_on_a_laptop_in_the_dark(open_page, book_url, name):
    assert_fits_and_is_accessible(
        open_page(f"{book_url}book/{name}.html", 1280, color_scheme="dark")
    )


def test_checks_notice_a_faulty_page(open_page, sample_url):
    page = open_page(sample_url)
    fault = '<p id="수식" style="width: 400px; color: #ddd">흐리고 넓은 글</p>'
    fault += f'<pre style="overflow: auto" tabindex="0">{"x" * 80}</pre>'
    page.locator("h1").evaluate("(h1, html) => h1.insertAdjacentHTML('afterend', html)", fault)
    assert page.evaluate(FIND_OVERFLOW) == ["p: 흐리고 넓은 글"]
    assert page.evaluate(FIND_SCROLLING_CODE) == ["x" * 80]
    assert page.evaluate(FIND_DUPLICATE_IDS) == ["수식"]
    assert [name for name, _ in find_serious_violations(page)] == ["color-contrast"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_verdicts_and_the_open_menu_are_accessible(open_page, sample_url, scheme):
    page = open_page(sample_url, color_scheme=scheme)
    for box, typed in zip(page.locator(".answer input").all(), ["0.6", "0.4", "7"], strict=False):
        box.fill(typed)
        box.press("Enter")
    page.get_by_label("틀린 보기").check()
    assert_fits_and_is_accessible(page)
    page.click(".nav-overlay-icon")
    page.locator(".menu a").first.hover()  # waits for the drawer to stop
    assert find_serious_violations(page) == []
