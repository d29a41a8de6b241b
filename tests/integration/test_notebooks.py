import zipfile

import nbformat
import pytest

from support.book_project import REPOSITORY, BookProject, format_cell

SETTINGS = {"packages": ["mlsuhak"], "notebook_extra": "notebooks"}
EXTRA = r"""
{numref}`fig-line`과 식 {eq}`eq-tall`, 2\*1~2 \<b>, 값은 0.5{=half}다.

:::{table} 절댓값
:name: tbl-bars

| 식 | 뜻 |
|---|--:|
| $\lvert x \rvert$ | 크기 |
:::

""" + format_cell("half = 1 / 2")


def read_cells(book, edition):
    notebook = nbformat.read(next((book.html / "notebooks" / edition).glob("sample*.ipynb")), 4)
    nbformat.validate(notebook)
    return notebook.cells


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    sample = (REPOSITORY / "tests/support/sample.md").read_text(encoding="utf-8")
    book = BookProject(
        tmp_path_factory.mktemp("book"), settings=SETTINGS, sample=sample + EXTRA, prose="글뿐이다."
    )
    book.build_successfully()
    return book


def test_notebook_is_plain_markdown_with_its_references_resolved(book):
    text = "\n".join(cell.source for cell in read_cells(book, "solved"))
    assert r"그림 1.2.1과 식 (1.1.1), 2\*1\~2 \<b>, 값은 0.5다." in text
    assert r"_{\text{합}} \tag{1.1.1}" in text
    assert "**그림 1.2.1** 직선." in text
    assert "| 식 | 뜻 |\n| --- | ---: |\n| $\\lvert x \\rvert$ | 크기 |" in text
    assert "**흔한 오해:** 틀린 믿음" in text and "1. 틀린 보기\n2. 맞는 보기" in text


def test_lecturers_edition_has_the_problems_and_no_answer(book):
    solved, unsolved = (
        "\n".join(c.source for c in read_cells(book, e)) for e in ("solved", "unsolved")
    )
    for answer in ("풀이의 내용", "answers =", "물음의 답", "맞는 까닭", "맞았다"):
        assert answer in solved and answer not in unsolved
    assert "여러 가지 답 (기초)" in unsolved and "맞는 보기" in unsolved and "0.448" not in unsolved
    with zipfile.ZipFile(book.html / "notebooks/unsolved.zip") as bundle:
        assert bundle.namelist() == ["unsolved/sample-unsolved.ipynb"]


def test_without_an_address_nothing_is_invented(book):
    assert 'href="../notebooks/solved/sample.ipynb"' in book.read_html("sample")
    assert "ipynb" not in book.read_html("prose")
    assert "colab" not in book.read_html("sample") and "book.pdf" not in book.read_html("sample")
    first = read_cells(book, "solved")[0].source
    assert 'pip install ".[notebooks]"' in first and "http" not in first


def test_with_an_address_colab_opens_the_notebook_and_installs_that_commit(tmp_path):
    book = BookProject(tmp_path, settings=SETTINGS, sample=format_cell("1"))
    book.build_successfully()
    book.build_successfully(BOOK_REPOSITORY="owner/name@0a1b2c")
    link = "https://colab.research.google.com/github/owner/name/blob/notebooks/solved/sample.ipynb"
    assert f'href="{link}"' in book.read_html("sample")
    install = '%pip install -q "mlsuhak[notebooks] @ git+https://github.com/owner/name@0a1b2c"'
    assert install in read_cells(book, "solved")[1].source

    refused = book.start_build(BOOK_REPOSITORY='owner/name@x"; ls')
    assert "must read owner/name@commit" in refused.communicate()[0] and refused.returncode == 1


def test_wheel_is_published_and_notebooks_say_how_to_install_it(tmp_path):
    book = BookProject(tmp_path, settings={"packages": ["shapes"]}, sample=format_cell("1"))
    book.write_file("src/shapes/__init__.py", "SIDE = 1\n")
    book.write_file("pyproject.toml", '[project]\nname = "shapes"\nversion = "1"\n')
    book.build_successfully()
    assert 'pip install "./shapes-1-py3-none-any.whl"' in read_cells(book, "solved")[0].source
    assert 'href="../notebooks/shapes-1-py3-none-any.whl"' in book.read_html("index")

    book.build_successfully(BOOK_URL="https://example.invalid/book")
    book.write_file("src/shapes/__init__.py", "SIDE = 2\n")
    book.write_file("pyproject.toml", '[project]\nname = "shapes"\nversion = "2"\n')
    book.build_successfully(BOOK_URL="https://example.invalid/book")
    preface, installation, _ = (cell.source for cell in read_cells(book, "unsolved")[:3])
    assert "(https://example.invalid/book/book/sample.html)" in preface
    assert "@ https://example.invalid/book/notebooks/shapes-2-py3-none-any.whl" in installation
    [path] = book.html.rglob("*.whl")
    with zipfile.ZipFile(path) as wheel:
        assert wheel.read("shapes/__init__.py").strip() == b"SIDE = 2"
        assert {entry.date_time for entry in wheel.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert not (tmp_path / "build").exists()

    status, output = book.run_build(BOOK_URL='https://example.invalid/"; ls')
    assert status == 1 and "must read https://host/path" in output


def test_page_that_loses_its_cells_loses_its_notebooks(tmp_path):
    book = BookProject(tmp_path, settings=SETTINGS, sample=format_cell("1"))
    book.build_successfully()
    book.write_page("sample", "글뿐이다.")
    book.build_successfully()
    assert not list(book.html.rglob("*.ipynb"))
