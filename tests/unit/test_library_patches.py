import itertools

import pytest
from docutils import nodes
from docutils.core import publish_doctree

from bookbuild.pipeline import library_patches

SOURCE = "Title\n=====\n\n- *a* b **c**\n\n  - d *e*\n- f\n\nLast *g*."
CONDITIONS = [None, nodes.Text, nodes.Inline, nodes.list_item, lambda node: "e" in node.astext()]


@pytest.fixture
def search_both_ways(monkeypatch):
    def search(collect):
        results = []
        for function in (library_patches._find_library_nodes, library_patches.find_nodes):
            monkeypatch.setattr(nodes.Node, "findall", function)
            results.append(collect(publish_doctree(SOURCE)))
        return results

    return search


@pytest.mark.parametrize("condition", CONDITIONS)
def test_traversal_equals_the_librarys(search_both_ways, condition):
    def collect(tree):
        return [
            [str(node) for node in start.findall(condition, *flags)]
            for start in tree.findall()
            for flags in itertools.product([True, False], repeat=4)
        ]

    expected, actual = search_both_ways(collect)
    assert actual == expected and any(expected)


@pytest.mark.parametrize("condition", [nodes.Inline, lambda node: isinstance(node, nodes.Inline)])
@pytest.mark.parametrize("replacement_count", [0, 1, 2])
def test_traversal_of_an_edited_tree_equals_the_librarys(
    search_both_ways, condition, replacement_count
):
    def collect(tree):
        visited = []
        for node in tree.findall(condition):
            visited.append(str(node))
            if isinstance(node, nodes.emphasis):
                node.replace_self([nodes.literal("", "x") for _ in range(replacement_count)])
        return visited, str(tree)

    expected, actual = search_both_ways(collect)
    assert actual == expected
