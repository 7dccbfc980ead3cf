"""In a skirmish: which wave it is, and how many men are left or how long the breather lasts."""

import math

from mozu.client.frame import Frame, Layer
from mozu.client.ui.canvas import AMBER, INK, WHITE, Box, Canvas, Label, faded
from mozu.client.ui.hud import MARGIN
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.clock import TICK

_WIDTH = 150


class WaveCounter(Layer):
    def __init__(self, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._settings, self._canvas, self._texts = settings, canvas, texts
        self._sheet = sheet = canvas.sheet("waves", 10)
        self._plate, self._bar = Box(sheet), Box(sheet)
        self._wave, self._count = Label(canvas, sheet, 22, "right"), Label(canvas, sheet, 14, "right")

    def update(self, frame: Frame) -> None:
        state, px, rules = frame.sim.state, self._canvas.px, frame.sim.catalog.skirmish
        skirmish = state.skirmish
        if skirmish.phase == "opening" or not self._settings[options.HUD]:
            self._sheet.hide()
            return
        self._sheet.show()
        if skirmish.phase == "wave":
            wave, share = skirmish.wave, skirmish.men_left / rules.size_of(skirmish.wave)
            count = self._texts("skirmish.men_left", men=skirmish.men_left)
        else:
            seconds = max(skirmish.due - state.tick, 0) * TICK
            wave, share = skirmish.wave + 1, seconds / rules.breather
            count = self._texts("skirmish.countdown", seconds=math.ceil(seconds))
        title, pad = self._texts("skirmish.wave", wave=wave), px(12)
        width = max(px(_WIDTH), self._wave.width_of(title) + 2 * pad, self._count.width_of(count) + 2 * pad)
        right, top = self._canvas.width - px(MARGIN), px(MARGIN)
        height, filled = (
            self._wave.pixels + self._count.pixels + 2 * pad + px(3),
            round(width * min(share, 1.0)),
        )
        self._plate.show(right - width, top, width, height, faded(INK, 0.55))
        self._bar.show(right - filled, top + height - px(3), filled, px(3), AMBER)
        self._wave.show(title, right - pad, top + pad + self._wave.pixels * 3 // 4, WHITE)
        self._count.show(count, right - pad, top + height - pad, AMBER)

    def close(self) -> None:
        self._sheet.remove_node()
