"""Finds the exercises that an exam selects, and gives each student a variant of each drill."""

import difflib
import random
from collections.abc import Iterator
from typing import NamedTuple

from sphinx.environment import BuildEnvironment

from bookbuild.content.domain import get_domain
from bookbuild.content.exercises import ExerciseRecord
from bookbuild.content.locations import format_section_number, resolve_label
from bookbuild.core.diagnostics import ConfigurationError
from bookbuild.export.exams.specification import Selector


class Selection(NamedTuple):
    docname: str
    record: ExerciseRecord
    number: str  # in the book; empty for a private exercise
    selector: Selector


def select_exercises(env: BuildEnvironment, selectors: list[Selector]) -> list[Selection]:
    """Return the exercises of each selector in turn, in reading order."""
    selections: dict[str, Selection] = {}
    for selector in selectors:
        if not (matches := _find_matches(env, selector)):
            raise ConfigurationError(f"{selector.location}: selects no exercise")
        for match in matches:
            if selections.setdefault(label := match.record.label, match) is not match:
                raise ConfigurationError(f"{selector.location}: selects {label} a second time")
    return list(selections.values())


def _find_matches(env: BuildEnvironment, selector: Selector) -> list[Selection]:
    candidates = list(_iter_exercises(env, selector))
    if name := selector.exercise:
        labels = [item.record.label for item in candidates]
        candidates = [item for item in candidates if name in (item.record.label, item.number)]
        if not candidates:
            similar = "".join(
                f"; did you mean {s}?" for s in difflib.get_close_matches(name, labels, 1)
            )
            raise ConfigurationError(f"{selector.location}: unknown exercise {name!r}{similar}")
    if selector.lesson:
        docnames = _find_lessons(env, selector)
        candidates = [item for item in candidates if item.docname in docnames]
    return [item for item in candidates if selector.difficulty in ("", item.record.difficulty)]


def _iter_exercises(env: BuildEnvironment, selector: Selector) -> Iterator[Selection]:
    for docname in env.collect_relations():
        numbers = env.toc_fignumbers.get(docname, {}).get("exercise", {})
        is_numbered = bool(format_section_number(env, docname))
        for record in get_domain(env).get_records(ExerciseRecord, docname):
            number = ".".join(map(str, numbers[record.anchor])) if is_numbered else ""
            yield Selection(docname, record, number, selector)


def _find_lessons(env: BuildEnvironment, selector: Selector) -> set[str]:
    """Return the page with this number or title label, and its lessons if it is a chapter."""
    name = selector.lesson
    docname = next((d for d in env.found_docs if format_section_number(env, d) == name), None)
    if not docname and (location := resolve_label(env, name)):
        section = env.get_doctree(location.docname).ids[location.anchor]
        docname = location.docname if section.parent is section.document else None
    if not docname:
        raise ConfigurationError(
            f"{selector.location}: unknown lesson {name!r}; "
            "give the number of a lesson or a chapter, or the label of its title"
        )
    return {docname, *env.toctree_includes.get(docname, ())}


def derive_first_seed(exam_seed: int) -> int:
    """Return a drill seed far from those of the published variants, and of another exam's."""
    return (exam_seed + 1) * 10**6


def assign_variants(label: str, seed: int, variant_count: int, student_count: int) -> list[int]:
    """Return a variant index for each student. None repeats until all have been used.

    Each repetition is shuffled, or two students would share the variants of every drill.
    """
    generator, indices = random.Random(f"{label}/{seed}"), list(range(variant_count))
    while len(indices) < student_count:
        indices += generator.sample(range(variant_count), variant_count)
    return indices[:student_count]
