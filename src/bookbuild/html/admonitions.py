"""HTML for pitfalls, check questions, goals, proofs and exercises."""

from docutils import nodes

from bookbuild.content import nodes as book_nodes
from bookbuild.content.exercises import get_difficulty_names
from bookbuild.content.messages import _
from bookbuild.html.base import ElementWriter


class AdmonitionVisitors(ElementWriter):
    def visit_pitfall(self, node: nodes.Element) -> None:
        self.open_element(node, "div", "box pitfall", role="note")

    def visit_question(self, node: nodes.Element) -> None:
        self.open_element(node, "div", "box question")

    def visit_question_answer(self, node: nodes.Element) -> None:
        self.open_details(node, "", _("Show the answer"))

    def visit_details(self, node: nodes.Element) -> None:
        self.open_element(node, "details", "box optional")

    def visit_box_title(self, node: nodes.Element) -> None:
        if isinstance(node.parent, book_nodes.details):
            self.open_element(node, "summary")
            return
        is_pitfall = isinstance(node.parent, book_nodes.pitfall)
        kind = _("Common misconception") if is_pitfall else _("Check question")
        self.open_element(node, "p", "box-title")
        self.body.append(self.format_element("span", "box-kind", kind) + " ")

    def visit_proof(self, node: nodes.Element) -> None:
        self.open_element(node, "div", "proof")
        self.body.append(self.format_element("p", "box-kind", _("Proof")))

    def visit_goals(self, node: nodes.Element) -> None:
        is_summary = isinstance(node.parent, book_nodes.lesson_summary)
        self.open_element(node, "div", "goals" if is_summary else "box goals")
        if node["advanced"]:
            self.body.append(self.format_element("p", "advanced", _("Advanced")))
        if not is_summary:
            self.body.append(self.format_element("p", "box-kind", _("Learning goals")))

    def visit_lesson_list(self, node: nodes.Element) -> None:
        self.open_element(node, "ol", "lessons")

    def visit_lesson_summary(self, node: nodes.Element) -> None:
        self.open_element(node, "li")

    def visit_solution(self, node: nodes.Element) -> None:
        self.open_details(node, "solution", _("Show the solution"))

    def depart_title(self, node: nodes.Element) -> None:
        if isinstance(node.parent, book_nodes.exercise):
            difficulty = node.parent["difficulty"]
            name = get_difficulty_names()[difficulty]
            self.body.append(" " + self.format_element("span", f"difficulty {difficulty}", name))
        super().depart_title(node)
