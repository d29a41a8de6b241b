"""The ways in which a stock build lets a wrong book through, each on a real build."""

import errno
import json
import os
import unicodedata

import pytest

from bookbuild.core.hashing import hash_directory
from support.book_project import BookProject, format_cell

VALID_PAGE = format_cell("loss = 0.1234") + "손실은 0.123{=loss}이다."


def test_green_build_prints_its_summary_and_needs_no_front_matter(tmp_path):
    book = BookProject(tmp_path, a=VALID_PAGE + "\n\n" + format_cell("print(6 * 7)"))
    assert book.build_successfully().count(": 1 page run, 0 reused, 1 number checked.\n")
    assert "손실은 0.123이다" in book.read_html("a") and "42" in book.read_html("a")
    assert book.build_successfully().count(": 0 pages run, 1 reused, 1 number checked.\n")


def test_every_mismatch_is_listed_at_once_and_nothing_is_rewritten(tmp_path):
    table = (
        format_cell("t = dict(k=[1, 2], v=[0.5, 0.25])")
        + "{=t}\n| k | v |\n|-|-|\n| 1 | 0.50 |\n| 2 | 0.35 |"
    )
    book = BookProject(tmp_path, a=VALID_PAGE.replace("0.123{", "0.124{"), b=table)
    sources = hash_directory(tmp_path / "book")
    summary = tmp_path / "summary.md"
    output = book.build_expecting_failure(GITHUB_ACTIONS="true", GITHUB_STEP_SUMMARY=str(summary))
    assert "book/b.md:12" in summary.read_text(encoding="utf-8")
    assert "book/a.md:8: loss: expected 0.124, actual 0.123" in output
    assert "book/b.md:12: table t, row 2 (2), column v: expected 0.35, actual 0.25" in output
    assert "| 1 | 0.50 |\n| 2 | 0.25 |" in output
    assert "::error file=book/a.md,line=8::" in output
    assert "Traceback" not in output
    assert hash_directory(tmp_path / "book") == sources and not book.html.exists()


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (format_cell("x = 1\nx / 0"), "book/a.md:6: the cell raised ZeroDivisionError"),
        (VALID_PAGE.replace("0.123{", "0.124{"), "expected 0.124"),
        (VALID_PAGE + " {ref}`nowhere`", "book/a.md:8: undefined label"),
        (VALID_PAGE + "\n\n```{nonsense}\n```", "book/a.md:10: Unknown directive"),
    ],
    ids=["cell", "mismatch", "late warning", "early warning"],
)
def test_failure_stays_and_spares_the_published_book_until_undone(tmp_path, fault, message):
    book = BookProject(tmp_path, a=VALID_PAGE)
    book.build_successfully()
    published = hash_directory(book.html)
    book.write_page("a", fault)
    for flags in (["-W", "--keep-going"], []):
        output = book.build_expecting_failure(*flags)
        assert message in output and "site-packages" not in output
        assert hash_directory(book.html) == published
    book.write_page("a", VALID_PAGE)
    book.build_successfully()
    assert "손실은 0.123이다" in book.read_html("a")


def test_removing_a_label_breaks_the_unchanged_page_that_uses_it(tmp_path):
    book = BookProject(tmp_path, a="{ref}`target`", b="(target)=\n## 과녁")
    book.build_successfully()
    book.write_page("b", "## 과녁")
    for _ in range(2):
        assert "book/a.md:3: undefined label" in book.build_expecting_failure()


def test_no_page_can_opt_out_of_running(tmp_path):
    book = BookProject(
        tmp_path,
        skip=format_cell("pass", ":tags: [skip-execution]"),
        raises=format_cell("1 / 0", ":tags: [raises-exception]"),
        nested=":::{note}\n" + format_cell("1 / 0") + ":::",
        off="",
        allow="",
    )
    for name, setting in (
        ("off", "execution_mode: 'off'"),
        ("allow", "execution_allow_errors: true"),
    ):
        book.write_file(
            f"book/{name}.md", f"---\nmystnb:\n  {setting}\n---\n# 쪽\n\n{format_cell('1 / 0')}"
        )
    output = book.build_expecting_failure()
    assert "book/skip.md:3: the tag `skip-execution` is not allowed" in output
    assert "book/raises.md:3: the tag `raises-exception` is not allowed" in output
    assert "book/nested.md:4: Found an unexpected `code-cell`" in output
    for name in ("off", "allow"):
        assert f"book/{name}.md:1: front matter `mystnb`" in output
        assert f"book/{name}.md:9: the cell raised ZeroDivisionError" in output


def test_python_switches_hide_neither_asserts_nor_warnings(tmp_path):
    book = BookProject(
        tmp_path,
        a=format_cell("assert 1 == 2, 'no'"),
        b=format_cell("import warnings\nwarnings.warn('careful')"),
        c=format_cell("import sys\nprint('noise', file=sys.stderr)", ":tags: [remove-stderr]"),
        d=VALID_PAGE.replace("0.123{", "0.124{"),
    )
    book.in_process = False
    output = book.build_expecting_failure(PYTHONOPTIMIZE="1", PYTHONWARNINGS="ignore")
    assert "book/a.md:5: the cell raised AssertionError: no" in output
    assert "book/b.md:5: the cell warned" in output and "careful" in output
    assert "book/c.md:5: the cell warned or wrote to stderr" in output
    assert "book/d.md:8: loss: expected 0.124" in output


def test_page_outside_the_contents_fails(tmp_path):
    book = BookProject(tmp_path, a=VALID_PAGE)
    book.write_file("book/lost.md", "---\norphan: true\n---\n# 길 잃은 쪽\n")
    book.write_file("book/stray.ipynb", "{}")
    for _ in range(2):
        output = book.build_expecting_failure()
        assert "book/lost.md:1: is missing from _toc.yml" in output
        assert "book/stray.ipynb:1: only MyST Markdown" in output


def test_another_kernel_and_a_virtual_environment_are_left_alone(tmp_path):
    book = BookProject(tmp_path, a=VALID_PAGE)
    spec = {"argv": ["no-such-python"], "display_name": "other", "language": "python"}
    book.write_file("jupyter/kernels/python3/kernel.json", json.dumps(spec))
    for stranger in (".venv/README.md", "env/lib/README.md", "README.md"):
        book.write_file(stranger, "# 남의 글\n\n" + format_cell("1 / 0"))
    assert "1 page run" in book.build_successfully(JUPYTER_PATH=str(tmp_path / "jupyter"))
    assert not list(book.html.rglob("README*"))


def test_picture_needs_its_caption_and_its_glyphs(tmp_path):
    draw = "import matplotlib.pyplot as plt\nplt.title('{}')\nplt.show()"
    options = ":figure: fig-b\n:caption: 그림\n:alt: 0.1234를 그린 그림"
    book = BookProject(
        tmp_path, a=format_cell(draw.format("a")), b=format_cell(draw.format("한글"), options)
    )
    output = book.build_expecting_failure()
    assert "book/a.md:3: a cell that draws needs" in output
    assert "book/b.md:7: the cell warned" in output and "missing from font" in output
    assert any("book/b.md:6" in line and "0.1234" in line for line in output.splitlines())


HIDDEN_FAILURES = {
    "capture": ("%%capture\n1 / 0", "the cell raised ZeroDivisionError"),
    "deprecated": ("from toy import old\nold()", "DeprecationWarning: use new"),
    "display": (
        "class Broken:\n    def _repr_html_(self): raise KeyError('cause')\nBroken()",
        "the cell raised KeyError: 'cause'",
    ),
    "shown": (
        "class Broken:\n    def _repr_html_(self): raise KeyError('shown')\ndisplay(Broken())",
        "the cell raised KeyError: 'shown'",
    ),
    "flood": ("print('x' * 6_000_000)", "the limit is 5,000,000"),
}


def test_hidden_failures_are_reported(tmp_path):
    book = BookProject(tmp_path, **{n: format_cell(c) for n, (c, _) in HIDDEN_FAILURES.items()})
    source = "import warnings\ndef old(): warnings.warn('use new', DeprecationWarning)"
    book.write_file("src/toy.py", source)
    output = book.build_expecting_failure()
    assert [name for name, (_, message) in HIDDEN_FAILURES.items() if message not in output] == []


def test_korean_locale_gives_the_same_diagnostics_and_site(tmp_path):
    def get_locations(output):
        return [line.split(": ")[0] for line in output.splitlines() if line.startswith("book/")]

    book = BookProject(tmp_path, a="(x)=\n## 가", b="(x)=\n## 나\n\n```{nonsense}\n```")
    book.in_process = False
    korean = {"LANGUAGE": "ko", "LC_ALL": "ko_KR.UTF-8"}
    assert get_locations(book.build_expecting_failure(**korean)) == ["book/b.md:4", "book/b.md:6"]
    book.write_page("b", "{ref}`x`")
    book.build_successfully(**korean)
    assert 'href="a.html#x"' in book.read_html("b")


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"package": "toy"}, "unknown setting bookbuild.package"), ({"packages": "a"}, "be a list")],
)
def test_invalid_setting_is_named(tmp_path, settings, message):
    assert message in BookProject(tmp_path, settings=settings, a="글").build_expecting_failure()


def test_full_disk_is_reported_in_one_line_and_keeps_the_site(tmp_path, monkeypatch):
    def raise_disk_full(source, target, **options):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), target)

    book = BookProject(tmp_path, a="옛 글")
    book.build_successfully()
    book.write_page("a", "새 글")
    monkeypatch.setattr("shutil.copy2", raise_disk_full)
    output = book.build_expecting_failure()
    assert os.strerror(errno.ENOSPC) in output and "Traceback" not in output
    assert "옛 글" in book.read_html("a")


def test_page_with_a_decomposed_file_name_builds_and_is_checked(tmp_path):
    book = BookProject(tmp_path, 우도=VALID_PAGE)
    path = (tmp_path / "book/우도.md").rename(
        tmp_path / unicodedata.normalize("NFD", "book/우도.md")
    )
    assert "1 page run" in book.build_successfully()
    assert "손실은 0.123이다" in book.read_html("우도")
    path.write_text(path.read_text("utf-8").replace("0.123{", "0.124{"), "utf-8")
    assert "expected 0.124, actual 0.123" in book.build_expecting_failure()
