import re
import shutil

from support.book_project import BookProject, format_cell

BIB = "@misc{p, title={첫책}}\n@misc{q, title={둘째책}}\n"


def read_outputs(book):
    [notebook] = (book.html / "notebooks/solved").rglob("*.ipynb")
    return [*map(book.read_html, "abc"), notebook.read_text(encoding="utf-8")]


def test_rebuild_after_a_citation_or_bib_change_equals_a_clean_build(tmp_path):
    pages = {
        "a": "글.",
        "b": "본문 {cite}`p`\n\n" + format_cell("x = 1"),
        "c": "```{bibliography}\n```",
    }
    book = BookProject(tmp_path, **pages)
    book.write_file("references.bib", BIB)
    book.build_successfully()
    assert "[1] 첫책." in read_outputs(book)[-1]

    book.write_file("references.bib", BIB.replace("첫책", "새책"))
    book.build_successfully()
    book.write_page("a", "{cite}`q`")  # renumbers the citation in b
    book.build_successfully()
    _, page, bibliography, notebook = outputs = read_outputs(book)
    assert "본문 [2]" in re.sub("<[^>]*>", "", page)
    assert re.search(r"\[1\]\s*둘째책.\s*\[2\]\s*새책.", re.sub("<[^>]*>", "", bibliography))
    assert "본문 [2]" in notebook and "[2] 새책." in notebook and "둘째책" not in notebook

    shutil.rmtree(tmp_path / "_build")
    book.build_successfully()
    assert read_outputs(book) == outputs


def test_unknown_key_and_malformed_file_have_locations(tmp_path):
    book = BookProject(tmp_path, a="{cite}`missing`\n\n```{bibliography}\n```")
    book.write_file("references.bib", BIB)
    assert 'book/a.md:3: could not find bibtex key "missing"' in book.build_expecting_failure()
    book.write_file("references.bib", BIB + "@misc{r, title=}\n")
    assert "references.bib:3: " in book.build_expecting_failure()
