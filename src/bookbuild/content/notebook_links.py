"""Where a page's notebooks are published."""

from urllib.parse import quote

from bookbuild.core.config import BookConfig

NOTEBOOK_DIRECTORY = "notebooks"
# Colab opens notebooks only from a branch, to which the publishing workflow pushes them.
_COLAB_URL = "https://colab.research.google.com/github/{repository}/blob/notebooks/{name}"


def get_notebook_name(config: BookConfig, docname: str, edition: str) -> str:
    """The editions' file names differ, so that one download does not replace the other."""
    suffix = "" if edition == "solved" else f"-{edition}"
    return f"{edition}/{docname.removeprefix(config.pages_directory + '/')}{suffix}.ipynb"


def get_colab_url(config: BookConfig, docname: str) -> str | None:
    if not config.repository:
        return None
    name = quote(get_notebook_name(config, docname, "solved"))
    return _COLAB_URL.format(repository=config.repository.name, name=name)
