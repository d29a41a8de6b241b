"""Makes the Korean particle after {numref} and {eq} agree with the number, which can change."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import ReferencesResolver, SphinxPostTransform

from bookbuild.core.particles import correct_particle


class CorrectReferenceParticles(SphinxPostTransform):
    default_priority = ReferencesResolver.default_priority + 1

    def run(self, **kwargs: object) -> None:
        for reference in list(self.document.findall(nodes.reference)):
            text = reference.astext()
            is_equation = text.startswith("(") and text.strip("(.)").replace(".", "").isdecimal()
            if is_equation or isinstance(reference, addnodes.number_reference):
                siblings = reference.parent.children
                index = reference.parent.index(reference) + 1
                if index < len(siblings) and isinstance(siblings[index], nodes.Text):
                    corrected = correct_particle(text, str(siblings[index]))
                    reference.parent[index] = nodes.Text(corrected)


def register(app: Sphinx) -> None:
    app.add_post_transform(CorrectReferenceParticles)
