"""The line that a player types to the others, while the game goes on."""

from collections.abc import Callable

from mozu.client.input.line_editor import LineEditor
from mozu.net.protocol import LONGEST_LINE


class ChatLine:
    def __init__(self, say: Callable[[str, bool], None]) -> None:
        """`say(text, is_team)` sends a line."""
        self.editor: LineEditor | None = None  # while it is open
        self.is_team = False
        self._say = say

    def open(self, is_team: bool) -> None:
        self.editor, self.is_team = LineEditor(longest=LONGEST_LINE), is_team

    def close(self) -> None:
        self.editor = None

    def press(self, key: str) -> None:
        if key == "enter" and self.editor and (line := self.editor.enter()):
            self._say(line, self.is_team)
        if key in ("enter", "escape", "pad_b"):
            self.close()
