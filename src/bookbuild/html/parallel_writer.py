"""Writes pages in forked processes while the build resolves the next ones."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import batched

from docutils import nodes
from sphinx.builders import Builder
from sphinx.errors import SphinxParallelError
from sphinx.util.parallel import ParallelTasks

from bookbuild.pipeline.context import get_context

PAGES_PER_PROCESS = 4

type Batch = list[tuple[str, nodes.document]]


def can_write_in_parallel(builder: Builder, page_count: int) -> bool:
    return (
        page_count > 3 * PAGES_PER_PROCESS
        and get_context(builder.app).config.start_method == "forkserver"
        and (os.process_cpu_count() or 1) > 1
        and all(extension.parallel_write_safe for extension in builder.app.extensions.values())
    )


def write_in_parallel(builder: Builder, docnames: Sequence[str]) -> list[str]:
    """Return the `docnames` that were not written, for the caller to write and to see why.

    Sphinx's own parallel writer can discard a process's error, and with it the pages.
    """
    pending = dict.fromkeys(docnames)

    def write_batch(batch: Batch) -> None:
        for docname, doctree in batch:
            builder.write_doc(docname, doctree)

    def record_batch(batch: Batch, result: None) -> None:
        for docname, _ in batch:
            del pending[docname]

    tasks = ParallelTasks(os.process_cpu_count() or 1)
    with suppress(SphinxParallelError, EOFError):
        for names in batched(docnames, PAGES_PER_PROCESS, strict=False):
            batch = [(name, builder.env.get_and_resolve_doctree(name, builder)) for name in names]
            for docname, doctree in batch:
                builder.write_doc_serialized(docname, doctree)
            tasks.add_task(write_batch, batch, record_batch)
        tasks.join()
    return list(pending)
