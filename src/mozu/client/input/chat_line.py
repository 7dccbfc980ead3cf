"""The line that a player types to the others, while the game goes on."""

from collections import deque
from collections.abc import Callable

from mozu.client.input.line_editor import LineEditor
from mozu.core.content.localization import Texts
from mozu.core.settings.keys import PAD_SHIFT
from mozu.net.protocol import LONGEST_LINE

PHRASES = ("yes", "no", "follow", "wait", "help", "enemy", "thanks", "sorry", "ready", "well_played")
_STEPS = {"arrow_down": 1, "pad_down": 1, "arrow_up": -1, "pad_up": -1}


class ChatLine:
    def __init__(self, say: Callable[[str, bool], None], texts: Texts) -> None:
        """`say(text, is_team)` sends a line."""
        self.editor: LineEditor | None = None  # while it is open
        self.is_team = False
        self._say, self._texts = say, texts
        self._phrases = deque[str]()  # a ring, whose first is on the line

    def open(self, is_team: bool) -> None:
        self.editor, self.is_team = LineEditor(longest=LONGEST_LINE), is_team
        self._phrases = deque(["", *(self._texts(f"chat.phrase.{each}") for each in PHRASES)])

    def close(self) -> None:
        self.editor = None

    def press(self, key: str) -> None:
        """Up and down go through the set phrases, which is how a gamepad chats."""
        key, editor = key.removeprefix(f"{PAD_SHIFT}+"), self.editor
        if editor and key in _STEPS:
            self._phrases[0] = editor.text
            self._phrases.rotate(-_STEPS[key])
            editor.before, editor.after = self._phrases[0][:LONGEST_LINE], ""
        elif editor and key in ("enter", "pad_a") and (line := editor.enter()):
            self._say(line, self.is_team)
        if key in ("enter", "pad_a", "escape", "pad_b"):
            self.close()
