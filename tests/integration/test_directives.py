"""What a real build makes of the directives, and which mistakes stop it."""

import pytest
from bs4 import BeautifulSoup

from support.book_project import BookProject, format_cell


def format_exercise(label, body="문제.", level="easy"):
    return f"::::{{exercise}} 제목\n:label: {label}\n:class: {level}\n\n{body}\n::::\n\n"


def format_solution(label, body="풀이."):
    return f"```{{solution-start}} {label}\n```\n{body}\n\n```{{solution-end}}\n```\n\n"


def format_choices(*items):
    return ":::{choices}\n" + "\n".join(items) + "\n:::"


VALID_PAGE = (
    format_cell("x = 1 + 1")
    + "## 오차의 크기\n\n$$ x $$ (eq-x)\n\n## 오차의 크기\n\n(named)=\n## 이름 붙인 절\n\n"
    + "{numref}`named`, {numref}`ex-a`, 식 {eq}`eq-x`를 본다.\n\n"
    + "`a ** b`와 $\\$$는 글이 아니다.\n\n"
    + "```{pitfall-start} $x$는 \\<b>다\n```\n"
    + format_cell("print(x + 1)")
    + "```{pitfall-end}\n```\n\n상자 밖.\n\n"
    + format_exercise("ex-a", ":::{answer} 2{=x}\n$x$의 값\n:::", "hard")
    + format_solution("ex-a", format_cell("print(x + 2)"))
    + format_cell("print(x + 3)", ":tags: [hide-input]\n")
    + format_cell("print(x + 4)", ":tags: [hide-cell]\n")
    + "```{source} shapes.area\n```\n\n"
    + ":::{theorem} 넓이\n:label: thm-area\n\n넓이는 양수다.\n:::\n\n:::{proof}\n제곱이다.\n:::\n\n"
    + ":::{details} 복습\n접은 글.\n:::\n\n"
    + "[(강조)](#named)는 {numref}`thm-area`와 다르다. (loss) 함수, 값(value)은 `f()`다."
)

# A page's text starts on line 3.
AUTHORING_ERRORS = {
    "latex": ("글.\n\n$\\nosuch$", 5, "LaTeX error"),
    "display": ("글.\n\n$$\n\\frac{1}\n$$", 5, "LaTeX error"),
    "percent": ("$50%{given} + x$", 3, "percent sign"),
    "newline": ("$$ a \\\\ b $$", 3, "aligned"),
    "bold": ("글.\n\n**우도(likelihood)**는", 5, "bold did not close"),
    "dollar": ("글.\n\n$x는 수다.", 5, "formula does not close"),
    "unclosed": ("```{pitfall-start} 믿음\n```\n\n## 절", 3, "has no {pitfall-end}"),
    "unopened": ("```{pitfall-end}\n```", 3, "has no {pitfall-start}"),
    "unsolved": (format_exercise("ex-b"), 3, "has no solution"),
    "level": (format_exercise("ex-c", level="tough"), 3, "easy, medium or hard"),
    "orphan": (format_solution("ex-none"), 3, "does not follow an exercise"),
    "unasserted": (":::{answer} 2\n:::", 3, "assert"),
    "given": (":::{answer} 2{given}\n:::", 3, "assert"),
    "unexplained": (format_choices("- [x] 가", "- [ ] 나"), 3, "says why"),
    "unanswerable": (
        format_choices("- [ ] 가\n\n  왜", "- [ ] 나\n\n  왜"),
        3,
        "needs a correct choice",
    ),
    "requires": (":::{goals}\n:requires: nowhere\n\n- 목표\n:::", 3, "undefined label"),
    "widget": (format_cell("from IPython.display import Javascript\nJavascript('')"), 3, "widgets"),
    "source": ("```{source} shapes.volume\n```", 3, "no function or class shapes.volume"),
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = BookProject(tmp_path_factory.mktemp("sound"), page=VALID_PAGE)
    book.write_file("src/shapes.py", "raise ImportError\n\ndef area(r):\n    return r * r\n")
    book.build_successfully()
    return book


@pytest.fixture(scope="module")
def page(book):
    return BeautifulSoup(book.read_html("page"), "html.parser").article


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    pages = {name: text for name, (text, _, _) in AUTHORING_ERRORS.items()}
    return BookProject(tmp_path_factory.mktemp("faulty"), **pages).build_expecting_failure()


@pytest.mark.parametrize("name", AUTHORING_ERRORS)
def test_authoring_error_reports_location(report, name):
    _, line, message = AUTHORING_ERRORS[name]
    lines = [text for text in report.splitlines() if text.startswith(f"book/{name}.md:{line}: ")]
    assert any(message in text for text in lines), report


def test_sections_are_anchored_by_label_or_heading(page):
    anchors = [section["id"] for section in page.select("section section")]
    assert anchors == ["오차의-크기", "오차의-크기-2", "named"]


def test_references_read_as_korean(page):
    links = [(link.text, link["href"]) for link in page.select("a.reference")]
    assert links == [
        ("1.3절", "#named"),
        ("연습문제 1.3.1", "#ex-a"),
        ("(1.1.1)", "#equation-eq-x"),
        ("(강조)", "#named"),
        ("정리 1.3.1", "#thm-area"),
    ]


def test_pitfall_holds_its_cells_and_no_more(page):
    box = page.select_one(".pitfall")
    assert box.select_one(".box-title").text == "흔한 오해 x는 <b>다"
    assert box.select_one(".cell_output").text.strip() == "3"
    assert "상자 밖" not in box.text


def test_exercise_holds_its_difficulty_answer_and_folded_solution(page):
    box = page.select_one("#ex-a")
    assert box.select_one(".difficulty").text == "도전"
    assert box.form.label.text.startswith("x의 값")
    assert box.select_one("details:not([open]) .cell_output").text.strip() == "4"


def test_hidden_cells_fold(page):
    code, whole = page.select(".code-fold")
    assert (code.summary.text, code.select(".cell_output")) == ("코드 보기", [])
    assert whole.select_one(".cell_output").text.strip() == "6"


def test_source_follows_its_file(book, page):
    assert page.select_one(".source pre").text == "def area(r):\n    return r * r\n"
    book.write_file("src/shapes.py", "def area(radius):\n    return radius**2\n")
    book.build_successfully()
    assert "radius" in book.read_html("page")


def test_only_a_bracket_before_a_particle_is_joined(page):
    paragraph = page.select("p:has(code)")[-1]
    assert paragraph.text == "(강조)는 정리 1.3.1과 다르다. (loss) 함수, 값(value)은 f()다."
    assert [span.parent.name for span in paragraph.select(".join")] == ["a", "p", "code"]


def test_details_are_folded_and_a_proof_is_labelled(page):
    assert page.select_one("details.optional:not([open]) summary").text == "복습"
    assert page.select_one("#thm-area + .proof").text.split() == ["증명제곱이다."]


def test_chapter_page_follows_its_lessons_goals(tmp_path):
    goals = ":::{{goals}}\n:requires: first\n:advanced:\n\n- {}\n:::"
    book = BookProject(tmp_path, a="(first)=\n## 앞", b=goals.format("옛 목표"))
    book.write_page("index", "```{lessons}\n```")
    book.build_successfully()
    book.write_page("b", goals.format("새 목표"))
    book.build_successfully()
    lessons = BeautifulSoup(book.read_html("index"), "html.parser").select(".lessons > li")
    assert [link["href"] for link in lessons[1].select("a")] == ["b.html", "a.html#first"]
    assert "심화" in lessons[1].text and "새 목표" in lessons[1].text


def test_particle_agrees_with_the_number_of_a_reference(page):
    assert "식 (1.1.1)을 본다." in page.text and "정리 1.3.1과" in page.text
