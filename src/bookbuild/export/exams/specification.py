"""Reads and validates an exam's YAML file."""

import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import yaml

from bookbuild.core.diagnostics import ConfigurationError
from bookbuild.export.exams.class_list import MAX_STUDENT_COUNT, Student, read_class_list

_TEXT = (r"(?s)\s*\S.*", "text")
# The pattern of each key's value, and its description for an error message.
_EXAM_KEYS = {
    "title": _TEXT,
    "instructions": _TEXT,
    "seed": (r"[0-9]{1,18}", "a non-negative integer"),
    "copies": (r"[1-9][0-9]{0,8}", "a positive integer"),
    "students": _TEXT,
    "encoding": _TEXT,
}
_QUESTION_KEYS = {
    "exercise": _TEXT,
    "lesson": _TEXT,
    "difficulty": (r"easy|medium|hard", "easy, medium or hard"),
    "points": (r"[0-9]{1,4}(\.[0-9]{1,2})?", "a number, such as 10 or 2.5"),
    "space": (r"1?[0-9]|2[0-2]", "a height in centimetres, from 0 to 22"),
}


@dataclass(frozen=True)
class Selector:
    """An item of `questions`. An exercise must match each of its first three fields that is set."""

    exercise: str
    lesson: str
    difficulty: str
    points: Decimal | None  # for each exercise
    space: int | None  # in centimetres
    location: str  # starts an error message


@dataclass(frozen=True)
class Exam:
    title: str
    instructions: str
    seed: int | None  # None for the variants that the book prints
    students: list[Student]
    selectors: list[Selector]


class _Loader(yaml.BaseLoader):
    """Keeps each scalar as text, so that lesson 4.10 is not 4.1, and rejects a repeated key."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            problem = "a key is repeated; each question starts with its own `- `"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
        return mapping


def read_exam(path: Path) -> Exam:
    try:
        settings = yaml.load(path.read_bytes(), _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ConfigurationError(f"{path}:{line}: invalid YAML: {error.problem}") from None
    except yaml.YAMLError:
        raise ConfigurationError(f"{path}: is not UTF-8 text; save it as UTF-8") from None
    items = settings.pop("questions", None) if isinstance(settings, dict) else None
    if not items or not isinstance(items, list) or "title" not in settings:
        raise ConfigurationError(f"{path}: an exam needs a `title` and a list of `questions`")
    _validate_mapping(settings, _EXAM_KEYS, str(path))
    selectors = [_parse_selector(item, f"{path}: question {i}") for i, item in enumerate(items, 1)]
    if len({selector.points is None for selector in selectors}) > 1:
        raise ConfigurationError(f"{path}: give `points` to every question, or to none")
    return Exam(
        settings["title"],
        settings.get("instructions", ""),
        int(settings["seed"]) if "seed" in settings else None,
        _read_students(settings, path),
        selectors,
    )


def _read_students(settings: dict[str, str], path: Path) -> list[Student]:
    if "copies" in settings and "students" in settings:
        raise ConfigurationError(f"{path}: set `copies` or `students`, not both")
    if settings.keys() & {"copies", "students"} and "seed" not in settings:
        raise ConfigurationError(f"{path}: `copies` and `students` need a `seed`: any integer")
    if "students" in settings:
        return read_class_list(path.parent / settings["students"], settings.get("encoding"))
    if (count := int(settings.get("copies", 1))) > MAX_STUDENT_COUNT:
        raise ConfigurationError(f"{path}: `copies` is {count}; the limit is {MAX_STUDENT_COUNT}")
    return [Student("", "")] * count


def _parse_selector(item: Any, location: str) -> Selector:
    if not isinstance(item, dict) or not item.keys() & {"exercise", "lesson", "difficulty"}:
        raise ConfigurationError(f"{location}: needs `exercise:`, `lesson:` or `difficulty:`")
    _validate_mapping(item, _QUESTION_KEYS, location)
    return Selector(
        item.get("exercise", ""),
        item.get("lesson", ""),
        item.get("difficulty", ""),
        Decimal(item["points"]) if "points" in item else None,
        int(item["space"]) if "space" in item else None,
        location,
    )


def _validate_mapping(
    mapping: dict[str, Any], keys: dict[str, tuple[str, str]], location: str
) -> None:
    for key, value in mapping.items():
        if key not in keys:
            raise ConfigurationError(f"{location}: unknown key `{key}`; known: {', '.join(keys)}")
        pattern, description = keys[key]
        if not isinstance(value, str) or not re.fullmatch(pattern, value):
            raise ConfigurationError(f"{location}: `{key}` must be {description}, not {value!r}")
