"""Words across the screen: notices that come and go, the pause, death, and the loading screen."""

from collections import deque

from mozu.view.ui.canvas import AMBER, FAINT, INK, WHITE, Box, Canvas, Color, Label, faded

DIMMED = faded(INK, 0.6)
_NOTICE_SECONDS = 4.0
_MOST_NOTICES = 4


class Notices:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self.sheet = canvas, canvas.sheet("notices", 30)
        self._labels = [Label(canvas, self.sheet, 16, "centre") for _ in range(_MOST_NOTICES)]
        self._notices: deque[tuple[str, Color, float]] = deque(maxlen=_MOST_NOTICES)
        self._clock = 0.0

    def post(self, text: str, color: Color = WHITE) -> None:
        self._notices.append((text, color, self._clock + _NOTICE_SECONDS + len(text) * 0.04))

    def clear(self) -> None:
        self._notices.clear()

    def update(self, seconds: float) -> None:
        self._clock += seconds
        alive = [notice for notice in self._notices if notice[2] > self._clock]
        for index, label in enumerate(self._labels):
            text, color, until = alive[index] if index < len(alive) else ("", WHITE, self._clock)
            baseline = self._canvas.px(64) + index * round(label.pixels * 1.5)
            label.show(text, self._canvas.width // 2, baseline, faded(color, min(until - self._clock, 1.0)))


class Banner:
    """A headline and a hint over a dimmed picture, with a bar for work that takes a while."""

    def __init__(self, canvas: Canvas, order: int) -> None:
        self._canvas, self._sheet = canvas, canvas.sheet("banner", order)
        self._veil, self._trough, self._bar = Box(self._sheet), Box(self._sheet), Box(self._sheet)
        self._title, self._hint = (
            Label(canvas, self._sheet, 40, "centre"),
            Label(canvas, self._sheet, 16, "centre"),
        )
        self.hide()

    def show(
        self, title: str, hint: str, veil: Color = DIMMED, progress: float | None = None, opacity: float = 1.0
    ) -> None:
        canvas, px = self._canvas, self._canvas.px
        x, y, width = canvas.width // 2, round(canvas.height * 0.42), px(60 if progress is None else 360)
        self._sheet.show()
        self._sheet.set_alpha_scale(opacity)
        self._veil.show(0, 0, canvas.width, canvas.height, veil)
        self._title.show(title, x, y)
        self._trough.show(x - width // 2, y + px(22), width, px(3), faded(WHITE, 0.15))
        self._bar.show(
            x - width // 2, y + px(22), width if progress is None else round(width * progress), px(3), AMBER
        )
        self._hint.show(hint, x, y + px(58), FAINT)

    def hide(self) -> None:
        self._sheet.hide()

    def close(self) -> None:
        self._sheet.remove_node()
