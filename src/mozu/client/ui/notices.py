"""Notices that come and go at the top of the screen."""

from mozu.client.ui.canvas import WHITE, Color
from mozu.client.ui.hud import Hud
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import Column, Plate, Text, fade

NOTICES = Panel("notices", "top", 72, 620)
_NOTICE_SECONDS, _FADE_SECONDS = 3.0, 0.5
_LETTER_SECONDS, _MOST_SECONDS = 0.05, 30.0
_MOST_NOTICES, _MOST_ROWS = 3, 6


class Notices:
    def __init__(self, hud: Hud) -> None:
        self._hud, self._clock = hud, 0.0
        self._notices: dict[str, tuple[Color, float]] = {}  # by their texts, the oldest first

    def post(self, text: str, color: Color = WHITE) -> None:
        """One that is on show already only stays longer."""
        if text.strip():
            seconds = min(_NOTICE_SECONDS + len(text) * _LETTER_SECONDS, _MOST_SECONDS)
            self._notices[text] = color, self._clock + seconds
            self._notices = dict(list(self._notices.items())[-_MOST_NOTICES:])

    def clear(self) -> None:
        self._notices.clear()

    def update(self, seconds: float) -> None:
        self._clock += seconds
        if not self._notices:
            return
        self._notices = {text: notice for text, notice in self._notices.items() if notice[1] > self._clock}
        plates = tuple(
            Plate(Text(text, 16, color, _MOST_ROWS, "centre"), padding=(14, 6), opacity=opacity)
            for text, (color, until) in self._notices.items()
            if (opacity := fade(until - self._clock, _FADE_SECONDS))
        )
        if plates and self._hud.is_on:
            self._hud.show(NOTICES, Column(plates, 3, "centre"), plates[-1])
