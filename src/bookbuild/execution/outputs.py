"""Turns what a cell published into the outputs that a notebook would keep."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from bookbuild.kernel.protocol import Output


class OutputResolver:
    """Holds one page's displays, which a later cell can update."""

    def __init__(self) -> None:
        self._displays: dict[str, list[Output]] = defaultdict(list)

    def resolve_outputs(self, published: list[Output]) -> list[Output]:
        outputs: list[Output] = []
        is_clear_pending = False
        for output in published:
            if output["output_type"] == "clear_output":
                if not (is_clear_pending := output["wait"]):
                    outputs.clear()
                continue
            # scikit-learn's diagram of an estimator needs a script; its text form does not.
            if 'class="sk-top-container' in output.get("data", {}).get("text/html", ""):
                del output["data"]["text/html"]
            if display_id := output.pop("display_id", None):
                for display in self._displays[display_id]:
                    display.update(data=output["data"], metadata=output["metadata"])
                self._displays[display_id].append(output)
            if output["output_type"] != "update_display_data":
                if is_clear_pending:
                    outputs, is_clear_pending = [], False
                outputs.append(output)
        return list(_merge_streams(outputs))


def _merge_streams(outputs: list[Output]) -> Iterator[Output]:
    for name, group in groupby(outputs, lambda output: output.get("name")):
        if name is None:
            yield from group
        else:
            lines = "".join(output["text"] for output in group).split("\n")
            text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
            yield {"output_type": "stream", "name": name, "text": text}
