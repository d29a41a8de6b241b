"""The semantic nodes of the document model. Each output format has a visitor for them."""

from collections.abc import Iterator

from docutils import nodes


class box_title(nodes.TextElement):
    """The title of a `pitfall`, `question` or `details`."""


class pitfall(nodes.General, nodes.Element):
    """A mistaken belief, in a `box_title`, and its refutation."""


class question(nodes.General, nodes.Element):
    """A check question, in a `box_title`, and its `question_answer`."""


class question_answer(nodes.Element):
    pass


class details(nodes.General, nodes.Element):
    """Optional reading under a `box_title`."""


class numbered_box(nodes.admonition):
    """A `title` and a body. Sphinx numbers each subclass separately."""


class theorem(numbered_box):
    pass


class definition_box(numbered_box):
    pass


class proof(nodes.General, nodes.Element):
    pass


class exercise(numbered_box):
    """A problem and its `solution`. Attributes: `label`, `difficulty`, `given`."""


class solution(nodes.General, nodes.Element):
    """Attribute: the exercise's `label`."""


class goals(nodes.General, nodes.Element):
    """What a lesson teaches, and a `location_list` of its prerequisites. Attribute: `advanced`."""


class lesson_list(nodes.General, nodes.Element):
    """A chapter's `lesson_summary` nodes."""


class lesson_summary(nodes.Element):
    """A link to a lesson, and its `goals`."""


class code_cell(nodes.General, nodes.Element):
    """A `cell_source` and a `cell_output`, either of which can be absent.

    Attributes: `index` into `Page.cells`; `fold`, which is "input", "output", "all" or "".
    """


class api_example(code_cell):
    """An example in the function reference. It is not a cell of its page, and has no `index`."""


class cell_source(nodes.Element):
    pass


class cell_output(nodes.Element):
    pass


class lab(nodes.General, nodes.Element):
    """The static image of a figure with sliders. Attributes: `name`, `payload`, `svg`."""


class source_listing(nodes.General, nodes.Element):
    """A `literal_block` from the book's source. Attributes: `module`, `name`."""


class glossary_index(nodes.General, nodes.TextElement):
    """References to the sections of the glossary."""


class term_entry(nodes.definition_list_item):
    """A `term` and its `definition`. Attribute: `anchor`."""


class english_name(nodes.Inline, nodes.TextElement):
    pass


class term_aliases(nodes.paragraph):
    pass


class term_reference(nodes.reference):
    """A term in a lesson, linked to its entry. Attribute: the entry's `term` name."""


class location_list(nodes.General, nodes.TextElement):
    """A caption and references to lessons, appended when references are resolved."""


def find_node_types(base: type[nodes.Element] = nodes.Element) -> set[type[nodes.Element]]:
    """Return the node types that this package has defined, except those that Sphinx numbers."""
    subclasses = set(base.__subclasses__()) - {numbered_box}
    own = {subclass for subclass in subclasses if subclass.__module__.startswith("bookbuild.")}
    return own.union(*map(find_node_types, subclasses))


def get_descendant[T: nodes.Node](parent: nodes.Node, node_type: type[T]) -> T:
    return next(iter(parent.findall(node_type, include_self=False)))


def find_children[T: nodes.Node](parent: nodes.Element, node_type: type[T]) -> Iterator[T]:
    return (child for child in parent.children if isinstance(child, node_type))


def find_ancestor[T: nodes.Node](node: nodes.Node, node_type: type[T]) -> T | None:
    ancestor: nodes.Node | None = node.parent
    while ancestor is not None and not isinstance(ancestor, node_type):
        ancestor = ancestor.parent
    return ancestor
