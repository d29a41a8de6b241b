"""The real book's glossary and function reference leave nothing out."""

import doctest
import importlib
import inspect
import json
import pkgutil
import re

import mlsuhak


def read_search_index(book_html):
    return json.loads((book_html / "_search/index.json").read_bytes())


def public_objects():
    for found in pkgutil.walk_packages(mlsuhak.__path__, "mlsuhak."):
        if "._" not in found.name:
            for name, value in vars(importlib.import_module(found.name)).items():
                is_own = callable(value) and getattr(value, "__module__", None) == found.name
                if is_own and not name.startswith("_"):
                    yield f"{found.name}.{name}", value


def test_every_entry_is_one_sentence(book_html):
    terms = read_search_index(book_html)["terms"]
    assert len(terms) >= 100
    assert [
        t["name"] for t in terms if not re.fullmatch(r"(?:(?!다\. ).)+다\.", t["definition"])
    ] == []


def test_every_public_function_has_an_example_and_a_page(book_html):
    objects = dict(public_objects())
    places = {
        entry["locations"][-1][1]: entry["locations"]
        for entry in read_search_index(book_html)["functions"]
    }
    assert sorted(places) == sorted(objects)
    examples = doctest.DocTestParser().get_examples
    assert [
        name for name, value in objects.items() if not examples(inspect.getdoc(value) or "")
    ] == []
    assert [name for name, found in places.items() if len(found) < 2] == []  # the last is its entry
