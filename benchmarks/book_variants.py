"""Copies of the book to time: as it is, for stock Jupyter Book, and several times its size."""

import copy
import re
import shutil
from pathlib import Path

import yaml

from bookbuild.parsing.markers import strip_markers
from bookbuild.parsing.page import Cell, Page, read_page

REPOSITORY = Path(__file__).parents[1]
STOCK_CONFIG = {
    "title": "실행하며 배우는 기계학습 수학",
    "only_build_toc_files": True,
    "bibtex_bibfiles": ["references.bib"],
    "execute": {"execute_notebooks": "force"},
    "sphinx": {"config": {"language": "ko", "nb_execution_raise_on_error": True}},
}
# Our directives, as the nearest thing that stock Jupyter Book has.
STOCK_REPLACEMENTS = {
    r"```\{source\} (\S+)\.(\w+)": lambda match: (
        f"```{{literalinclude}} /src/{match[1].replace('.', '/')}.py\n:pyobject: {match[2]}"
    ),
    r"```\{(?:pitfall|solution|details)-(?:start|end)\}(.*)\n```": r"\1",
    r"\{(?:exercise|question|drill|details|theorem|definition)\}": "{admonition}",
    r"\{answer\}(.*)": r"{admonition} 답\n\1",
    r"\{(?:choices|hints|goals|proof|solution)\}": "{note}",
    r"\{code-exercise\}": "python",
    r"(?m)^:(?:given|advanced|requires|unit|variants|seed):.*\n": "",
    r"(?m)^:label:": ":name:",
    r"\{numref\}`(ex-[\w-]+)`": r"{ref}`연습문제 <\1>`",
}
LABEL = re.compile(
    r"(?m)^(\(|:(?:label|name|figure): |```\{solution-start\} |.*\$\$ \()([a-z][\w-]*(?:\)=?)?)$"
)


def copy_book(root: Path) -> Path:
    for directory in ("book", "src", "data"):
        shutil.copytree(REPOSITORY / directory, root / directory)
    for file in (
        "_config.yml",
        "_toc.yml",
        "references.bib",
        "pyproject.toml",
        "README.md",
        "LICENSE",
    ):
        shutil.copy(REPOSITORY / file, root)
    return root


def create_stock_book(root: Path) -> Path:
    """The same cells and text, with stock's theme and execution, and no check."""
    copy_book(root)
    (root / "_config.yml").write_text(yaml.safe_dump(STOCK_CONFIG), encoding="utf-8")
    for file in root.glob("book/**/*.md"):
        page = read_page(root, file.relative_to(root).as_posix())
        file.write_text(_format_stock_page(page), encoding="utf-8")
    return root


def _format_stock_page(page: Page) -> str:
    pieces = page.lines[: page.body_start]
    for part in page.iter_segments():
        if not isinstance(part, Cell):
            pieces.append(part[1])
            continue
        options = dict(part.options)
        if name := options.pop("figure", None):
            figure = {"name": name, "caption": strip_markers(options.pop("caption"))}
            options["mystnb"] = {
                "figure": figure,
                "image": {"alt": strip_markers(options.pop("alt"))},
            }
            options["tags"] = ["hide-input"]
        pieces.append(
            f"```{{code-cell}} ipython3\n---\n{yaml.safe_dump(options)}---\n{part.code}\n```"
        )
    text = strip_markers("\n".join(pieces))
    for pattern, replacement in STOCK_REPLACEMENTS.items():
        text = re.sub(pattern, replacement, text)
    return text


def create_enlarged_book(root: Path, copy_count: int) -> Path:
    """The book with its chapters repeated under new labels."""
    copy_book(root)
    toc = yaml.safe_load((root / "_toc.yml").read_text(encoding="utf-8"))
    parts = [part for part in toc["parts"] if part.get("numbered")]
    for number in range(1, copy_count):
        for part in copy.deepcopy(parts):
            toc["parts"].append(part)
            for chapter in part["chapters"]:
                for page in (chapter, *chapter["sections"]):
                    text = (root / f"{page['file']}.md").read_text(encoding="utf-8")
                    page["file"] += f"-{number}"
                    relabelled = LABEL.sub(rf"\1copy{number}-\2", text)
                    (root / f"{page['file']}.md").write_text(relabelled, encoding="utf-8")
    (root / "_toc.yml").write_text(yaml.safe_dump(toc), encoding="utf-8")
    return root
