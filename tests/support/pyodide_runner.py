"""Runs code in the Pyodide of a built site, under Node.js."""

import json
import subprocess
from pathlib import Path


def run_in_pyodide(site_directory, requests):
    """Return each request's `RunResult`, with its printed text under "output"."""
    script = Path(__file__).with_name("run_in_pyodide.js")
    process = subprocess.run(
        ["node", script, site_directory / "_static/python"],
        input=json.dumps(requests),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert process.returncode == 0, process.stderr[-3000:]
    return json.loads(process.stdout)
