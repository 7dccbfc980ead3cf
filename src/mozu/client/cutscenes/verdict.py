"""The picture dims when a game is won or lost, until the menu takes over."""

from mozu.client.frame import Frame, Layer
from mozu.client.ui.canvas import INK, WHITE, Box, Canvas, Label, faded
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.clock import ticks

VERDICT_TICKS = ticks(1.2)
_END_FADING = ticks(0.5)
_BLOOD = (0.12, 0.0, 0.0, 1.0)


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
