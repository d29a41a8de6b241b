import os
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from bookbuild.core import file_memo
from bookbuild.pipeline.mirroring import hash_tree, mirror_directory


@pytest.fixture
def settled_files(monkeypatch):
    """Every file counts as old enough for its result to be kept."""
    monkeypatch.setattr(file_memo, "_MIN_AGE_SECONDS", -1)


def write_files(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)
    return directory


def test_recent_file_is_read_every_time(tmp_path):
    read = Mock(wraps=Path.read_text)
    read_memoized = file_memo.memoize_by_file(read)
    path = write_files(tmp_path, {"a": "1"}) / "a"
    assert [read_memoized(path), read_memoized(path)] == ["1", "1"]
    assert read.call_count == 2


@pytest.mark.usefixtures("settled_files")
def test_settled_file_is_read_once_for_each_content_and_argument(tmp_path):
    read = Mock(wraps=Path.read_text)
    read_memoized = file_memo.memoize_by_file(read)
    path = write_files(tmp_path, {"old/a": "1"}) / "old/a"
    assert read_memoized(path) == "1"
    path = path.parent.rename(tmp_path / "new") / "a"
    assert read_memoized(path) == "1" and read.call_count == 1
    assert read_memoized(path, "ascii") == "1" and read.call_count == 2
    before = path.stat()
    time.sleep(0.05)
    path.write_text("2")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert read_memoized(path, "ascii") == "2"


@pytest.mark.usefixtures("settled_files")
def test_mirror_replaces_whatever_the_target_held(tmp_path):
    expected = {"same": "1", "changed": "2", "was_directory": "3", "was_file/a": "4", ".dot": "5"}
    source = write_files(tmp_path / "source", expected | {"excluded": "6"})
    previous = {"same": "1", "changed": "0", "was_directory/a": "", "was_file": "", "extra/a": ""}
    target = write_files(tmp_path / "target", previous | {"excluded": "6"})
    outside = write_files(tmp_path / "outside", {"kept": "7"})
    (target / "link").symlink_to(outside)
    (target / ".dot").symlink_to(outside / "kept")
    inode = (target / "same").stat().st_ino

    mirror_directory(source, target, {str(source / "excluded")})
    assert hash_tree(target) == hash_tree(write_files(tmp_path / "expected", expected))
    assert (target / "same").stat().st_ino == inode
    assert (outside / "kept").read_text() == "7"
