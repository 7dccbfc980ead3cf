"""What the players have said, and who has come and gone. Their words never pass through `Texts`."""

from collections import deque
from typing import NamedTuple

from mozu.client.input.chat_line import ChatLine
from mozu.client.input.line_editor import LineEditor
from mozu.client.ui.canvas import AMBER, BLUE, GREY, WHITE
from mozu.client.ui.hud import Hud
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import SMALL, Block, Column, Part, Plate, Row, Style, Text, fade, laid
from mozu.core.content.localization import Texts
from mozu.sim.events import Chat, Event, Join
from mozu.sim.events import Part as Parting

CHAT = Panel("chat", "bottom left", 50, 440, is_steady=True)
CHAT_LINE = Panel("chat_line", "bottom left", 54, 440, is_steady=True)
_SECONDS, _LETTER_SECONDS, _FADE_SECONDS = 8.0, 0.05, 1.0
_NEWS = {Join: "chat.joined", Parting: "chat.left"}
_MOST_LINES, _MOST_ROWS, _SIZE = 6, 12, 15
_TALLEST = 0.3  # of the window


class _Line(NamedTuple):
    part: Part
    until: float


class _Said(NamedTuple):
    """The name has a colour of its own, so that nobody can type another's. Long words begin under it."""

    name: str
    words: Text
    is_team: bool

    def lay(self, style: Style, room: int, fill: int) -> Block:
        name = Text(self.name, _SIZE, BLUE if self.is_team else AMBER)
        short = laid(Row((name, self.words._replace(rows=1, progress=None))), style, room)
        return laid(Column((name, self.words), 0, "left"), style, room) if short.is_cut else short


class _Newest(NamedTuple):
    """As many of the last lines as leave the player his view."""

    lines: tuple[Part, ...]

    def lay(self, style: Style, room: int, fill: int) -> Block:
        tails = (laid(Column(self.lines[first:], 2, "left"), style, room) for first in range(len(self.lines)))
        last = laid(self.lines[-1], style, room)
        return next((each for each in tails if each.height <= _TALLEST * style.tallest), last)


class ChatLog:
    """It outlives scenes, and keeps the menus' time."""

    def __init__(self, hud: Hud, texts: Texts, line: ChatLine) -> None:
        self._hud, self._texts, self._line = hud, texts, line
        self._lines: deque[_Line] = deque(maxlen=_MOST_LINES)
        self._clock = 0.0

    def follow(self, events: list[Event], own_name: str) -> None:
        for event in events:
            match event:
                case Chat():
                    name = (
                        self._texts("chat.from_team", name=event.who)
                        if event.team
                        else event.who or self._texts("chat.server")
                    )
                    words = Text(event.said, _SIZE, WHITE, _MOST_ROWS)
                    self._add(_Said(name, words, bool(event.team)), event.said)
                case Join() | Parting() if event.title != own_name:
                    news = self._texts(_NEWS[type(event)], name=event.title)
                    self._add(Text(news, _SIZE, GREY, 2), news)

    def update(self, seconds: float) -> None:
        """While he types, the lines that had faded are back."""
        self._clock += seconds
        editor = self._line.editor
        plates = [
            Plate(line.part, padding=(8, 2), opacity=opacity)
            for line in self._lines
            if (opacity := 1.0 if editor else fade(line.until - self._clock, _FADE_SECONDS))
        ]
        if editor:
            self._hud.show(CHAT_LINE, _Newest((*plates, self._typed(editor))))
        elif plates and self._hud.is_on:
            self._hud.show(CHAT, _Newest(tuple(plates)))

    def _add(self, part: Part, text: str) -> None:
        self._lines.append(_Line(part, self._clock + _SECONDS + len(text) * _LETTER_SECONDS))

    def _typed(self, editor: LineEditor) -> Part:
        is_team, place = self._line.is_team, len(editor.before) / max(len(editor.text), 1)
        words = Text(f"{editor.before}|{editor.after}", _SIZE, WHITE, _MOST_ROWS, progress=place)
        prompt = self._texts("chat.to_team" if is_team else "chat.to_all")
        said, hint = _Said(prompt, words, is_team), Text(self._texts("chat.phrases"), SMALL, GREY)
        return Plate(said if editor.text else Column((said, hint), 2, "left"), CHAT_LINE.width, (8, 5))
