"""An exam's coding exercises as notebooks. Only the key's has checks, which hold answers."""

from collections.abc import Iterator

from sphinx.application import Sphinx

from bookbuild.content.code_exercises import code_exercise
from bookbuild.content.messages import _
from bookbuild.content.nodes import get_descendant
from bookbuild.core.diagnostics import ConfigurationError
from bookbuild.export.code_exercises import format_check_function, format_checks
from bookbuild.export.exams.problems import Problem
from bookbuild.export.markdown_writer import Code, Heading, MarkdownWriter
from bookbuild.export.notebooks import create_installation, format_notebook
from bookbuild.export.wheel import get_wheel_name
from bookbuild.pipeline.context import get_context


def format_exam_notebook(app: Sphinx, title: str, problems: list[Problem], *, is_key: bool) -> str:
    blocks: list[str] = [Code(format_check_function())] if is_key else []
    for number, problem in enumerate(problems, 1):
        if problem.is_coding:
            blocks.append(Heading(f"## {_('Problem %d') % number}"))
            blocks += _iter_blocks(app, problem, is_key=is_key)
    config = get_context(app).config
    if any(package in block for package in config.packages for block in blocks):
        blocks[:0] = create_installation(config, get_wheel_name(app))
    return format_notebook([Heading(f"# {title}"), *blocks])


def _iter_blocks(app: Sphinx, problem: Problem, *, is_key: bool) -> Iterator[str]:
    selection, node = problem.selection, get_descendant(problem.node, code_exercise)
    if "error" in (setup := node["setup"]):
        message = f"{selection.record.label} cannot be put in a notebook: {setup['error']}"
        raise ConfigurationError(f"{selection.selector.location}: {message}")
    writer = MarkdownWriter(app.env, selection.docname, include_solutions=False)
    for block in writer.visit_all(child for child in problem.node.children if child is not node):
        # A cell of the statement needs its lesson's variables, so it is only shown.
        yield f"```python\n{block}\n```" if isinstance(block, Code) else block
    if is_key:
        yield from map(Code, (setup["key"], node["context"]["solution"], format_checks(node)))
    else:
        yield from map(Code, (setup["student"], node.astext()))
