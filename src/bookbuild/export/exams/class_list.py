"""Reads the students of a class from a spreadsheet's CSV export."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bookbuild.content.terms import normalize_name
from bookbuild.core.diagnostics import ConfigurationError

MAX_STUDENT_COUNT = 500
_NAME_HEADERS = ("이름", "성명", "학생명", "name", "student name", "full name")
_ID_HEADERS = ("학번", "student id", "student number", "id")
_DELIMITERS = ",;\t"
_SCIENTIFIC_NOTATION = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


class Student(NamedTuple):
    name: str
    identifier: str


def read_class_list(path: Path, encoding: str | None) -> list[Student]:
    try:
        text = path.read_text(encoding=encoding or "utf-8-sig")
    except UnicodeError, LookupError:
        raise ConfigurationError(
            f"{path}: cannot be read as {encoding or 'UTF-8'}; save it as CSV UTF-8, or name its "
            "encoding in the exam's file, as in `encoding: cp949`"
        ) from None
    students: list[Student] = []
    for line, student in _iter_students(path, text):
        if not student.name:
            raise ConfigurationError(f"{path}:{line}: this row has no name")
        if _SCIENTIFIC_NOTATION.fullmatch(student.identifier):
            message = f"the spreadsheet rounded the ID to {student.identifier}; format it as text"
            raise ConfigurationError(f"{path}:{line}: {message}")
        if student.identifier and any(student.identifier == s.identifier for s in students):
            raise ConfigurationError(f"{path}:{line}: the ID {student.identifier} is repeated")
        if len(students) == MAX_STUDENT_COUNT:
            raise ConfigurationError(f"{path}: has more than {MAX_STUDENT_COUNT} students")
        students.append(student)
    if not students:
        raise ConfigurationError(f"{path}: has no student below its header")
    return students


def _iter_students(path: Path, text: str) -> Iterator[tuple[int, Student]]:
    """Yield each row below the header, which is the first row with a name column."""
    for delimiter in sorted(_DELIMITERS, key=text.count, reverse=True):
        rows = _iter_rows(path, text, delimiter)
        header = next((row for _line, row in rows if _find_column(row, _NAME_HEADERS) >= 0), None)
        if header:
            break
    else:
        raise ConfigurationError(f"{path}: needs a column headed {', '.join(_NAME_HEADERS)}")
    columns = _find_column(header, _NAME_HEADERS), _find_column(header, _ID_HEADERS)
    for line, row in rows:
        if any(row[len(header) :]):
            raise ConfigurationError(f"{path}:{line}: this row has more cells than the header")
        if any(row) and row != header:
            student = Student(*(dict(enumerate(row)).get(column, "") for column in columns))
            if columns[1] >= 0 and not student.identifier:
                raise ConfigurationError(f"{path}:{line}: this row has no {header[columns[1]]}")
            yield line, student


def _iter_rows(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            cells = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in row]
            yield reader.line_num, cells
    except csv.Error as error:
        raise ConfigurationError(f"{path}:{reader.line_num}: {error}") from None


def _find_column(row: list[str], headers: tuple[str, ...]) -> int:
    """Return the index of the earliest of `headers` that `row` has, or -1."""
    cells = [*map(normalize_name, row)]
    return next((cells.index(name) for name in map(normalize_name, headers) if name in cells), -1)
