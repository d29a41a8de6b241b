import json

import numpy as np
import pytest
from IPython.core.compilerop import CachingCompiler

from bookbuild.core.config import BookConfig
from bookbuild.kernel.cell_inputs import InputRecorder
from bookbuild.runtime.interpreter import handle_request


@pytest.fixture(autouse=True)
def restore_print_options():
    with np.printoptions():
        yield


@pytest.fixture
def run_cells(pytestconfig):
    """Run cells as a kernel does, and return the recorder that saw them."""

    def run(*cells):
        config = BookConfig(pytestconfig.rootpath, packages=("mlsuhak",))
        recorder = InputRecorder(config, {"__name__": "__main__"})
        for cell in ("import numpy as np", *cells):
            recorder.record_cell(cell)
            exec(compile(cell, CachingCompiler().cache(cell), "exec"), recorder.namespace)
        return recorder

    return run


@pytest.fixture
def run_request():
    """Run code as the worker does."""

    def run(code, context):
        chunks = []
        result = handle_request(json.dumps({"code": code, "context": context}), chunks.append)
        return json.loads(result) | {"output": "".join(chunks)}

    return run
