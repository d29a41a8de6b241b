"""An edition publishes only its chapters, under their numbers in the full book."""

import re
import zipfile

import pytest

from bookbuild.core.config import create_config
from bookbuild.core.diagnostics import ConfigurationError
from support.book_project import BookProject, format_cell
from support.linked_book import MODULE

GLOSSARY = """:::{terms}
가려진말 | hidden word | | first
: 첫 장에만 나온다.

평균 | mean | | first
: 합을 개수로 나눈 값이다.

분산 | variance | | second
: 퍼진 정도다.
:::
"""
FIRST = f"""(first)=
## 비공개 제목

비공개 본문: 가려진말, 평균. {{download}}`자료 <table.csv>`

![비공개 그림](picture.svg)

{format_cell("from shapes.flat import side")}
::::{{exercise}} 비공개 문제
:label: ex-first
:class: easy

:::{{choices}}
- [x] 예

  그렇다.
- [ ] 아니요

  아니다.
:::
::::

```{{solution-start}} ex-first
```
비공개 풀이.
```{{solution-end}}
```
"""
SECOND = f"""(second)=
## 분산

**평균**(mean)은 {{numref}}`first`에, 문제는 {{numref}}`ex-first`에 있다.

{format_cell("from shapes.flat import area")}"""
INDEX = """# 작은 책

{.start}
[시작](first.md)

{.paths}
- [첫 장부터](first.md)
- [둘째 장부터](second.md)
"""
TOC = """format: jb-book
root: book/index
parts:
  - {caption: 비공개 부, numbered: 3, chapters: [{file: book/first}]}
  - {caption: 본문, numbered: 3, chapters: [{file: book/second}, {file: book/third}]}
  - {caption: 부록, chapters: [{file: book/glossary}, {file: book/reference}]}
"""


def create_book(root, **settings):
    book = BookProject(
        root,
        settings={"packages": ["shapes"], **settings},
        first=FIRST,
        second=SECOND,
        third="비공개 끝.",
        glossary=GLOSSARY,
        reference="```{functions} shapes\n```",
    )
    book.write_file("_toc.yml", TOC)
    book.write_file("book/index.md", INDEX)
    book.write_file("book/table.csv", "비공개 자료")
    book.write_file("book/picture.svg", "<svg><title>비공개</title></svg>")
    book.write_file("src/shapes/__init__.py", "")
    book.write_file("src/shapes/flat.py", MODULE)
    return book


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    """It is built over the full site."""
    book = create_book(tmp_path_factory.mktemp("edition"), course="확률 <A반>")
    book.build_successfully()
    book.full_site = read_files(book.html)
    book.build_successfully(BOOK_CHAPTERS="2", BOOK_PDF="0")
    book.site = read_files(book.html)
    return book


def read_files(directory):
    paths = filter(lambda path: path.is_file(), directory.rglob("*"))
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def test_nothing_of_an_omitted_chapter_is_published(edition):
    def find_traces(site):
        pattern = re.compile("비공개|가려진말|book/first|first.html|book/third|omitted:".encode())
        return [name for name, data in site.items() if pattern.search(name.encode() + data)]

    assert len(find_traces(edition.full_site)) > 10
    assert find_traces(edition.site) == []
    with zipfile.ZipFile(edition.html / "notebooks/solved.zip") as archive:
        assert "solved/first.ipynb" not in archive.namelist()


def test_chapters_keep_their_numbers_and_references_stay_readable(edition):
    page = edition.site["book/second.html"].decode()
    assert '<span class="section-number">2 </span>' in page
    assert "1.1절에, 문제는 연습문제 1.1.1에 있다." in re.sub(r"<[^>]+>", "", page)
    assert 'rel="prev" href="index.html"' in page and 'rel="next" href="glossary.html"' in page


def test_the_glossary_and_the_reference_keep_what_the_edition_teaches(edition):
    glossary = edition.site["book/glossary.html"].decode()
    assert re.findall(r'id="term-(\w+)"', glossary) == ["분산", "평균"]
    assert "terms-가" not in glossary
    reference = edition.site["book/reference.html"].decode()
    assert "shapes.flat.area" in reference and not re.search(r"[#.]side\b", reference)


def test_the_front_page_names_the_course_and_starts_in_the_edition(edition):
    page = edition.site["book/index.html"].decode()
    assert "<strong>확률 &lt;A반&gt;</strong> 이 판에는 2장을 실었다." in page
    assert re.search(r'class="start"><a [^>]*href="second.html"', page)
    assert "둘째 장부터" in page and "첫 장부터" not in page


def test_a_rebuild_gives_the_same_edition_and_switching_back_gives_the_full_site(edition):
    edition.build_successfully(BOOK_CHAPTERS="2", BOOK_PDF="0")
    assert read_files(edition.html) == edition.site
    output = edition.build_expecting_failure(BOOK_CHAPTERS="2-5", BOOK_PDF="0")
    assert "names chapter 4–5; the book's numbered chapters are 1–3" in output
    edition.build_successfully()
    assert read_files(edition.html) == edition.full_site


def test_a_reference_to_an_omitted_page_links_to_the_full_book(tmp_path):
    book = create_book(tmp_path, chapters=[2, 3], full_book_url="https://example.org/book")
    book.build_successfully(BOOK_PDF="0")
    assert 'href="https://example.org/book/book/first.html#ex-first"' in book.read_html("second")


@pytest.mark.parametrize(
    ("value", "expected"),
    [("4-6", {4, 5, 6}), ("2, 4–5", {2, 4, 5}), (4, {4}), ([2, "4-5"], {2, 4, 5}), ("all", set())],
)
def test_chapters_are_numbers_and_ranges_and_an_edition_is_printed(tmp_path, value, expected):
    config = create_config(tmp_path, {"chapters": value}, {}, None)
    assert (config.chapter_numbers, config.pdf) == (expected, bool(expected))


@pytest.mark.parametrize("value", ["9-4", "4-", "4,,5", "4.1", "four", "1-99999999999"])
def test_malformed_chapters_are_rejected(tmp_path, value):
    with pytest.raises(ConfigurationError, match="must read like 4-9"):
        create_config(tmp_path, {}, {"BOOK_CHAPTERS": value}, None)
