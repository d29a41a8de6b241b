"""Prints a worksheet or an exam, with its keys, from the book in the working directory."""

import argparse
import io
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from jupyter_book.config import get_final_config
from sphinx import locale
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from bookbuild.core.config import VariantRequest
from bookbuild.core.diagnostics import BookError, ConfigurationError, format_count
from bookbuild.export.chromium import check_chromium
from bookbuild.export.exams.papers import create_papers, write_papers
from bookbuild.export.exams.selection import derive_first_seed, select_exercises
from bookbuild.export.exams.specification import Exam, read_exam
from bookbuild.export.print_translator import PageRenderer
from bookbuild.pipeline.context import get_context
from bookbuild.pipeline.exam_pages import find_drill_labels, is_private_page
from bookbuild.pipeline.settings_files import find_settings_errors, read_config


def print_exam(root: Path, exam_path: Path, output_directory: Path) -> int:
    """Create `output_directory`, complete or not at all, and return the exit status."""
    exam = read_exam(exam_path)
    if output_directory.exists():
        raise ConfigurationError(f"{output_directory} exists; move it, or give another --output")
    if errors := find_settings_errors(root):
        raise ConfigurationError(str(errors[0]))
    config = read_config(root)
    sources = (config.pages_directory, config.source_directory, config.data_directory)
    for name in ("_build", "_static", *sources):
        if output_directory.resolve().is_relative_to((root / name).resolve()):
            raise ConfigurationError(f"{output_directory} is in {name}/, which can be published")
    check_chromium()
    # Only a build resolves the selection, and only a later one can run the selected drills again.
    requests: dict[str, VariantRequest] = {}
    if status := _run_build(root, {}, partial(_request_variants, exam, requests)):
        return status
    output_directory.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output_directory.parent, prefix=".exam-") as name:
        Path(name, ".gitignore").write_text("*\n", encoding="utf-8")
        if status := _run_build(root, requests, partial(_write_exam, exam, Path(name))):
            return status
        Path(name).rename(output_directory)
    count = format_count(len(exam.students), "paper")
    print(f"Wrote {count} to {output_directory / 'papers'}; keys: {output_directory / 'keys'}.")
    return 0


def _request_variants(exam: Exam, requests: dict[str, VariantRequest], app: Sphinx) -> None:
    """Add the selected drills to `requests`, and check the formulas and links of private pages."""
    pages = get_context(app).book.pages
    for selection in select_exercises(app.env, exam.selectors):
        label = selection.record.label
        if exam.seed is not None and label in find_drill_labels(pages[selection.docname]).values():
            requests[label] = VariantRequest(derive_first_seed(exam.seed), len(exam.students))
    for docname in filter(is_private_page, pages):
        renderer = PageRenderer(app, docname)
        renderer.render(renderer.doctree.children)
        renderer.render_hints(renderer.doctree)
        renderer.render_key(renderer.doctree)


def _write_exam(exam: Exam, output_directory: Path, app: Sphinx) -> None:
    papers = create_papers(app, exam, select_exercises(app.env, exam.selectors))
    print(f"Printing {format_count(len(papers), 'paper')}, with keys.", flush=True)
    write_papers(app, exam, papers, output_directory)


def _run_build(
    root: Path, requests: dict[str, VariantRequest], on_checked: Callable[[Sphinx], None]
) -> int:
    """Read and check the book with its private pages. The site is neither written nor replaced."""
    overrides = {"external_toc_path": "_toc.yml", "latex_individualpages": False}
    settings, _metadata = get_final_config(
        user_yaml=root / "_config.yml", cli_config=overrides, sourcedir=root
    )
    settings["bookbuild_exam_variants"] = requests
    locale.translators.clear()
    with patch_docutils(None), docutils_namespace():
        build_directory = root / "_build"
        app = Sphinx(
            root,
            None,
            build_directory / "html",
            build_directory / ".doctrees",
            "html",
            settings,
            io.StringIO(),
        )
        app.connect("exam-checked", on_checked)
        app.build()
    return app.statuscode


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exam", type=Path, help="the YAML file that selects the exercises")
    parser.add_argument("--output", type=Path, help="a new directory; default: EXAM without .yml")
    options = parser.parse_args(arguments)
    try:
        return print_exam(Path.cwd(), options.exam, options.output or options.exam.with_suffix(""))
    except (BookError, OSError) as error:
        print(error, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
