"""What replaces the HUD: a cutscene's letterbox and captions, and the fade when a game is won or lost."""

from mozu.client.frame import Frame, Layer
from mozu.client.ui.canvas import AMBER, FAINT, INK, WHITE, Box, Canvas, Label, faded
from mozu.client.ui.hud import MARGIN
from mozu.client.ui.subtitles import Pages
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.clock import ticks

ORDER = 15  # of its sheet; all below it is the HUD
_BLACK = (0.0, 0.0, 0.0, 1.0)
_TOP_BAR, _BOTTOM_BAR = 76, 112
_CLOSING, _FADING = ticks(0.3), ticks(0.15)
_MOST_ROWS = 3

VERDICT_TICKS = ticks(1.2)
_END_FADING = ticks(0.5)
_BLOOD = (0.12, 0.0, 0.0, 1.0)


class Letterbox(Layer):
    def __init__(self, canvas: Canvas, texts: Texts) -> None:
        self._canvas, self._texts = canvas, texts
        self._sheet = sheet = canvas.sheet("captions", ORDER)
        self._top, self._bottom = Box(sheet), Box(sheet)
        self._title, self._hint = Label(canvas, sheet, 15, "centre"), Label(canvas, sheet, 13, "right")
        self._rows = [Label(canvas, sheet, 22, "centre") for _ in range(_MOST_ROWS)]
        self._pages = Pages(self._rows[0])
        self._sheet.hide()

    def update(self, frame: Frame) -> None:
        canvas, px = self._canvas, self._canvas.px
        staged = frame.sim.state.story.scene if frame.me.is_alive else None
        self._show(staged is not None)
        if staged is None:
            return
        radio, width = frame.sim.state.story.radio, min(px(900), canvas.width * 9 // 10)
        line = next((each for each in (staged.line, radio) if each and frame.tick <= each.until), None)
        rows = self._pages.at(self._texts(line.text), width, _MOST_ROWS, line, frame.tick) if line else []
        leading = round(self._rows[0].pixels * 1.3)
        closed = min(max(frame.tick - staged.since, 0.0) / _CLOSING, 1.0)
        height = max(px(_BOTTOM_BAR), self._title.pixels + len(rows) * leading + px(34))
        top, bottom = round(px(_TOP_BAR) * closed), round(height * closed)
        self._top.show(0, 0, canvas.width, top, _BLACK)
        self._bottom.show(0, canvas.height - bottom, canvas.width, bottom, _BLACK)
        hint = self._texts("story.next_or_skip" if line and line is not radio else "story.skip")
        self._hint.show(
            hint, canvas.width - px(MARGIN), top - px(_TOP_BAR) // 2 + self._hint.pixels // 3, FAINT
        )

        opacity = min(max(frame.tick - line.since, 0.0) / _FADING, closed) if line else 0.0
        baseline = canvas.height - height + px(14) + self._title.pixels
        title = self._texts(line.title) if line else ""
        title = (self._texts("heard.radio", name=title) if line and line is radio else title).upper()
        self._title.show(title, canvas.width // 2, baseline, faded(AMBER, opacity))
        for index, label in enumerate(self._rows):
            text = rows[index] if index < len(rows) else ""
            label.show(text, canvas.width // 2, baseline + (index + 1) * leading, faded(WHITE, opacity))

    def close(self) -> None:
        self._show(False)
        self._sheet.remove_node()

    def _show(self, is_on: bool) -> None:
        if is_on == self._sheet.is_hidden():
            self._sheet.show() if is_on else self._sheet.hide()
            self._canvas.veil_below(ORDER, is_on)


class EndFade(Layer):
    def __init__(self, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._settings, self._canvas, self._texts = settings, canvas, texts
        self._sheet = sheet = canvas.sheet("verdict", 12)
        self._veil, self._headline = Box(sheet), Label(canvas, sheet, 40, "centre")
        self._since = 0.0

    def update(self, frame: Frame) -> None:
        state, is_alive, canvas = frame.sim.state, frame.me.is_alive, self._canvas
        if state.status == "playing" or (state.story.scene and is_alive) or not self._since:
            self._since = frame.tick
        opacity = min((frame.tick - self._since) / _END_FADING, 1.0) * self._settings[options.HUD]
        self._veil.show(0, 0, canvas.width, canvas.height, faded(INK if is_alive else _BLOOD, 0.4 * opacity))
        headline = self._texts(f"story.{state.status}" if is_alive else "hud.dead") if opacity else ""
        self._headline.show(headline, canvas.width // 2, round(canvas.height * 0.42), faded(WHITE, opacity))

    def close(self) -> None:
        self._sheet.remove_node()
