"""An exam's file and its class list are read exactly, or rejected with the cause."""

import pytest

from bookbuild.core.diagnostics import ConfigurationError
from bookbuild.export.exams.class_list import read_class_list
from bookbuild.export.exams.selection import assign_variants
from bookbuild.export.exams.specification import read_exam

QUESTIONS = "questions: [{lesson: 4.10}]\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("학번,이름\n007,가 나\n8,다\n", None),
        ("\ufeff출석부,,\r\n,,\r\n성 명,학과,학번\r\n가  나,수학,007\r\n,,\r\n다,,8\r\n", None),
        ('Name;Student ID\n"가\n나";007\n다;8', None),
        ("학번\t이름\n007\t가 나\n학번\t이름\n8\t다\n", "cp949"),
    ],
)
def test_a_class_list_is_read_as_spreadsheets_save_it(tmp_path, text, encoding):
    (path := tmp_path / "class.csv").write_bytes(text.encode(encoding or "utf-8"))
    assert read_class_list(path, encoding) == [("가 나", "007"), ("다", "8")]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("이름\n가".encode("cp949"), "encoding: cp949"),
        (b"1,A\n", "needs a column headed"),
        (b"id,name\n", "has no student"),
        (b"id,name\n1,\n", ":2: this row has no name"),
        (b"id,name\n1,A\n,Total\n", ":3: this row has no id"),
        (b"id,name\n1,Doe, J\n", ":2: this row has more cells"),
        (b"id,name\n1,A\n1,B\n", ":3: the ID 1 is repeated"),
        (b"id,name\n2.03E+09,A\n", ":2: the spreadsheet rounded"),
        (b'id,name\n1,"A\n2,B\n', "unexpected end of data"),
        (b"name\n" + b"A\n" * 501, "more than 500 students"),
    ],
)
def test_a_bad_class_list_is_rejected(tmp_path, content, expected):
    (path := tmp_path / "class.csv").write_bytes(content)
    with pytest.raises(ConfigurationError, match=expected):
        read_class_list(path, None)


def test_a_lesson_number_stays_text(tmp_path):
    (path := tmp_path / "quiz.yml").write_text(f"title: Quiz\nseed: 1\ncopies: 3\n{QUESTIONS}")
    exam = read_exam(path)
    assert (exam.selectors[0].lesson, exam.seed, len(exam.students)) == ("4.10", 1, 3)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("questions: []", "needs a `title` and a list of `questions`"),
        ("questions: [", "quiz.yml:2: invalid YAML"),
        (f"copies: 2\n{QUESTIONS}", "need a `seed`"),
        (f"seed: 1\ncopies: 501\n{QUESTIONS}", "the limit is 500"),
        (f"seed: 1\ncopies: 2\nstudents: a.csv\n{QUESTIONS}", "not both"),
        (f"sead: 1\n{QUESTIONS}", "unknown key `sead`"),
        ("questions: [{points: 1}]", "question 1: needs `exercise:`"),
        ("questions: [{lesson: 1, lesson: 2}]", "a key is repeated"),
        ("questions: [{lesson: 1, points: -1}]", "`points` must be a number"),
        ("questions: [{lesson: 1, points: 1}, {lesson: 2}]", "every question, or to none"),
    ],
)
def test_a_bad_exam_file_is_rejected(tmp_path, text, expected):
    (path := tmp_path / "quiz.yml").write_text(f"title: Quiz\n{text}")
    with pytest.raises(ConfigurationError, match=expected):
        read_exam(path)


def test_variants_are_used_evenly_and_a_new_student_changes_no_other_paper():
    first, second = (assign_variants(label, 1, 8, 24) for label in ("a", "b"))
    assert sorted(first) == sorted(list(range(8)) * 3)
    assert len(set(zip(first, second, strict=True))) > 16
    assert assign_variants("a", 1, 8, 25)[:24] == first
