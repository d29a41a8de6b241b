import ast

import pytest

from bookbuild.content.api_examples import convert_doctest

MODULE = ast.parse("import numpy as np\nfrom math import pi\ndef f(x): ...\ndef run(): ...")


@pytest.mark.parametrize(
    ("doctest", "script"),
    [
        (">>> f(1)  # note\n-2.0", "from m import f\n\nprint(f(1))"),
        (">>> 1, 2\n(1, 2)", "print((1, 2))"),
        (">>> 'a'\n'a'", "print(repr('a'))"),
        (">>> print('a')\na", "print('a')"),
        (">>> f(1)\nit prints → this", "from m import f\n\nf(1)"),
        (">>> np.ones(1)\narray([1.])", "import numpy as np\n\nprint(repr(np.ones(1)))"),
        (">>> run = lambda f: f * pi", "from m import pi\n\nrun = lambda f: f * pi"),
        (">>> from k import f\n>>> f(0)", "from k import f\n\nf(0)"),
    ],
)
def test_doctest_becomes_a_script_with_its_imports(doctest, script):
    assert convert_doctest(doctest, "m", MODULE)[0] == script
