"""A book whose pages link to one another: lessons, a glossary and a function reference."""

from support.book_project import REPOSITORY, BookProject

GLOSSARY = r""":::{terms}
평균 | mean | | site-first
: 합을 개수로 나눈 값이다.

손실 | loss | | site-first
: 예측 $\hat{y}$이 틀린 정도다.

손실 함수 | loss function | | site-first
: 손실을 내놓는 함수다.

함수 | function | | site-last
: 나중에 배운다.
:::
"""
MODULE = '''import numpy as np


def area(side):
    """넓이.

    >>> area(np.array([2.0, 3.0]))
    array([4., 9.])
    >>> area(2), area(3)
    (4, 9)
    """
    return side**2


def side():
    """어느 쪽도 불러오지 않는다."""
'''


def create_linked_book(root):
    book = BookProject(
        root,
        settings={"packages": ["shapes"]},
        first="(site-first)=\n## 먼저\n\n평균과 손실 함수.",
        lesson=(REPOSITORY / "tests/support/lesson.md").read_text(encoding="utf-8"),
        last="(site-last)=\n## 나중\n\n함수.",
        glossary=GLOSSARY,
        reference="```{functions} shapes\n```",
    )
    book.write_file("src/shapes/__init__.py", "")
    book.write_file("src/shapes/flat.py", MODULE)
    book.build_successfully(BOOK_REPOSITORY="owner/name@0a1b2c")
    return book
