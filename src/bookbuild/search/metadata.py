"""The glossary's terms and the reference's functions, with the sections that teach them."""

from typing import Any

from sphinx.environment import BuildEnvironment

from bookbuild.content.api_usage import ApiObject, get_usage_locations
from bookbuild.content.domain import get_domain
from bookbuild.content.locations import Location
from bookbuild.content.terms import get_glossary


def create_metadata(env: BuildEnvironment) -> dict[str, Any]:
    glossary, locations = get_glossary(env), get_usage_locations(env)
    return {
        "terms": [
            {
                "name": term.name,
                "english": term.english,
                "variants": term.variants,
                "definition": term.definition,
                "entry": Location(glossary.docname, term.anchor),
                "locations": glossary.get_locations(term),
            }
            for term in glossary.terms.values()
        ],
        "functions": [
            {
                "name": item.name,
                "locations": [*locations[item.anchor], Location(docname, item.anchor)],
            }
            for docname, item in get_domain(env).iter_records(ApiObject)
        ],
    }
