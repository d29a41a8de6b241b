import pytest

from bookbuild.parsing.python_source import SourceModule

MODULE = '''
from toy._validation import validate

@cache
@validate(
    x=float,
)
def middle(x):
    """요약.

    >>> middle(1)
    2

    뒤에 오는 설명.
    """
    return x + 1  # 주석


class Line:
    def at(self, x):
        """한 줄 요약.

        >>> Line().at(1)
        1

        >>> Line().at(2)
        2
        """
        return x
'''


@pytest.fixture
def module(tmp_path):
    (path := tmp_path / "module.py").write_text(MODULE, encoding="utf-8")
    return SourceModule(path)


def test_examples_and_private_decorators_are_omitted(module):
    assert module.format_listing(["middle"]) == (
        '@cache\ndef middle(x):\n    """요약.\n\n    뒤에 오는 설명.\n    """\n'
        "    return x + 1  # 주석"
    )


def test_method_is_dedented_and_its_summary_closed(module):
    expected = 'def at(self, x):\n    """한 줄 요약."""\n    return x'
    assert module.format_listing(["Line", "at"]) == expected


def test_class_loses_its_methods_examples(module):
    assert ">>>" not in module.format_listing(["Line"])


@pytest.mark.parametrize("names", [["at"], ["Line", "middle"], []])
def test_unknown_name_has_no_source(module, names):
    assert module.format_listing(names) is None
