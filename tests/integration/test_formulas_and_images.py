import base64
import json
import re
import unicodedata
from urllib.parse import unquote

import pytest

from support.book_project import BookProject, format_cell

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><title>{}</title></svg>'
IMAGE_NAMES = ["도식.svg", unicodedata.normalize("NFD", "분해.svg"), "my diagram.svg", "tag.svg"]
PAGE = r"""
$$\newcommand{\triple}[3]{(#1, #2, #3)}$$

$\triple{\vx}{b}{c}$와 식 $\eqref{first}$과 분산[^v], H<sub>a</sub>.

$$
\begin{align} a &= b \label{first} \\ c &= d \end{align}
$$

$$
\begin{align} e &= f \end{align}
$$ (eq-second)

$$x = y \tag{A}$$

![한글](도식.svg) ![분해](분해.svg) ![공백](<my diagram.svg>)

<img src="tag.svg" alt="태그" width="100">

:::{figure} my diagram.svg
:name: fig-static
:alt: 도식
정적 그림이다.
:::

[^v]: 흩어진 정도다.

""" + format_cell(
    "from IPython.display import Latex, Markdown, Math\n"
    "from sklearn.dummy import DummyRegressor\n"
    "display(Markdown('마크다운 $p$'), Latex('$q$와 $r$'), Math('s'), DummyRegressor())"
)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    settings = {"macros": r"\newcommand{\vx}{\mathbf{x}}"}
    book = BookProject(tmp_path_factory.mktemp("book"), settings=settings, a=PAGE)
    for name in IMAGE_NAMES:
        book.write_file(f"book/{name}", SVG.format(name))
    book.build_successfully()
    return book


@pytest.fixture(scope="module")
def notebook_text(book):
    [path] = (book.html / "notebooks/solved").rglob("*.ipynb")
    return "\n".join(cell["source"] for cell in json.loads(path.read_bytes())["cells"])


@pytest.mark.parametrize(
    "expected",
    [
        "(𝐱,b,c)와 식 (1.1)과",
        "a=bc=d(1.1)",
        "e=f(1.2)",
        "x=y(A)",
        "마크다운 p",
        "q와 r",
    ],
)
def test_page_shows_formula(book, expected):
    assert expected in re.sub(r"<[^>]*>", "", book.read_html("a"))


def test_estimator_is_shown_as_text(book):
    html = book.read_html("a")
    assert "DummyRegressor()\n" in re.sub(r"</span>", "\n", html) and "sk-top" not in html


def test_page_links_each_image_file(book):
    paths = re.findall(r'<img [^>]*src="\.\./(_images/[^"]*)"', book.read_html("a"))
    actual = [(book.html / unquote(path)).read_text(encoding="utf-8") for path in paths]
    assert actual == [SVG.format(name) for name in [*IMAGE_NAMES, "my diagram.svg"]]


@pytest.mark.parametrize(
    "expected",
    [
        r"$(\mathbf{x}, b, c)$와 식 (1.1)과 분산<sup>[1]</sup>, H<sub>a</sub>.",
        r"\begin{aligned} e &= f \end{aligned} \tag{1.2}",
        r"x = y \qquad \text{(A)}",
        "<sup>[1]</sup> 흩어진 정도다.",
        f"![태그](data:image/svg+xml;base64,{base64.b64encode(SVG.format('tag.svg').encode()).decode()})",
        "**그림 1.1** 정적 그림이다.",
    ],
)
def test_notebook_keeps_content(notebook_text, expected):
    assert expected in notebook_text


def test_each_error_has_its_location(tmp_path):
    errors = {
        "![](x.svg)": "no alt text",
        '<p><img src="x.svg" alt="x"></p>': "inside other HTML",
        "![x](없음.svg)": "book/없음.svg",
        r"$\eqref{missing}$": "missing",
        r"$$a \label{p} \tag{A}$$": "only one",
        r"$$\newcommand{a}{b}$$": "a definition reads",
        r"$\other$": "Unknown command",
    }
    book = BookProject(tmp_path, a=r"$\def\other{x}\other$", b="\n\n".join(errors))
    book.write_file("book/x.svg", SVG)
    output = book.build_expecting_failure()
    for index, message in enumerate(errors.values()):
        assert re.search(rf"book/b.md:{3 + 2 * index}: .*{message}", output), output
    assert f"{len(errors)} errors" in output


@pytest.mark.parametrize(
    ("macros", "message"), [("x", "not a definition"), (r"\def\rate{0.05}", "0.05 cannot be")]
)
def test_invalid_book_macro_is_rejected(tmp_path, macros, message):
    book = BookProject(tmp_path, settings={"macros": macros}, a="글.")
    assert f"bookbuild.macros: {message}" in book.build_expecting_failure()
