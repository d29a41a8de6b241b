"""Layer 3: directives, semantic nodes and the domain that records them."""

from sphinx.application import Sphinx

from bookbuild.content import (
    admonitions,
    answers,
    api_links,
    api_reference,
    citations,
    code_cells,
    code_exercises,
    domain,
    drills,
    editions,
    exercises,
    formulas,
    gated_directives,
    glossary,
    glossary_lint,
    graded_parts,
    images,
    lessons,
    markup_lint,
    messages,
    nodes,
    outlines,
    progress,
    reference_particles,
    section_ids,
    source_listing,
    term_references,
    unchecked_numbers,
)


def register(app: Sphinx) -> None:
    # Docutils' generic visitors reject an unregistered node type.
    for node_type in nodes.find_node_types():
        app.add_node(node_type)
    messages.register(app)
    domain.register(app)
    gated_directives.register(app)
    admonitions.register(app)
    answers.register(app)
    api_links.register(app)
    api_reference.register(app)
    citations.register(app)
    code_cells.register(app)
    drills.register(app)
    code_exercises.register(app)
    editions.register(app)
    exercises.register(app)
    formulas.register(app)
    glossary.register(app)
    glossary_lint.register(app)
    graded_parts.register(app)
    images.register(app)
    lessons.register(app)
    markup_lint.register(app)
    progress.register(app)
    outlines.register(app)
    reference_particles.register(app)
    section_ids.register(app)
    source_listing.register(app)
    term_references.register(app)
    unchecked_numbers.register(app)
