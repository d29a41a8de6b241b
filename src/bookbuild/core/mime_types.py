"""The types of the payloads that a kernel sends beside a cell's ordinary output."""

# JSON text, returned by a figure's `_repr_lab_` method. docs/labs.md has the format.
LAB_MIME_TYPE = "application/vnd.bookbuild.lab"
LAB_PAYLOAD_VERSION = 1
