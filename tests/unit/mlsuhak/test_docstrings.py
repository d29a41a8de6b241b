"""Each docstring example runs as copied, after the one import that the reference page prints."""

import doctest
import importlib
import pkgutil

import pytest

import mlsuhak

MODULE_NAMES = [
    module.name
    for module in pkgutil.walk_packages(mlsuhak.__path__, "mlsuhak.")
    if "._" not in module.name
]


def iter_examples():
    for module_name in MODULE_NAMES:
        for test in doctest.DocTestFinder().find(importlib.import_module(module_name), globs={}):
            if test.examples:
                yield pytest.param(module_name, test, id=test.name)


@pytest.mark.parametrize(("module_name", "test"), list(iter_examples()))
def test_example_runs_in_an_empty_namespace(module_name, test):
    if name := test.name.removeprefix(module_name).removeprefix(".").partition(".")[0]:
        exec(f"from {module_name} import {name}", test.globs)
    report = []
    assert not doctest.DocTestRunner().run(test, out=report.append).failed, "".join(report)
