"""Mismatched numbers and tables are rewritten in their own format."""

import pytest

from bookbuild.parsing.assertions import apply_edits
from bookbuild.parsing.page import parse_page
from bookbuild.validation.comparison import check_assertion
from bookbuild.validation.updates import compute_edits


def update_text(text, value):
    return apply_edits(text, compute_edits(parse_page("page.md", text), {"v": value})[0])


def create_table(*rows):
    return {"columns": ["나라", "값"], "rows": list(rows)}


TABLE = "> {=v}\n> | 나라 | 값  |\n> |---|--:|\n> | **한국**  | $0.50$ |\n> | 일본 |  1.25 |"


@pytest.mark.parametrize(
    ("text", "value", "expected"),
    [
        ("31{=v}은 수다", 32, "32{=v}는 수다"),
        ("0.251{=v}로", 0.24567, "0.246{=v}으로"),
        ("$x = 2{=v}$다.", 3, "$x = 3{=v}$이다."),
        ("**44.8%**{=v}가", 0.5, "**50.0%**{=v}가"),
        ("31{=v}가지", 32, "32{=v}가지"),
        ("1/31{=v}은", 2 / 33, "2/33{=v}는"),
        ("1{=v}/31{given}은", 2, "2{=v}/31{given}는"),
        ("1/x와 x/31{=v}은", 32, "1/x와 x/32{=v}은"),
        (r"$\frac{1{=v}}{31{given}}$은", 2, r"$\frac{2{=v}}{31{given}}$는"),
        ("$(0, 1{=v})$을", 2, "$(0, 2{=v})$를"),
        ("0.2{=v}와 $y = 0.2{=v}$", -0.4, "−0.4{=v}와 $y = -0.4{=v}$"),
        ("−**0.25**{=v}", 0.5, "**0.50**{=v}"),
        (r"$x \approx - 0.25{=v}$", -0.5, r"$x \approx - 0.50{=v}$"),
        ("$x +2{=v}$", -4, "$x -4{=v}$"),
        ("9만 31{=v}명", 90_032, "9만 32{=v}명"),
        (r"$(1,\, -1.0,  1){=v}$을", [1, 2.5, -2], r"$(1,\, 2.5,  -2){=v}$를"),
        (
            "$$\n\\begin{bmatrix} 1 \\\\[2pt]\n  2 \\end{bmatrix}{=v}\n$$",
            [1, 7],
            "$$\n\\begin{bmatrix} 1 \\\\[2pt]\n  7 \\end{bmatrix}{=v}\n$$",
        ),
        ("세{=v} 가지", 4, "네{=v} 가지"),
        ("다섯{=v}이 남고 셋{=v} 중", 1, "하나{=v}가 남고 하나{=v} 중"),
        ("두{=v} 번째", 1, "첫{=v} 번째"),
        (
            TABLE,
            create_table(["한국", -0.75], ["일본", 1.25], ["미국", -3]),
            TABLE.replace("0.50", "-0.75") + "\n> | 미국 | −3.00 |",
        ),
        (TABLE + "\n\n글", create_table(["한국", 0.5]), TABLE.rpartition("\n")[0] + "\n\n글"),
    ],
)
def test_mismatch_is_rewritten_in_its_format(text, value, expected):
    assert update_text(text, value) == expected
    page = parse_page("page.md", expected)
    assert page.diagnostics == []
    assert not any(check_assertion(page.path, assertion, value) for assertion in page.assertions)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.250{=v}은", 0.2504),
        ("[더 작다]{=v}", "False"),
        ("1/3{=v}", 2**0.5),
        ("0.5{=v}", float("nan")),
        ("0.5{=v}", {"error": "NameError"}),
        ("세{=v} 가지", 0),
        ("(1, 2){=v}", [1, 2, 3]),
        ("$x + 0.5{=v}$", -0.5),
        ("$x-0.5{=v}$", -0.5),
        ("$0.5{=v}^2$", -0.5),
        (TABLE, {"columns": ["나라"], "rows": [["한국"]]}),
        (TABLE.replace("1.25", "1.25{given}"), create_table(["한국", 0.5])),
    ],
)
def test_text_that_cannot_be_rewritten_safely_is_unchanged(text, value):
    assert update_text(text, value) == text


def test_note_quotes_each_changed_sentence_once():
    page = parse_page("page.md", "글\n\n앞 문장. 31{=v}개 중 31{=v}개다. 뒤 문장.")
    (note,) = compute_edits(page, {"v": 32})[1]
    assert str(note) == "page.md:3: ⟨31 → 32⟩개 중 ⟨31 → 32⟩개다."
