"""Time a lecturer's other commands, each on a small and a large input, after a first build."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import book_variants
import yaml
from processes import create_edit, run_command

UPDATE_COMMAND = (sys.executable, "-m", "bookbuild.update_numbers")
EXAM_LESSONS = ("4.1", "5.2", "7.1")


def time_exam(root: Path, paper_count: int) -> float:
    questions = [{"lesson": lesson, "difficulty": "easy"} for lesson in EXAM_LESSONS]
    exam = {"title": "시험", "seed": paper_count, "copies": paper_count, "questions": questions}
    (path := root / f"private/exam-{paper_count}.yml").parent.mkdir(exist_ok=True)
    path.write_text(yaml.safe_dump(exam), encoding="utf-8")
    return run_command(root, (sys.executable, "-m", "bookbuild.export.exams", str(path)))[0]


def iter_timings(root: Path) -> Iterator[tuple[str, float]]:
    run_command(root)
    create_edit("book/11-neural-networks/softmax.md", "0.408{=", "0.5{=")(root)
    yield "`make update-numbers`, one wrong number", run_command(root, UPDATE_COMMAND)[0]
    create_edit("data/README.md", "\n", "\n\n")(root)  # any change in data/ runs every page
    yield "`make update-numbers`, after a change in `data/`", run_command(root, UPDATE_COMMAND)[0]
    for chapters in ("4", "4-9"):
        for has_pdf in (False, True):
            seconds, _ = run_command(root, BOOK_CHAPTERS=chapters, BOOK_PDF=str(int(has_pdf)))
            yield f"`BOOK_CHAPTERS={chapters}`, {'with' if has_pdf else 'without'} PDF", seconds
    yield "`make pdf`", run_command(root, BOOK_PDF="1")[0]
    for paper_count in (1, 10, 100):
        yield f"`make exam`, `copies: {paper_count}`", time_exam(root, paper_count)


def main() -> None:
    print("| Command | Seconds |\n|---|--:|")
    with tempfile.TemporaryDirectory() as directory:
        for name, seconds in iter_timings(book_variants.copy_book(Path(directory))):
            print(f"| {name} | {seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
