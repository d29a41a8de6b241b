"""`python -m bookbuild.update_numbers` on a book whose data changed."""

import errno
import os

import pytest

from bookbuild import update_numbers
from support.book_project import BookProject, format_cell

CELL = format_cell("from pathlib import Path\nx = Path('../data/x.txt').read_text().split()")
TEXT = (
    "모두 3{=len(x)}이고  \n1/3{=1 / len(x)}씩이다. 합은 6{=sum(map(int, x))}을 넘지 않는다.\n\n"
    "{=dict(x=x)}\n| x |\n|---|\n| 1 |\n| 2 |\n| 3 |\n"
)


@pytest.fixture
def book(tmp_path):
    book = BookProject(tmp_path, a=CELL + TEXT, b=CELL + "3{=len(x)}개")
    book.write_file("data/x.txt", "1 2 3 8")
    return book


def read_pages(book):
    return {path.name: path.read_bytes() for path in (book.root / "book").iterdir()}


def test_update_changes_only_mismatches_and_makes_the_build_pass(book, capsys):
    path = book.root / "book" / "a.md"
    original = b"\xef\xbb\xbf" + path.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n")
    path.write_bytes(original)
    path.chmod(0o640)
    mode = path.stat().st_mode
    assert update_numbers.main([str(book.root)]) == 0
    expected = original.decode().replace("3{=", "4{=").replace("| 3 |", "| 3 |\r\n| 8 |")
    assert path.read_bytes().decode() == expected.replace("6{=", "14{=").replace("}을", "}를")
    assert path.stat().st_mode == mode
    assert "합은 ⟨6 → 14⟩을 넘지 않는다." in capsys.readouterr().out
    assert "0 pages run, 2 reused" in book.build_successfully()


def test_false_claim_and_failed_page_are_listed_and_not_rewritten(book, capsys):
    book.write_page("a", CELL + "[홀수다]{=len(x) % 2 == 1}")
    book.write_page("b", CELL + format_cell("1 / 0") + "3{=len(x)}개")
    pages = read_pages(book)
    assert update_numbers.main([str(book.root)]) == 1
    output = capsys.readouterr().out
    assert "no longer hold:\nbook/a.md:9: claim [홀수다]" in output
    assert "ZeroDivisionError" in output
    assert read_pages(book) == pages


def test_failed_write_changes_no_page(book, monkeypatch, capsys):
    descriptors = []

    def fail_second_sync(descriptor):
        descriptors.append(descriptor)
        if len(descriptors) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail_second_sync)
    pages = read_pages(book)
    assert update_numbers.main([str(book.root)]) == 1
    assert "No space left on device" in capsys.readouterr().err
    assert read_pages(book) == pages


def test_page_saved_during_the_run_is_not_overwritten(book, capsys):
    append = "with open('b.md', 'a') as file:\n    file.write('saved')"
    book.write_page("b", CELL + format_cell(append) + "3{=len(x)}개")
    assert update_numbers.main([str(book.root)]) == 1
    assert "book/b.md changed while the pages ran" in capsys.readouterr().err
    assert read_pages(book)["b.md"].endswith(b"saved")
