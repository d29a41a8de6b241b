import pytest

from bookbuild.runtime.inputs import restore_inputs

FRAME = "import pandas as pd\nframe = pd.DataFrame({'a': [1]})"
PORTABLE_CELLS = {
    "aliased_arrays": ("a = np.arange(3); b = {'k': [a]}", "a += 1\nprint(b)"),
    "mutated_by_the_cell": ("a = [1]", "a.append(2)\nprint(a)"),
    "generator_state": ("rng = np.random.default_rng(0); rng.random()", "print(rng.random())"),
    "print_options": ("np.set_printoptions(precision=2)", "print(np.array([1 / 3]))"),
    "transitive_globals": (
        "k = 2\ndef f(v): return k * v\ndef g(v): return f(v) + 1\nk = 5",
        "print(g(1))",
    ),
    "rebinding_reaches_functions": ("k = 2\ndef f(): return k", "k = 7\nprint(f())"),
    "recursion": ("def f(n): return n * f(n - 1) if n else 1", "print(f(5))"),
    "lambdas_on_one_line": (
        "fs = [lambda v: v + 1, lambda v: v * 10]",
        "print([f(2) for f in fs])",
    ),
    "closure_and_defaults": (
        "k = 3\ndef make(a):\n    def f(b=k, *, c=1): return a + b + c\n"
        "    return f\nf = make(10)\nk = 0",
        "print(f())",
    ),
    "class_and_instance": (
        "from dataclasses import dataclass\nk = 2\n@dataclass\nclass P:\n    v: int\n"
        "    def scale(self): return P(k * self.v)\np = P(3)",
        "print(p.scale(), isinstance(p, P))",
    ),
    "book_objects": (
        "from mlsuhak.descent import descend\n"
        "run = descend(lambda t: t @ t, lambda t: 2 * t, [1], rate=0.25, epochs=2)",
        "print(run.losses, run.reason)",
    ),
    "early_stopping": (
        "from mlsuhak.stopping import EarlyStopping\n"
        "watch = EarlyStopping(lambda t, y: t @ y, ([1, 3],), patience=2); watch([1, 1])",
        "print(watch([2, 0]), watch.loss)",
    ),
    "overwritten_dataframe": (FRAME, "frame = 3\nprint(frame)"),
    "skipped_assignment": ("rate = 1", "if len([]):\n    rate = 2\nprint(rate)"),
}


@pytest.mark.parametrize(("setup", "cell"), PORTABLE_CELLS.values(), ids=PORTABLE_CELLS)
def test_cell_prints_the_same_from_its_inputs(run_cells, run_request, capsys, setup, cell):
    record = run_cells(setup, cell).cell_inputs[-1]
    expected = capsys.readouterr().out
    assert expected
    for _ in range(2):
        assert run_request(cell, record)["output"] == expected


def test_only_the_names_that_the_cell_reads_are_captured(run_cells):
    record = run_cells(FRAME, "a = b = c = 1\ndef f(a): return a + b", "f(2)").cell_inputs[-1]
    assert restore_inputs(record["inputs"]).keys() == {"__name__", "np", "f", "b"}


@pytest.mark.parametrize(
    ("setup", "cell", "reason", "library"),
    [
        ("", "import pandas", "library", "pandas"),
        ("", "from mlsuhak import datasets", "library", "pandas"),
        (FRAME, "len(frame)", "library", "pandas"),
        (f"{FRAME}\nnested = [frame]\ndef f(): return nested", "f()", "library", "pandas"),
        ("def f():\n    import pandas", "f()", "library", "pandas"),
        ("from mlsuhak.datasets import load_countries", "load_countries", "library", "pandas"),
        ("a = np.zeros(300_000)", "a.sum()", "size", ""),
        ("a = np.random.default_rng(0).random(100_000)", "a.sum()", "size", ""),
        ("items = (i for i in range(3))", "next(items)", "unsupported", ""),
        ("import functools\n@functools.cache\ndef f(): return 1", "f()", "unsupported", ""),
        ("", "open", "unsupported", ""),
    ],
)
def test_unportable_cell_gets_a_reason(run_cells, setup, cell, reason, library):
    record = run_cells(setup, cell).cell_inputs[-1]
    assert (record.get("inputs"), record["reason"], record["library"]) == (None, reason, library)
