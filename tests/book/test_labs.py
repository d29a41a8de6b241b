"""Every lab of the book, moved in a browser."""

import pytest

from support.book_project import REPOSITORY
from support.labs import assert_labs_match, compute_labs

LAB_PAGES = sorted(
    path.relative_to(REPOSITORY).as_posix()
    for path in REPOSITORY.glob("book/**/*.md")
    if "mlsuhak.plots.lab" in path.read_text(encoding="utf-8")
)


@pytest.mark.parametrize("path", LAB_PAGES)
def test_every_lab_shows_what_mlsuhak_computes(open_page, book_url, path):
    labs = compute_labs(REPOSITORY / path)
    page = open_page(book_url + path.removesuffix(".md") + ".html")
    assert_labs_match(page, labs)


def test_no_lab_of_the_book_is_missed(book_html):
    with_labs = [
        path.relative_to(book_html).with_suffix(".md").as_posix()
        for path in book_html.glob("book/**/*.html")
        if 'class="lab"' in path.read_text(encoding="utf-8")
    ]
    assert sorted(with_labs) == LAB_PAGES
