"""The Python that runs in the reader's browser. The build's kernels share its checks.

These modules are shipped to Pyodide: they import only the standard library, NumPy and each other,
and use no feature newer than Python 3.14.
"""
