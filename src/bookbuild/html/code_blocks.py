"""HTML for code that wraps on a narrow screen, and for the links in it."""

import re
from contextlib import suppress

from docutils import nodes

from bookbuild.content.nodes import cell_output, find_ancestor
from bookbuild.html.base import ElementWriter

# Pygments closes every span at the end of its line.
_HIGHLIGHTED_CODE = re.compile(r"(?<=<pre><span></span>).*(?=</pre>)", re.DOTALL)
_NAME_TOKEN = re.compile(r'<span class="n">(\w+)</span>')


class CodeBlockVisitors(ElementWriter):
    def visit_literal_block(self, node: nodes.Element) -> None:
        """Make each line an element with its indentation, under which book.css wraps the line."""
        with suppress(nodes.SkipNode):
            return super().visit_literal_block(node)  # returns only for a parsed literal
        if not find_ancestor(node, cell_output):
            self.body[-1] = _HIGHLIGHTED_CODE.sub(
                lambda code: self._format_lines(code[0], node.get("links", {})), self.body[-1]
            )
        raise nodes.SkipNode

    def _format_lines(self, code: str, links: dict[tuple[int, str], str]) -> str:
        lines = []
        for index, line in enumerate(code.removesuffix("\n").split("\n")):
            for name in _NAME_TOKEN.findall(line) if links else ():
                if uri := links.get((index, name)):
                    link = self.format_element("a", "", name, href=uri)
                    line = line.replace(f'<span class="n">{name}</span>', link)
            text = re.sub("<[^>]*>", "", line)
            indent = len(text) - len(text.lstrip(" "))
            style = f' style="--indent:{indent}ch"' if indent else ""
            lines.append(f'<span class="line"{style}>{line}\n</span>')
        return "".join(lines)
