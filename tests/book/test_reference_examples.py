"""Each example of the function reference, as its copy button gives it."""

import matplotlib.pyplot as plt
from bs4 import BeautifulSoup


def test_every_example_runs_alone_and_prints_what_the_page_shows(book_html, capsys):
    page = BeautifulSoup((book_html / "book/appendix/reference.html").read_bytes(), "html.parser")
    entries = page.select("section section section")
    assert entries and all(entry.select(".cell") for entry in entries)
    for example in page.select(".cell"):
        with plt.rc_context():
            exec(example.pre.text, {})
        expected = "".join(output.text for output in example.select(".cell_output pre"))
        assert capsys.readouterr().out == expected, example.pre.text
