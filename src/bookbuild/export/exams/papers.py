"""Prints each student's paper and key, and joins each kind into one file for the printer."""

import io
import re
from pathlib import Path

from pypdf import PdfWriter
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from bookbuild.export.exams.class_list import Student
from bookbuild.export.exams.notebooks import format_exam_notebook
from bookbuild.export.exams.problems import Problem, render_problems
from bookbuild.export.exams.selection import Selection, assign_variants
from bookbuild.export.exams.specification import Exam
from bookbuild.export.pdf_printer import Printer, open_printer, render_template
from bookbuild.export.print_translator import PageRenderer

_TEMPLATE_PATH = Path(__file__).with_name("paper.html")
_MAX_STEM_LENGTH = 60  # characters of up to 4 bytes, under the usual limit of 255 bytes

type Paper = list[Problem]


def create_papers(app: Sphinx, exam: Exam, selections: list[Selection]) -> list[Paper]:
    """Return a paper for each student, and print what the lecturer should know about them."""
    renderers = {name: PageRenderer(app, name) for name in {item.docname for item in selections}}
    student_count, columns = len(exam.students), []
    for number, selection in enumerate(selections, 1):
        variants = render_problems(app, renderers[selection.docname], selection)
        label = selection.record.label
        indices = assign_variants(label, exam.seed or 0, len(variants), student_count)
        columns.append([variants[index] for index in indices])
        if 1 < len(variants) < student_count:
            print(f"Note: problem {number} ({label}) has only {len(variants)} variants.")
        if references := ", ".join(dict.fromkeys(variants[0].references)):
            print(f"Note: problem {number} ({label}) refers to the book: {references}.")
    if student_count > 1 and all(column[0] is column[1] for column in columns):
        print("Note: no problem is a drill, so all papers have the same numbers.")
    return [list(row) for row in zip(*columns, strict=True)]


def format_file_stem(number: int, student: Student) -> str:
    """Return a name that is unique, sorts as the class list does, and is safe on any system."""
    words = re.findall(r"\w+", f"{number:03} {student.identifier} {student.name}")
    return "-".join(words)[:_MAX_STEM_LENGTH]


def write_papers(app: Sphinx, exam: Exam, papers: list[Paper], output_directory: Path) -> None:
    directories = {False: output_directory / "papers", True: output_directory / "keys"}
    for is_key, directory in directories.items():
        directory.mkdir()
        if any(problem.is_coding for problem in papers[0]):
            text = format_exam_notebook(app, exam.title, papers[0], is_key=is_key)
            name = "coding-key.ipynb" if is_key else "coding.ipynb"
            (directory / name).write_text(text, encoding="utf-8")
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    app.builder.copy_image_files()
    with open_printer(Path(app.outdir)) as printer:
        for is_key, directory in directories.items():
            _print_documents(app, printer, exam, papers, directory, is_key=is_key)


def _print_documents(
    app: Sphinx, printer: Printer, exam: Exam, papers: list[Paper], directory: Path, *, is_key: bool
) -> None:
    template, joined = _TEMPLATE_PATH.read_text(encoding="utf-8"), PdfWriter()
    suffix = "-key.pdf" if is_key else ".pdf"
    total_points = sum(problem.selection.selector.points or 0 for problem in papers[0])
    values = {"exam": exam, "is_key": is_key, "total_points": total_points}
    for number, (student, paper) in enumerate(zip(exam.students, papers, strict=True), 1):
        html = render_template(app, template, number=number, student=student, paper=paper, **values)
        pdf = printer.print_html(html)
        (directory / f"{format_file_stem(number, student)}{suffix}").write_bytes(pdf)
        if len(papers) > 1:
            joined.append(io.BytesIO(pdf), import_outline=False)
            if len(joined.pages) % 2:  # so that no sheet holds two students' pages
                joined.add_blank_page()
    if len(papers) > 1:
        joined.write(directory / f"all{suffix}")
