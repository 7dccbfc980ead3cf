"""`d_frametimes`: a graph of the last frames' lengths, and what each task has cost in them."""

from collections import Counter
from time import perf_counter
from typing import NamedTuple

import numpy as np
from panda3d.core import SamplerState, Texture

from mozu.client.frame import Frame, Layer
from mozu.client.render.textures import byte_texture, clamped
from mozu.client.ui.canvas import AMBER, GREY, WHITE
from mozu.client.ui.hud import Hud
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import SMALL, Block, Column, Figure, Part, Plate, Row, Style, Text
from mozu.client.ui.shapes import card
from mozu.core.arrays import F64, U8
from mozu.core.profiling import CostMeter
from mozu.core.settings import options

FRAME_TIMES = Panel("frame_times", "top right", 45, 300, is_steady=True)
FRAMES = 120
_TALLEST = 50  # milliseconds, one to a row of the graph
_RULES = (17, 33)  # those of 60 and 30 frames a second
_REST = "drawing and waiting"
_ROWS, _BRIEF_ROWS = 12, 5
_REWRITE = 0.25  # seconds; figures that changed with every frame could not be read
_WIDTH, _GRAPH = 260, 64
_OURS, _OTHER, _LATE, _RULE = (
    (255, 189, 64, 255),
    (120, 170, 210, 255),
    (242, 64, 51, 255),
    (255, 255, 255, 60),
)


class _Graph(NamedTuple):
    texture: Texture

    def lay(self, style: Style, room: int, fill: int) -> Block:
        width, height = max(fill, 1), style.px(_GRAPH)
        return Block(
            width, height, (Figure(card(self.texture), width / 2, height / 2, WHITE, (width, height)),)
        )


class FrameTimes(Layer):
    def __init__(self, hud: Hud) -> None:
        self._hud = hud
        self._texture = clamped(
            byte_texture(np.zeros((_TALLEST, FRAMES, 4), np.uint8)), SamplerState.FT_nearest
        )
        self._forms: tuple[Part, Part] | None = None
        self._meter: CostMeter | None = None  # while it is shown
        self._history = np.zeros((FRAMES, 2))  # milliseconds: our tasks', and the whole frame's
        self._spent: Counter[str] = Counter()  # since the figures were last written, as is the next
        self._frames = 0
        self._seen_at = self._written_at = 0.0

    def update(self, frame: Frame) -> None:
        if not self._hud.settings[options.SHOW_FRAME_TIMES]:
            self._meter = self._forms = None
            return
        now = perf_counter()
        if self._meter:
            self._note(self._meter.take(), now - self._seen_at)
            if now - self._written_at >= _REWRITE or not self._forms:
                self._forms, self._written_at = self._write(), now
            self._hud.show(FRAME_TIMES, *self._forms)
        else:
            self._meter, self._history[:] = CostMeter(), 0.0
        self._seen_at = now

    def _note(self, spent: dict[str, float], seconds: float) -> None:
        ours = sum(spent.values())
        self._spent.update(spent | {_REST: max(seconds - ours, 0.0)})
        self._frames += 1
        self._history = np.vstack([self._history[1:], (1e3 * ours, 1e3 * seconds)])
        self._texture.set_ram_image_as(graph(self._history), "RGBA")

    def _write(self) -> tuple[Part, Part]:
        each = 1e3 / self._frames
        whole = each * self._spent.total()
        rows = [(f"{1e3 / whole:.0f} fps, slowest {self._history[:, 1].max():.0f} ms", whole, WHITE)]
        rows.append((_REST, each * self._spent.pop(_REST), GREY))
        rows += [(name, each * seconds, AMBER) for name, seconds in self._spent.most_common(_ROWS)]
        self._spent, self._frames = Counter(), 0
        parts: list[Part] = [_Graph(self._texture)]
        parts += [
            Row((Text(name, SMALL, color), Text(f"{ms:.2f}", SMALL, color)), stretches=0)
            for name, ms, color in rows
        ]
        full, brief = (Plate(Column(tuple(own), 0), _WIDTH) for own in (parts, parts[:_BRIEF_ROWS]))
        return full, brief


def graph(history: F64) -> U8:
    """RGBA, the bottom row first: a bar for each frame, of which the lower part is our own work."""
    heights, (ours, whole) = np.arange(_TALLEST)[:, None] + 0.5, history.T
    pixels = np.zeros((_TALLEST, len(history), 4), np.uint8)
    pixels[_RULES,] = _RULE
    pixels[heights < whole] = _OTHER
    pixels[(heights < whole) & (whole > 2 * np.median(whole[whole > 0]))] = _LATE
    pixels[heights < ours] = _OURS
    return pixels
