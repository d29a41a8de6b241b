"""Stable section anchors: the section's label, or else its heading."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform


class AssignSectionIds(SphinxTransform):
    """Replace docutils' #id2 and #id3, which shift whenever a section is added."""

    default_priority = 260  # after labels move onto their sections, before Sphinx sorts the ids

    def apply(self, **kwargs: object) -> None:
        document = self.document
        for section in document.findall(nodes.section):
            automatic, *labels = section["ids"]
            if not labels:
                slug = "-".join(re.findall(r"\w+", section[0].astext().lower())) or "section"
                anchor, count = slug, 1
                while document.ids.get(anchor, section) is not section:
                    count += 1
                    anchor = f"{slug}-{count}"
                labels = [anchor]
            section["ids"] = labels
            del document.ids[automatic]
            document.ids[labels[0]] = section
            for name in section["names"]:
                if document.nameids.get(name) == automatic:
                    document.nameids[name] = labels[0]


def register(app: Sphinx) -> None:
    app.add_transform(AssignSectionIds)
