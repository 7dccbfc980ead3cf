"""What soldiers within earshot shout, as subtitles that say from which side it came."""

import math
from collections import deque

from mozu.core import options
from mozu.core.language import Texts
from mozu.sim.angles import angles_towards, wrapped
from mozu.sim.clock import ticks
from mozu.sim.events import Callout, Event
from mozu.sim.simulation import Simulation
from mozu.view.frame import Frame, Layer
from mozu.view.render.scene import Scene
from mozu.view.ui.canvas import AMBER, INK, WHITE, Box, Canvas, Label, faded

EARSHOT = 40.0  # metres
SHOWN_FOR = ticks(2.6)
_FADING = ticks(0.4)
_MOST_ROWS = 3
_IN_FRONT = 35.0  # degrees to either side that need no arrow
_ABOVE_THE_FOOT = 150


class Callouts(Layer):
    def __init__(self, scene: Scene, canvas: Canvas, texts: Texts) -> None:
        self._scene, self._canvas, self._texts = scene, canvas, texts
        self._sheet = sheet = canvas.sheet("callouts", 10)
        self._rows = [(Box(sheet), Label(canvas, sheet, 16, "centre")) for _ in range(_MOST_ROWS)]
        self._heard: deque[Callout] = deque(maxlen=_MOST_ROWS)

    def follow(self, sim: Simulation, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Callout) and math.dist(event.pos, sim.eye(sim.player)) < EARSHOT:
                self._heard.appendleft(event)

    def update(self, frame: Frame) -> None:
        canvas, px = self._canvas, self._canvas.px
        self._sheet.show() if self._scene.settings[options.HUD] else self._sheet.hide()
        for row, ((ground, label), callout) in enumerate(zip(self._rows, self._heard, strict=False)):
            opacity = min(max((callout.tick + SHOWN_FOR - frame.tick) / _FADING, 0.0), 1.0)
            text = self._worded(frame.sim, callout) if opacity else ""
            width, height = label.width_of(text) + px(20), round(1.6 * label.pixels)
            top = canvas.height - px(_ABOVE_THE_FOOT) - row * (height + px(3))
            ground.show((canvas.width - width) // 2, top, width, height, faded(INK, 0.5 * opacity))
            color = faded(AMBER if callout.side == "enemy" else WHITE, opacity)
            label.show(text, canvas.width // 2, top + round(1.18 * label.pixels), color)

    def close(self) -> None:
        self._sheet.remove_node()

    def _worded(self, sim: Simulation, callout: Callout) -> str:
        left = wrapped(angles_towards(sim.eye(sim.player), callout.pos)[0] - sim.state.controls.heading)
        words = self._texts(callout.text)
        return words if abs(left) < _IN_FRONT else f"← {words}" if left > 0 else f"{words} →"
