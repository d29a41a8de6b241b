"""Each Markdown example of the manual and the lecturer's guide builds as a page of its own."""

import re

import pytest
from markdown_it import MarkdownIt

from bookbuild.export.exams.specification import read_exam
from support.book_project import REPOSITORY, BookProject

DOCUMENTS = [*sorted(REPOSITORY.glob("docs/*.md")), REPOSITORY / "book/appendix/teaching.md"]
LABEL = re.compile(r"^(?:\((?=[\w-]+\)=)|:(?:label|name|figure): )([\w-]+)", re.MULTILINE)
# What the examples may refer to in the real book.
LESSON = "(good-line)=\n## 직선\n\n(bayes)=\n## 우도"


def find_examples(language):
    return {
        f"{path.parent.name}-{path.stem}-line{token.map[0] + 1}": token.content
        for path in DOCUMENTS
        for token in MarkdownIt().parse(path.read_text(encoding="utf-8"))
        if token.type == "fence" and token.info == language
    }


def read_book_labels():
    paths = REPOSITORY.glob("book/*/*.md")
    texts = (path.read_text(encoding="utf-8") for path in paths if path not in DOCUMENTS)
    return {label for text in texts for label in LABEL.findall(text)}


def test_every_markdown_example_builds(tmp_path):
    examples = find_examples("md")
    assert len(examples) >= 14
    book = BookProject(tmp_path, settings={"packages": ["mlsuhak"]}, lesson=LESSON, **examples)
    for name in ("src/mlsuhak", "data"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (REPOSITORY / name).copy(tmp_path / name)
    for name, text in examples.items():
        if re.match(r"(\(.*\)=\n)?# ", text):  # it has its own title
            book.write_file(f"book/{name}.md", text)
        elif name.startswith("docs-search"):  # an entry, which goes inside the glossary
            book.write_page(name, f":::{{terms}}\n{text}:::")
    book.build_successfully()


def test_no_example_takes_a_label_of_the_book():
    labels = {label for text in find_examples("md").values() for label in LABEL.findall(text)}
    assert labels and not labels & read_book_labels()


@pytest.mark.parametrize("text", [t for t in find_examples("yaml").values() if "questions:" in t])
def test_an_example_exam_is_valid_and_selects_from_the_book(tmp_path, text):
    (tmp_path / "class.csv").write_text(find_class_list(), encoding="utf-8")
    (tmp_path / "exam.yml").write_text(text, encoding="utf-8")
    selectors = read_exam(tmp_path / "exam.yml").selectors
    names = {name for selector in selectors for name in (selector.exercise, selector.lesson)}
    assert {name for name in names if re.match("[a-z]", name)} <= read_book_labels()


def find_class_list():
    return next(text for text in find_examples("text").values() if text.startswith("학번"))
