"""An authoring error fails the build with its location and cause; similar valid text passes."""

import re
import subprocess

import pytest

from bookbuild.core.hashing import hash_directory
from support.book_project import BUILD_COMMAND, BookProject, format_cell

TABLE = "{=t}\n| 가 | 나 |\n|---|---|\n| 1 | 2 |"
CELL = format_cell("x = 1 / 2\nt = {'가': [2 * x], '나': [4 * x]}")
FIRST_LINE = 3 + CELL.count("\n")
# name: (text, index of the reported line in the text, part of the message)
ERRORS = {
    "mismatch": ("글\n0.7{=x}", 1, "x: expected 0.7, actual 0.5"),
    "claim": ("[크다]{=x > 1}", 0, "claim [크다]: x > 1: expected True, actual False"),
    "mistyped": ("0.5{x}이다", 0, "mistyped assertion"),
    "unchecked": ("| 가 |\n|---|\n| 1.234 ms |", 2, "unchecked number 1.234"),
    "table-spacing": (f"글\n{TABLE}", 1, "leave a blank line above"),
    "underscores": ("글\n_우도_는", 1, "use * or **"),
    "bold": ("**우도(likelihood)**는", 0, "bold did not close"),
    "italic": ("*우도(likelihood)*는", 0, "emphasis did not close"),
    "second-title": ("# 둘째 제목", 0, "one `# title`"),
    "invalid-source": ("```{source} toy.broken.f\n```", 0, "src/toy/broken.py is not valid Python"),
}


@pytest.fixture(scope="module")
def failure_output(tmp_path_factory):
    pages = {name: CELL + text for name, (text, _, _) in ERRORS.items()}
    include = "```{include} part.txt\n```"
    book = BookProject(tmp_path_factory.mktemp("book"), untitled="", cp949="", a=include, **pages)
    book.write_file("book/part.txt", "0.7{=x}\n\n나라 31개와 `32`")
    book.write_file("book/untitled.md", "글\n")
    book.write_file("src/toy/broken.py", "def f(:\n")
    (book.root / "book" / "cp949.md").write_bytes("# 가나다\n".encode("cp949"))
    return book.build_expecting_failure()


@pytest.mark.parametrize("name", ERRORS)
def test_authoring_error_is_reported_once_with_location(failure_output, name):
    _, line_index, cause = ERRORS[name]
    ((line, message),) = re.findall(rf"(?m)^book/{name}\.md:(\d+): (.*)", failure_output)
    assert cause in message
    assert int(line) == FIRST_LINE + line_index


def test_numbers_in_included_file_are_rejected(failure_output):
    numbers = re.findall(r"(?m)^book/part\.txt:\d+: (\S+) cannot be checked", failure_output)
    assert sorted(numbers) == ["31", "{=x}"]


def test_page_needs_title_and_utf8(failure_output):
    assert "book/untitled.md:1: a page needs one `# title`" in failure_output
    assert "book/cp949.md:1: is not UTF-8" in failure_output
    assert "undecodable" not in failure_output


def test_valid_page_builds_with_byte_order_mark_and_crlf(tmp_path):
    parts = [
        f"{TABLE}\n## 바로 다음 제목",
        "- 항목\n\n  " + TABLE.replace("\n", "\n  ") + "\n- 다음 항목",
        f"<!--\n{format_cell('gone = 1')}0.999{{=gone}}\n-->",
        "{given}\n$$\n3x\n$$",
        r"사과는 \$3{given}이고 \_밑줄\_은 그대로다.",
        "**50%{=x}**는 −**0.5**{=-x}보다 [더 크다]{=x > -x}. 두{=4 * x} 배.",
        "```{source} toy.m.f\n```",
    ]
    book = BookProject(tmp_path, timeout=None, a=CELL + "\n\n".join(parts))
    book.write_file("src/toy/m.py", "def f():\n    return 1\n")
    for path in (tmp_path / "book" / "a.md", tmp_path / "src" / "toy" / "m.py"):
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert "7 numbers checked" in book.build_successfully()
    html = book.read_html("a")
    assert "사과는 $3이고 _밑줄_은 그대로다." in html
    assert "</strong>는 −<strong>0.5</strong>보다 더 크다. 두 배." in html


@pytest.mark.parametrize("name", ["index", "a"])
def test_page_in_table_of_contents_must_exist(tmp_path, name):
    book = BookProject(tmp_path, a="글")
    (tmp_path / "book" / f"{name}.md").unlink()
    lines = (tmp_path / "_toc.yml").read_text(encoding="utf-8").splitlines()
    (line,) = (n for n, text in enumerate(lines, 1) if text.endswith(f"book/{name}"))
    message = f"_toc.yml:{line}: book/{name} is not a Markdown page under book/"
    assert message in book.build_expecting_failure()


def test_other_builders_and_single_pages_are_rejected(tmp_path):
    book = BookProject(tmp_path, a="글")
    book.build_successfully()
    published = hash_directory(book.html)
    for arguments, cause in [
        ([".", "--builder", "linkcheck"], "linkcheck builder is not supported"),
        ([".", "--builder", "singlehtml"], "singlehtml builder is not supported"),
        (["book/a.md"], "page cannot be built alone"),
    ]:
        command = [*BUILD_COMMAND[:-1], *arguments]
        build = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert build.returncode == 1
        assert cause in build.stdout + build.stderr
        assert "Traceback" not in build.stderr
        assert hash_directory(book.html) == published
