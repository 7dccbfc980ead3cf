"""A spoken line that is too long for its place is shown a page at a time."""

from mozu.client.ui.canvas import Label
from mozu.sim.state.story import DialogueLine, Transmission


class Pages:
    def __init__(self, label: Label) -> None:
        self._label = label
        self._wrapped_for, self._rows = ("", 0, 0), [""]

    def at(
        self, text: str, width: int, most_rows: int, line: DialogueLine | Transmission, tick: float
    ) -> list[str]:
        if self._wrapped_for != (wanted := (text, width, self._label.pixels)):
            self._wrapped_for, self._rows = wanted, self._label.wrapped(text, width)
        share = max(tick - line.since, 0.0) / max(line.until - line.since, 1)
        row = min(int(len(self._rows) * share), len(self._rows) - 1)
        return self._rows[row - row % most_rows :][:most_rows]
