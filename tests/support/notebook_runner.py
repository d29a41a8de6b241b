"""A script that runs each notebook named on its command line, and prints the failures."""

import json
import multiprocessing
import sys
import traceback
import warnings
from pathlib import Path

import matplotlib.pyplot as plt
import pandas  # noqa: F401  (imported once, before the workers fork)


def run_notebook(path):
    def show_figure():
        if "unsolved" not in Path(path).parts:  # the solved edition has the same figures
            plt.gcf().canvas.draw()
        plt.close("all")

    warnings.simplefilter("error", UserWarning)  # such as a missing glyph
    plt.show, namespace = show_figure, {"__name__": "__main__"}
    try:
        for cell in json.loads(Path(path).read_bytes())["cells"]:
            if cell["cell_type"] == "code" and "%pip" not in cell["source"]:
                exec(cell["source"], namespace)
    except Exception:
        return f"{path}\n{traceback.format_exc()}"


if __name__ == "__main__":
    with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
        failures = list(filter(None, pool.map(run_notebook, sys.argv[1:], chunksize=1)))
    sys.exit("\n".join(failures) or 0)
