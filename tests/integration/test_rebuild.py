"""A build that follows another gives the verdict and the site that a first build would."""

import os
import random
import shutil

import pytest
from sphinx.builders.html import StandaloneHTMLBuilder

from bookbuild.core import file_memo
from bookbuild.core.hashing import hash_directory, hash_file, iter_files
from bookbuild.html.builder import BookBuilder
from support.book_project import BookProject, format_cell

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} 10"></svg>'


def assert_rebuild_equals_first_build(book):
    def build_site():
        book.build_successfully()
        return {f: hash_file(f) for f in iter_files(book.html)}

    rebuilt = build_site()
    shutil.rmtree(book.root / "_build")
    assert rebuilt == build_site()


def test_deleted_draft_and_files_no_longer_linked_are_not_published(tmp_path):
    book = BookProject(tmp_path, a="![그림](p.svg) {download}`d.csv`")
    book.write_file("book/p.svg", SVG.format(10))
    book.write_file("book/d.csv", "1")
    book.write_file("book/draft.md", "# 초안\n\n" + format_cell("secret = 1"))
    assert "Build failed: 1 error." in book.build_expecting_failure()
    (tmp_path / "book" / "draft.md").unlink()
    assert_rebuild_equals_first_build(book)
    assert list(book.html.rglob("d.csv"))
    book.write_page("a", "글")
    assert_rebuild_equals_first_build(book)


def test_shown_file_is_followed_by_content_not_by_time(tmp_path):
    shown = {
        "src/toy/m.py": ("def f():\n    return {}\n", "```{source} toy.m.f\n```"),
        "book/p.svg": (SVG, "![그림](p.svg)"),
        "book/x.txt": ("판 v{}", "```{include} x.txt\n```"),
        "book/d.csv": ("{}", "{download}`d.csv`"),
    }
    book = BookProject(tmp_path, **{f"p{i}": page for i, (_, page) in enumerate(shown.values())})
    for number in (10, 20):
        for name, (content, _) in shown.items():
            book.write_file(name, content.format(number))
            os.utime(tmp_path / name, (10**9, 10**9))
        assert_rebuild_equals_first_build(book)


def test_labels_can_move_to_an_earlier_page_and_a_duplicate_can_be_undone(tmp_path):
    labelled = "(target)=\n## 과녁\n\n$$x$$ (formula)"
    book = BookProject(tmp_path, a="글", b=labelled, c="{ref}`target` {eq}`formula`")
    book.build_successfully()
    book.write_page("a", labelled)
    book.write_page("b", "글")
    book.build_successfully()
    assert "a.html#target" in book.read_html("c")
    book.write_page("b", labelled)
    assert "duplicate label target" in book.build_expecting_failure()
    book.write_page("b", "글")
    assert_rebuild_equals_first_build(book)


def test_random_edits_rebuild_to_the_clean_site(tmp_path, monkeypatch):
    """The builds share one process, as those of `make serve` do, and what it has read."""
    monkeypatch.setattr(file_memo, "_MIN_AGE_SECONDS", 0.02)
    templates = [
        lambda name, n: f"문장 v{n}.",
        lambda name, n: format_cell(f"value = {n} + 0 * len('{name}')") + f"값은 {n}{{=value}}.",
        lambda name, n: f"({name}-{n})=\n## 절 v{n}\n\n$$x$$ (eq-{name}-{n})",
        lambda name, n: f"## 둘째 v{n}\n\n**우도**(likelihood)를 본다.",
        lambda name, n: f":::{{goals}}\n- 목표 v{n}\n:::",
        lambda name, n: "{numref}`end-a`, {numref}`end-b`, {eq}`eq-end-b`",
    ]

    def write_random_page(name):
        blocks = [make(name, rng.randrange(3, 9)) for make in rng.sample(templates, 3)]
        ending = f"(end-{name})=\n## 끝\n\n우도\n\n$$y$$ (eq-end-{name})"
        book.write_page(name, "\n\n".join([*blocks, ending]))

    rng = random.Random(0)
    terms = "(terms)=\n## 용어\n\n:::{terms}\n우도 | likelihood | | end-a\n: 확률이다.\n:::"
    book = BookProject(tmp_path, a="", b="", glossary=terms)
    book.write_page("index", "```{lessons}\n```")
    for name in "ab":
        write_random_page(name)
    for _ in range(3):
        for _ in range(4):
            book.build_successfully()
            write_random_page(rng.choice("ab"))
        assert_rebuild_equals_first_build(book)


@pytest.fixture
def long_book(tmp_path):
    """It has enough pages to be written by several processes."""
    pages = {f"p{i}": f"## 절 v{i}\n\n$x_{{{i % 2}}}$\n\n```python\npass\n```" for i in range(20)}
    return BookProject(tmp_path, **pages)


def test_site_is_the_same_with_and_without_fork(long_book):
    long_book.build_successfully()
    forked = hash_directory(long_book.html)
    shutil.rmtree(long_book.root / "_build")
    long_book.build_successfully(BOOK_START_METHOD="spawn")
    assert hash_directory(long_book.html) == forked


@pytest.mark.parametrize("docname", ["book/p10", "book/p9"])
def test_page_that_cannot_be_written_fails_the_build(long_book, monkeypatch, docname):
    def write_or_fail(builder, name, doctree):
        if name == docname:
            raise OSError("No space left on device")
        StandaloneHTMLBuilder.write_doc(builder, name, doctree)

    monkeypatch.setattr(BookBuilder, "write_doc", write_or_fail)
    assert "No space left on device" in long_book.build_expecting_failure()
    assert not long_book.html.exists()
