"""Notices that come and go at the top of the screen."""

from collections import deque

from mozu.client.ui.canvas import WHITE, Canvas, Color, Label, faded

_NOTICE_SECONDS = 4.0
_MOST_NOTICES, _MOST_ROWS = 4, 7
_WIDTH, _TOP = 760, 196  # below the weapons and the objective


class Notices:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self.sheet = canvas, canvas.sheet("notices", 30)
        self._labels = [Label(canvas, self.sheet, 16, "centre") for _ in range(_MOST_ROWS)]
        self._notices: deque[tuple[str, Color, float]] = deque(maxlen=_MOST_NOTICES)
        self._clock, self._is_blank = 0.0, True

    def post(self, text: str, color: Color = WHITE) -> None:
        self._notices.append((text, color, self._clock + _NOTICE_SECONDS + len(text) * 0.04))

    def clear(self) -> None:
        self._notices.clear()

    def update(self, seconds: float) -> None:
        self._clock += seconds
        if self._is_blank and not self._notices:
            return
        canvas = self._canvas
        width = min(canvas.px(_WIDTH), canvas.width * 9 // 10)
        rows = [
            (row, faded(color, min(until - self._clock, 1.0)))
            for text, color, until in self._notices
            if until > self._clock
            for row in self._labels[0].wrapped(text, width)[:_MOST_ROWS]
        ][-_MOST_ROWS:]
        if not rows:
            self._notices.clear()
        self._is_blank = not rows
        for index, label in enumerate(self._labels):
            text, color = rows[index] if index < len(rows) else ("", WHITE)
            label.show(text, canvas.width // 2, canvas.px(_TOP) + index * round(label.pixels * 1.5), color)
