import json
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bookbuild.core import tools
from bookbuild.core.diagnostics import MissingToolError
from bookbuild.html import bundler


@pytest.fixture(autouse=True)
def use_empty_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(tools, "user_cache_path", lambda *args, **kwargs: tmp_path)


def test_concurrent_builds_create_a_cache_entry_once():
    directories = []

    def build(directory):
        directories.append(directory)
        (directory / "file").write_text("content")

    with ThreadPoolExecutor(4) as pool:
        entries = list(pool.map(lambda _: tools.build_cached_directory("a", "k", build), range(4)))
    assert len(directories) == 1
    assert [(entry / "file").read_text() for entry in entries] == ["content"] * 4


def test_failed_build_leaves_nothing_in_the_entry():
    def fail(directory):
        (directory / "partial").touch()
        raise OSError

    with pytest.raises(OSError):
        tools.build_cached_directory("a", "k", fail)
    assert not any(tools.build_cached_directory("a", "k", lambda directory: None).iterdir())


def test_missing_node_is_reported_in_one_line(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MissingToolError, match=r"\A[^\n]*install Node\.js 26[^\n]*\Z"):
        bundler.bundle_scripts(str)


def test_translation_stays_a_string_literal():
    source = bundler.translate_script(
        '_(\n"a \\"b\\"", { n }); get_("a")', lambda text: f"{text}\n"
    )
    assert source == '_("a \\"b\\"\\n", { n }); get_("a")'


def test_lock_files_agree_and_name_no_registry(pytestconfig):
    shipped, development = (
        json.loads((directory / "package-lock.json").read_bytes())["packages"]
        for directory in (bundler.MANIFEST_DIRECTORY, pytestconfig.rootpath)
    )
    for name in shipped.keys() - {""}:
        assert shipped[name]["integrity"] == development[name]["integrity"], name
    assert not any(
        "://" in p.get("resolved", "") for p in [*shipped.values(), *development.values()]
    )


def test_browser_and_build_have_the_same_numpy():
    pins = (bundler.MANIFEST_DIRECTORY / "wheels.txt").read_text()
    assert re.search(r"numpy==(\S+)", pins)[1] == np.__version__
