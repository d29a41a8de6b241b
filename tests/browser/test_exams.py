"""An exam is printed from a small book, as a lecturer would print it."""

import io
import json
import re
from concurrent.futures import ThreadPoolExecutor as Executor
from contextlib import chdir, redirect_stderr, redirect_stdout

import pytest
from pypdf import PdfReader

from bookbuild.export.exams.__main__ import main
from support.book_project import BookProject, format_cell

DRILL = """::::{drill} 합
:label: ex-sum
:class: easy

```python
a, b = rng.integers(100, 500, 2)
total = a + b
assert total - b == a
```

<<a>> + <<b>>의 값을 구하라.

:::{answer} <<total>>
합계

- <<a * b>>: SECRET-mistake
:::

:::{solution}
SECRET-drill
:::
::::
"""
EXERCISE = """::::{{exercise}} 제목
:label: {label}
:class: {difficulty}

{statement}

:::{{choices}}
- [ ] 아니다

  SECRET-feedback
- [x] 그렇다

  SECRET-feedback
:::

:::{{hints}}
- SECRET-hint
:::
::::

{extra}
```{{solution-start}} {label}
```
SECRET-solution
```{{solution-end}}
```
"""
CODE_EXERCISE = """```{code-exercise}
# --- starter
def weigh(x):
    ...
# --- solution
def weigh(x):
    return double(x) * weights  # SECRET-code
# --- checks
weigh(1) == [2, 4]
weigh(2) == [4, 8]
weigh(0) == oracle(0)
```
"""
SETUP = """import numpy as np
from math import prod
weights = np.array([1, 2])
def double(x):
    return prod([2, x])
def oracle(x):
    return [2 * x, 4 * x]  # SECRET-oracle"""
FOLDED_CELL = format_cell('print("SECRET-cell")', ":tags: [hide-cell]\n")
EXAM = """title: 중간고사
seed: {seed}
students: class.csv
questions:
  - {{exercise: ex-sum, points: 10}}
  - {{lesson: 2, difficulty: hard, points: 2.5}}
  - {{lesson: own, points: 5}}
"""
NAMES = ["가나다", "<b>{{x}}</b>", "../라마"]


def format_exercise(label, difficulty, statement, extra=""):
    return EXERCISE.format(label=label, difficulty=difficulty, statement=statement, extra=extra)


def run_command(book, *arguments):
    output = io.StringIO()
    # In another thread, because this one may already run Playwright.
    with chdir(book.root), redirect_stdout(output), redirect_stderr(output), Executor() as executor:
        try:
            status = executor.submit(main, list(arguments)).result()
        except SystemExit as error:
            status = error.code
    return status, output.getvalue()


def read_texts(directory):
    pages = {path.name: PdfReader(path).pages for path in sorted(directory.glob("0*.pdf"))}
    return {name: "".join(p.extract_text() for p in pages[name]).replace(" ", "") for name in pages}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = BookProject(
        tmp_path_factory.mktemp("exam"),
        first=DRILL,
        second=format_cell(SETUP)
        + format_exercise("ex-easy", "easy", "UNSELECTED")
        + format_exercise("ex-code", "hard", "{numref}`ex-sum` 참고.", CODE_EXERCISE),
    )
    own = format_exercise("ex-own", "easy", "PRIVATE-statement", FOLDED_CELL)
    book.write_file("private/own.md", f"(own)=\n# 내 문제\n\n{own}")
    book.write_file("private/midterm.yml", EXAM.format(seed=7))
    rows = "".join(f"{index},{name}\n" for index, name in enumerate(NAMES, 901))
    book.write_file("private/class.csv", f"학번,이름\n{rows}")
    status, book.output = run_command(book, "private/midterm.yml")
    assert status == 0, book.output
    book.exam = book.root / "private/midterm"
    book.papers, book.keys = read_texts(book.exam / "papers"), read_texts(book.exam / "keys")
    return book


def test_each_student_gets_their_own_numbers_and_the_key_to_them(book):
    operands = [re.search(r"(\d{3})\+(\d{3})", text).groups() for text in book.papers.values()]
    assert len(set(operands)) == len(NAMES)
    for (a, b), key in zip(operands, book.keys.values(), strict=True):
        assert f"{a}+{b}" in key and f"합계:{int(a) + int(b)}" in key
        assert "SECRET-drill" in key and "SECRET-solution" in key


def test_a_paper_has_the_selection_with_its_points_and_no_answer(book):
    for text in book.papers.values():
        assert re.findall(r"\[(.*?)점\]", text) == ["10", "2.5", "5"] and "총17.5점" in text
        assert "PRIVATE-statement" in text
        assert "SECRET" not in text and "UNSELECTED" not in text
    assert "problem 2 (ex-code) refers to the book: 연습문제 1.1" in book.output


def test_a_name_stays_text_on_the_paper_and_in_the_file_name(book):
    assert list(book.papers) == ["001-901-가나다.pdf", "002-902-b-x-b.pdf", "003-903-라마.pdf"]
    assert all(name in text for name, text in zip(NAMES, book.papers.values(), strict=True))


def test_each_paper_of_the_joined_file_starts_on_a_new_sheet(book):
    pages = PdfReader(book.exam / "papers/all.pdf").pages
    starts = [index for index, page in enumerate(pages) if "중간고사" in page.extract_text()]
    assert len(starts) == len(NAMES) and all(index % 2 == 0 for index in starts)


def test_the_notebook_has_no_answer_and_the_key_passes_its_checks(book, capsys):
    def run_notebook(text, namespace):
        for cell in json.loads(text)["cells"]:
            exec(cell["source"] if cell["cell_type"] == "code" else "", namespace)

    text = (book.exam / "papers/coding.ipynb").read_text(encoding="utf-8")
    assert "SECRET" not in text and "[4, 8]" not in text
    run_notebook(text, namespace := {})
    assert eval("list(double(3) * weights), weigh(1)", namespace) == ([6, 12], None)
    run_notebook((book.exam / "keys/coding-key.ipynb").read_text(encoding="utf-8"), {})
    assert capsys.readouterr().out.count("통과") == 3


@pytest.mark.parametrize(("seed", "is_same"), [(7, True), (8, False)])
def test_the_seed_decides_the_papers(book, seed, is_same):
    book.write_file(f"private/seed-{seed}.yml", EXAM.format(seed=seed))
    assert run_command(book, f"private/seed-{seed}.yml")[0] == 0
    assert (read_texts(book.root / f"private/seed-{seed}/papers") == book.papers) == is_same


def test_neither_an_exam_nor_a_private_page_enters_the_site(book):
    assert not book.html.exists()
    assert "0 pages run" in book.build_successfully()
    for path in filter(lambda path: path.is_file(), book.html.rglob("*")):
        assert path.suffix != ".pdf" and not re.search(b"PRIVATE-|ex-own", path.read_bytes()), path


@pytest.mark.parametrize("output_directory", ["private/midterm", "_build/html/exam", "book/exam"])
def test_an_existing_or_published_directory_is_refused(book, output_directory):
    status, output = run_command(book, "private/midterm.yml", "--output", output_directory)
    assert status == 1 and output.startswith(output_directory)
    assert read_texts(book.exam / "papers") == book.papers


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("{exercise: ex-sun}", "question 1: unknown exercise 'ex-sun'; did you mean ex-sum?"),
        ("{lesson: ex-sum}", "question 1: unknown lesson 'ex-sum'"),
        ("{lesson: 1, difficulty: hard}", "question 1: selects no exercise"),
        ("{lesson: 1}, {exercise: 1.1}", "question 2: selects ex-sum a second time"),
    ],
)
def test_a_bad_selection_is_reported_and_writes_nothing(book, question, expected):
    book.write_file("private/bad.yml", f"title: 퀴즈\nquestions: [{question}]")
    status, output = run_command(book, "private/bad.yml")
    assert status == 1 and expected in output
    assert not (book.root / "private/bad").exists()


def test_a_private_page_is_checked_like_a_lesson(book):
    text = (book.root / "private/own.md").read_text(encoding="utf-8")
    book.write_file("private/own.md", f"{text}\n합은 3{{=1 + 1}}이다.\n")
    status, output = run_command(book, "private/midterm.yml", "--output", "unchecked")
    book.write_file("private/own.md", text)
    assert status == 1 and "private/own.md:" in output
    assert not (book.root / "unchecked").exists()
