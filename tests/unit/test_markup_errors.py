"""Markdown that would be damaged silently is rejected with its line and a remedy."""

import pytest

from bookbuild.parsing.page import parse_page

HEADER = "| a | b |\n|---|---|\n"


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        (HEADER + r"| 노름 | $\|x\|_2$ |", 3, r"\lVert"),
        (HEADER + "| 조건부 | P(A|B)는 |", 3, "3 cells"),
        (HEADER + "| 조건부 | $P(A|B)$ |", 3, r"\mid"),
        (HEADER + "| $P(A|B)$ |", 3, r"\mid"),
        (HEADER + "| x | y |\n이어지는 글", 4, "blank line"),
        ("| $P(A|B)$ | b |\n|---|---|\n| x | y |", 2, "not a table"),
        ("\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}", 1, "aligned"),
        ("글\n기울기는 \\(x\\)이다.", 2, "$…$"),
        (r"\[ y = x \]", 1, "$…$"),
        (r"식 \eqref{a}", 1, "{eq}"),
        ("넓이는 a*b*c이다.", 1, r"\*"),
        ("x**2 + y**2", 1, r"\*"),
        ("<Enter> 키", 1, r"\<"),
        ("a<b and c>d", 1, r"\<"),
        ("사과는 $1이고 배는 $2이다.", 1, r"\$"),
        ("사과는 1$이고 배는 2$이다.", 1, r"\$"),
        ("글\n사과는 $1이다.", 2, r"\$"),
        ("손실은\n$$\nL = x^2\n$$\n이다.", 2, "blank line"),
        ("$$\nx\n$$ 이고\n$$", 3, "lines of its own"),
        ("```{csv-table}\n:file: a.csv\n```", 1, "from a cell"),
        ("::::{drill} 제목\n\n$<<a>> 이다.\n::::", 3, "does not close"),
    ],
)
def test_damaged_markup_reports_line_and_remedy(text, line, remedy):
    (diagnostic,) = parse_page("page.md", text).diagnostics
    assert diagnostic.line == line
    assert remedy in diagnostic.message


@pytest.mark.parametrize(
    "text",
    [
        r"사과는 \$1이고 배는 \$2이다.",
        HEADER + r"| P(A\|B) | $\lVert x \rVert$, `a\|b` |",
        "**MSE**(mean squared error)와 *강조*, a * b, `a*b*c`, $a*b*c$",
        r"<kbd>Enter</kbd><br> \<Enter> a < b, \[1], `\(x\)`, C:\\Users",
        "$1$이고 $2$이다. $a$$b$",
        "> $$\n> a \\|b\\|\n> $$",
    ],
)
def test_ordinary_markup_passes(text):
    assert parse_page("page.md", text).diagnostics == []
