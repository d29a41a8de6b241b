import io
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from pypdf import PdfReader

from bookbuild.export.pdf_printer import open_printer
from support.book_project import REPOSITORY, BookProject, format_cell

SITE_URL = "https://example.org/book/"
PRACTICE = """
:::{question} 둘째물음?
둘째물음의답.
:::

::::{exercise} 힌트문제
:label: ex-hint
:class: easy

:::{hints}
- 힌트의내용
:::
::::

```{solution-start} ex-hint
```
둘째풀이.
```{solution-end}
```

손실을 다시 쓴다.
"""


def format_wide_formula(term_count):
    return "$$" + " + ".join(["a x^2"] * term_count) + r" + \text{END}$$" + "\n\n"


def format_wide_table(column_count):
    return format_cell(f"import pandas\npandas.DataFrame([range(9000, {9000 + column_count})])")


def flatten_outline(outline):
    for item in outline:
        yield from flatten_outline(item) if isinstance(item, list) else [item]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    sample, labs = (
        (REPOSITORY / "tests/support" / name).read_text(encoding="utf-8")
        for name in ("sample.md", "labs.md")
    )
    book = BookProject(
        tmp_path_factory.mktemp("book"),
        settings={"course": "겨울 강좌", "site_url": SITE_URL},
        sample=sample,
        practice=PRACTICE,
        wide=format_wide_formula(17) + format_wide_table(17),
        labs=labs,
        progress="```{progress}\n```",
        last="{numref}`fig-line`과 [기록](progress.md), {cite}`source`.\n\n"
        "```{terms}\n손실 | loss | 비용 | ex-sample\n: 뜻.\n```\n\n```{bibliography}\n```",
    )
    parts = {"본문": ["sample", "practice", "wide", "labs"], "부록": ["progress", "last"]}
    toc = [
        {"caption": caption, "numbered": 3, "chapters": [{"file": f"book/{n}"} for n in names]}
        for caption, names in parts.items()
    ]
    book.write_file(
        "_toc.yml", yaml.safe_dump({"format": "jb-book", "root": "book/index", "parts": toc})
    )
    book.write_file("references.bib", "@misc{source, title={인용한책}}")
    book.in_process = False  # this process may already run Playwright
    book.build_successfully(BOOK_PDF="1")
    return book


@pytest.fixture(scope="module")
def pdf(book):
    return PdfReader(io.BytesIO((book.root / "_build" / "book.pdf").read_bytes()))


@pytest.fixture(scope="module")
def texts(pdf):
    """Each page's text without white space, by its page number."""
    return {n: re.sub(r"[\s\u2060]", "", p.extract_text()) for n, p in enumerate(pdf.pages, 1)}


def find_page(texts, text):
    [number] = [number for number in texts if text in texts[number]]
    return number


def test_cover_names_the_book_and_the_course(pdf, texts):
    assert [round(float(side)) for side in pdf.pages[0].mediabox[2:]] == [595, 842]
    assert "실행하며배우는기계학습수학겨울강좌" in texts[1]


def test_contents_and_bookmarks_give_each_page(pdf, texts):
    pages = {i.title: pdf.get_destination_page_number(i) + 1 for i in flatten_outline(pdf.outline)}
    assert (pages.pop("본문"), pages.pop("부록")) == (pages["1 sample"], pages["6 last"])
    assert list(pages)[:5] == ["1 sample", "1.1 수식", "1.2 그림", "1.3 연습", "2 practice"]
    assert list(pages)[-3:] == ["힌트", "답과 풀이", "찾아보기"] and "5 progress" not in pages
    for title, number in pages.items():
        title = title.replace(" ", "")
        assert title in texts[number] and f"{title}{number}" in texts[2]


@pytest.mark.parametrize(
    ("problem", "answer", "reference"),
    [
        ("틀린보기", "풀이의내용", "답"),
        ("틀린보기", "틀린까닭", "답"),
        ("틀린보기", "답:44.8%", "답"),
        ("둘째물음?", "둘째물음의답", "답"),
        ("손실을다시쓴다", "힌트의내용", "힌트"),
    ],
)
def test_answer_is_at_the_back_with_page_references(texts, problem, answer, reference):
    problem_page, answer_page = find_page(texts, problem), find_page(texts, answer)
    assert answer_page > find_page(texts, "인용한책")
    assert f"{reference}{answer_page}쪽" in texts[problem_page]
    assert f"문제{problem_page}쪽" in texts[answer_page]


def test_text_has_no_verdict_and_no_repeated_entry(texts):
    whole = "".join(texts.values())
    assert "anytelephone" in whole and whole.count("인용한책") == 1
    assert "맞았다" not in whole and "\\hat" not in whole and "ax.plot([0,1],[0,1])" not in whole


def test_running_head_names_the_page(texts):
    number = find_page(texts, "틀린보기")  # not the first page of its lesson
    assert (f"1sample{number}" if number % 2 else f"{number}1sample") in texts[number]


def test_index_lists_the_definition_and_the_uses(texts):
    definition, use = find_page(texts, "똠얌꿍"), find_page(texts, "손실을다시쓴다")
    for entry in (f"손실{definition},{use}", f"비용(손실){definition}", f"loss(손실){definition}"):
        assert entry in texts[len(texts)]


def test_wide_content_is_complete(texts):
    assert "9016" in texts[find_page(texts, "END")]


def test_only_labs_link_outside_the_document(pdf):
    links = [note.get_object() for page in pdf.pages for note in page.get("/Annots", [])]
    source = (REPOSITORY / "tests/support/labs.md").read_text(encoding="utf-8")
    names = re.findall(r":figure: (\S+)", source)
    urls = {link["/A"]["/URI"] for link in links if "/Dest" not in link}
    assert urls == {f"{SITE_URL}book/labs.html#{name}" for name in names}


def test_site_links_the_pdf_only_when_it_is_printed(book, pdf):
    assert 'href="../book.pdf"' in book.read_html("last") and (book.html / "book.pdf").is_file()
    book.build_successfully()
    assert "book.pdf" not in book.read_html("last") and not (book.html / "book.pdf").exists()


def test_unprintable_content_is_reported_on_its_line(tmp_path):
    book = BookProject(
        tmp_path, a="![그림](x.png)\n\n" + format_wide_formula(60) + format_wide_table(60)
    )
    book.write_file("book/x.png", "not an image")
    book.in_process = False
    output = book.build_expecting_failure(BOOK_PDF="1")
    for expected in ("3: the image cannot be loaded", "5: too wide", "7: too wide"):
        assert f"book/a.md:{expected}" in output
    assert "3 errors" in output and not list(tmp_path.rglob("*.pdf"))


def test_wrong_number_gives_no_pdf(tmp_path):
    book = BookProject(tmp_path, a=format_cell("x = 1") + "2{=x}")
    assert "expected 2, actual 1" in book.build_expecting_failure(BOOK_PDF="1")
    assert not list(tmp_path.rglob("*.pdf"))


def test_missing_browser_is_named(tmp_path):
    book = BookProject(tmp_path, a="글.")
    book.build_successfully()  # bundles the scripts, for which Node.js must be on PATH
    book.in_process = False
    nowhere = str(tmp_path / "nowhere")
    output = book.build_expecting_failure(
        BOOK_PDF="1", PATH=nowhere, PLAYWRIGHT_BROWSERS_PATH=nowhere
    )
    assert "playwright install chromium" in output and "Traceback" not in output


def test_running_head_shows_syllables_that_the_text_lacks(book):
    html = """<meta charset="utf-8"><link rel="stylesheet" href="_static/fonts/fonts.css"><style>
    @page { margin: 3cm; font: 9pt "Book Sans", "Book Fallback"; @top-left { content: "다쿵똠" } }
    </style>text"""

    def print_html():
        with open_printer(book.html) as printer:
            return printer.print_html(html)

    with ThreadPoolExecutor() as executor:  # another test's Playwright can occupy this thread
        pdf = executor.submit(print_html).result()
    assert "다쿵똠" in PdfReader(io.BytesIO(pdf)).pages[0].extract_text()
