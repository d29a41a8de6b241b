"""The question directives in each output, their fingerprints, and their diagnostics."""

import json
import pickle
import re

import pytest

from bookbuild.search.passages import collect_passages
from support.book_project import REPOSITORY, BookProject, format_cell

LESSON = (REPOSITORY / "tests/support/questions.md").read_text(encoding="utf-8")
DRILL_CODE = "```python\nn = rng.integers(1, 99)\nassert n\n```\n"


def format_exercise(body, label):
    return (
        f"::::{{exercise}} 제목\n:label: {label}\n:class: easy\n\n{body}\n::::\n\n"
        f"```{{solution-start}} {label}\n```\n풀이\n```{{solution-end}}\n```\n\n"
    )


def format_drill(body, label):
    return f"::::{{drill}} 제목\n:label: {label}\n:class: easy\n\n{DRILL_CODE}\n{body}\n::::\n\n"


def read_fingerprints(book):
    script = (book.html / "_static/exercise-index.js").read_text(encoding="utf-8")
    [lesson] = json.loads(script.partition("=")[2].rstrip(";\n"))
    return {exercise["label"]: exercise["parts"] for exercise in lesson["exercises"]}


def read_notebook_text(book, edition):
    path = next((book.html / "notebooks" / edition).glob("lesson*.ipynb"))
    return "\n".join(cell["source"] for cell in json.loads(path.read_bytes())["cells"])


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    project = BookProject(tmp_path_factory.mktemp("questions"), lesson=LESSON)
    project.build_successfully()
    return project


def test_notebook_has_hints_and_one_variant_and_no_answer(book):
    solved, unsolved = (read_notebook_text(book, edition) for edition in ("solved", "unsolved"))
    assert "분산 (소수 셋째 자리까지):" in unsolved
    assert "<summary>힌트 2/2</summary>\n\n둘째 도움말" in unsolved
    assert unsolved.count("두 배 하면") == solved.count("곱은") == 1
    assert not re.search("곱은|나눴다|0.667|감은 과일이다", unsolved)


def test_search_has_hints_and_one_variant_and_no_feedback(book):
    [path] = book.root.rglob("lesson.doctree")
    passages = collect_passages(pickle.loads(path.read_bytes()))
    text = "\n".join(line for passage in passages for line in passage.prose)
    assert text.count("두 배 하면") == text.count("둘째 도움말") == 1
    assert not re.search("나눴다|감은 과일이다", text)


def test_drill_omits_a_mistake_that_equals_the_answer(book):
    variants = book.read_html("lesson").split('class="variant"')[1:]
    has_mistake = {re.search(r'data-answer="(\d)"', v)[1]: "더했다" in v for v in variants}
    assert has_mistake == {"4": False, "6": True, "8": True}


def test_fingerprint_changes_with_the_question_and_not_with_its_help(tmp_path):
    project = BookProject(tmp_path, lesson=LESSON)
    project.build_successfully()
    before = read_fingerprints(project)
    edited = LESSON.replace("비율은 몇", "다른 비율은 몇").replace("0.8", "0.9")
    edited = edited.replace("4 / 5", "9 / 10")
    for text in ("첫째 도움말", "배열의 풀이", "순서가 거꾸로다", "무는 채소다", "곱은"):
        edited = edited.replace(text, f"고친 {text}")
    project.write_page("lesson", edited)
    project.build_successfully()
    after = read_fingerprints(project)
    changed = {
        (label, part)
        for label, parts in before.items()
        for part in parts
        if parts[part] != after[label][part]
    }
    assert changed == {("ex-percent", "answer-1"), ("ex-parts", "answer-2")}


# The function that formats an exercise, its body, and the diagnostic.
ERRORS = [
    (format_exercise, ":::{answer} 2{given}\n:::", "needs an assertion"),
    (format_exercise, ":::{answer} 약 2{=two}\n:::", "a number, a vector or a matrix"),
    (format_exercise, ":::{answer} (2{=two}, 2)\n:::", "whole of its computed value"),
    (format_exercise, ":::{answer} 2{=two}\n- 2.0{=two}: 같다.\n:::", "graded as the answer"),
    (format_exercise, ":::{answer} 2{=two}\n- (2, 2){=[two, two]}: 둘\n:::", "shape of 2"),
    (format_exercise, ":::{answer} 2{=two}\n- -2{=-two}: 크기는 맞았다.\n:::", "may contain"),
    (format_exercise, ":::{answer} 2{=two}\n- 그냥 말\n:::", "a mistake reads"),
    (format_exercise, "몇 %인가?\n\n" + ":::{answer} 2{=two}\n:::\n" * 2, "asks for %"),
    (format_exercise, ":::{choices}\n- [x] 가\n\n  까닭\n:::", "an incorrect one"),
    (format_exercise, ":::{hints}\n목록이 아니다.\n:::", "holds one list"),
    (format_drill, "<<n>>\n\n:::{solution}\n풀이\n:::", "needs an {answer}"),
    (format_drill, ":::{answer} <<n>>\n:::", "has no solution"),
    (format_drill, ":::{answer} <<n>>만\n:::\n:::{solution}\n풀이\n:::", "whole of its computed"),
    (format_drill, "<<missing>>", "<<missing>> with seed 0 raised NameError"),
]


@pytest.fixture(scope="module")
def error_lines(tmp_path_factory):
    """The diagnostics of each case of `ERRORS`, from one build."""
    text, line_ranges = format_cell("two = 1 + 1"), []
    for index, (format_block, body, _message) in enumerate(ERRORS):
        start = text.count("\n") + 3
        text += format_block(body, f"ex-{index}")
        line_ranges.append(range(start, text.count("\n") + 3))
    output = BookProject(tmp_path_factory.mktemp("errors"), page=text).build_expecting_failure()
    diagnostics = re.findall(r"book/page.md:(\d+): (.*)", output)
    return [[text for line, text in diagnostics if int(line) in lines] for lines in line_ranges]


@pytest.mark.parametrize("index", range(len(ERRORS)), ids=[case[2] for case in ERRORS])
def test_authoring_error_is_reported_within_its_exercise(error_lines, index):
    assert ERRORS[index][2] in "\n".join(error_lines[index])
