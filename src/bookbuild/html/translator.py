"""The HTML translator: the visitors of all semantic nodes."""

from bookbuild.html.admonitions import AdmonitionVisitors
from bookbuild.html.code_blocks import CodeBlockVisitors
from bookbuild.html.code_cells import CodeCellVisitors
from bookbuild.html.labs import LabVisitors
from bookbuild.html.questions import QuestionVisitors
from bookbuild.html.text import TextVisitors


class BookTranslator(
    AdmonitionVisitors,
    CodeCellVisitors,
    CodeBlockVisitors,
    LabVisitors,
    QuestionVisitors,
    TextVisitors,
):
    pass
