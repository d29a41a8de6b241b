"""The glossary, the function reference and the search index follow every edit of a tiny book."""

import json
import re

import pytest

from support.book_project import BookProject, format_cell

TERMS = """:::{terms}
우도 | likelihood | 가능도 | first
: 데이터가 나올 확률이다.

계수 | coefficient | | first
: 변수에 곱한 수다.

랭크 | rank | 계수 | first
: 독립인 열의 개수다.
:::
"""
MODULE = '''"""도형."""

raise RuntimeError("importing this would fail the build")


class Shape:
    """도형 하나."""


def square(side: float = 1.0) -> Shape:
    """<b>정사각형</b>의 대각선은 ``side``의 1.414214배다.

    >>> square(2)
    4
    """


def _hidden():
    pass
'''
SOURCE = "```{source} shapes.flat.square\n```\n"


@pytest.fixture
def book(tmp_path):
    book = BookProject(tmp_path, first="", second="", glossary=TERMS, reference="")
    book.write_file(
        "book/first.md",
        "(first)=\n# 첫째\n\n(one)=\n## 하나\n\n**계수**(rank)와 **굵은 글**.\n\n`우도`",
    )
    book.write_page("second", "(two)=\n## 둘\n\n**가능도**(likelihood)와 엔트로피")
    book.write_page("reference", "```{functions} shapes\n```")
    book.write_file("src/shapes/flat.py", MODULE)
    return book


def get_linked_terms(html):
    return re.findall(r'<a class="term [^>]*href="glossary.html#term-([^"]+)"', html)


def get_lesson_links(html, anchor):
    """The links of the first 배우는 곳 after the anchor."""
    line = re.search(rf'(?s)id="{anchor}".*?배우는 곳: (.*?)</p>', html)
    return re.findall(r'href="([^"]+)"', line[1]) if line else None


def read_search_files(book):
    directory = book.html / "_search"
    return {p.relative_to(directory): p.read_bytes() for p in directory.rglob("*") if p.is_file()}


def test_definitions_and_entries_link_each_other_through_edits(book):
    book.build_successfully()
    assert get_linked_terms(book.read_html("first")) == ["랭크"]  # the English picks among homonyms
    assert get_linked_terms(book.read_html("second")) == ["우도"]
    assert re.findall(r'<dt id="term-(\w+)"', book.read_html("glossary")) == [
        "계수",
        "랭크",
        "우도",
    ]
    assert get_lesson_links(book.read_html("glossary"), "term-랭크") == ["first.html#one"]
    assert get_lesson_links(book.read_html("glossary"), "term-우도") == [
        "first.html#first",
        "second.html#two",
    ]

    book.write_page("second", "(two)=\n## 둘")
    book.build_successfully()
    assert get_lesson_links(book.read_html("glossary"), "term-우도") == ["first.html#first"]

    book.write_page("second", "(two)=\n## 둘\n\n**엔트로피**(entropy)")
    for _attempt in range(2):  # an incremental build repeats the error
        assert "second.md:6: 엔트로피 is not in the glossary" in book.build_expecting_failure()

    entry = "엔트로피 | entropy | | two"
    book.write_page("glossary", TERMS.replace("우도 | likelihood | 가능도 | first", entry))
    book.build_successfully()
    assert get_linked_terms(book.read_html("second")) == ["엔트로피"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("가능도 | first", "가능도 | nowhere", "우도: undefined label 'nowhere'"),
        (
            "coefficient | | first",
            "coefficient | | two",
            "계수: its page, book/second.md, does not",
        ),
        ("| 가능도 | first", "", "'우도 | likelihood' must read"),
        ("랭크 |", "우도 |", "우도 has two entries"),
    ],
)
def test_faulty_entry_fails_the_build(book, old, new, message):
    book.write_page("glossary", TERMS.replace(old, new))
    assert re.search(
        rf"book/glossary.md:\d+: .*{re.escape(message)}", book.build_expecting_failure()
    )


def test_reference_follows_the_source_and_the_pages(book):
    book.write_page("glossary", "")
    book.build_successfully()
    html = book.read_html("reference")
    assert "&lt;b&gt;정사각형&lt;/b&gt;" in html and "1.414214" in html and "_hidden" not in html
    assert "square(side=1.0)\n" in re.sub("<[^>]*>", "", html)
    assert get_lesson_links(html, "shapes.flat.square") is None

    book.write_page(
        "second", "(two)=\n## 둘\n\n" + format_cell("if False:\n    from shapes.flat import square")
    )
    book.build_successfully()
    assert get_lesson_links(book.read_html("reference"), "shapes.flat.square") == [
        "second.html#two"
    ]

    book.write_file("book/first.md", f"(first)=\n# 첫째\n\n(one)=\n## 하나\n\n{SOURCE}")
    book.build_successfully()
    assert get_lesson_links(book.read_html("reference"), "shapes.flat.square") == ["first.html#one"]
    assert get_lesson_links(book.read_html("reference"), "shapes.flat.Shape") == ["first.html#one"]

    book.write_file("src/shapes/solid.py", 'def cube():\n    """정육면체."""\n')
    book.build_successfully()
    assert "정육면체" in book.read_html("reference")


def test_updated_index_equals_a_fresh_one(book):
    book.write_file("book/stray.md", "# 차례에 없는 쪽\n")
    book.build_expecting_failure()
    (book.root / "book/stray.md").unlink()
    book.build_successfully()
    book.write_page("second", "(two)=\n## 둘\n\n윷을 던진다.")
    book.build_successfully()
    updated = read_search_files(book)
    pages = json.loads((book.html / "_search/index.json").read_bytes())["pages"]
    [passage] = [p for page in pages for p in page["passages"] if p["anchor"] == "two"]
    assert (passage["title"], passage["prose"]) == ("둘", ["윷을 던진다."])
    assert not (book.html / "searchindex.js").exists()

    (book.root / "_build").rename(book.root / ".old")
    book.build_successfully()
    assert read_search_files(book) == updated
