"""`d_frametimes`: a graph of the last frames' lengths, and what each task has cost in them."""

from collections import Counter
from time import perf_counter

import numpy as np
from panda3d.core import SamplerState

from mozu.client.frame import Frame, Layer
from mozu.client.render.textures import byte_texture, clamped
from mozu.client.ui.canvas import AMBER, FAINT, INK, WHITE, Box, Canvas, Label, faded
from mozu.core.arrays import F64, U8
from mozu.core.profiling import CostMeter
from mozu.core.settings import options
from mozu.core.settings.store import Settings

FRAMES = 120
_TALLEST = 50  # milliseconds, one to a row of the graph
_RULES = (17, 33)  # those of 60 and 30 frames a second
_REST = "drawing and waiting"
_ROWS = 12
_REWRITE = 0.25  # seconds; figures that changed with every frame could not be read
_WIDTH, _PAD, _GRAPH, _SIZE = 240, 10, 64, 13
_OURS, _OTHER, _LATE, _RULE = (
    (255, 189, 64, 255),
    (120, 170, 210, 255),
    (242, 64, 51, 255),
    (255, 255, 255, 60),
)


class FrameTimes(Layer):
    def __init__(self, settings: Settings, canvas: Canvas) -> None:
        self._settings, self._canvas = settings, canvas
        self._sheet = sheet = canvas.sheet("frame times", 28)
        self._back, self._graph = Box(sheet), Box(sheet)
        self._texture = clamped(
            byte_texture(np.zeros((_TALLEST, FRAMES, 4), np.uint8)), SamplerState.FT_nearest
        )
        self._graph.node.set_texture(self._texture)
        self._rows = [
            (Label(canvas, sheet, _SIZE, has_shadow=False), Label(canvas, sheet, _SIZE, "right", False))
            for _ in range(_ROWS + 2)
        ]
        self._meter: CostMeter | None = None  # while it is shown
        self._history = np.zeros((FRAMES, 2))  # milliseconds: our tasks', and the whole frame's
        self._spent: Counter[str] = Counter()  # since the figures were last written, as is the next
        self._frames = 0
        self._seen_at = self._written_at = 0.0
        sheet.hide()

    def update(self, frame: Frame) -> None:
        if not self._settings[options.SHOW_FRAME_TIMES]:
            if self._meter:
                self._sheet.hide()
            self._meter = None
            return
        now = perf_counter()
        if self._meter:
            self._note(self._meter.take(), now - self._seen_at)
            if now - self._written_at >= _REWRITE:
                self._write()
                self._written_at = now
        else:
            self._meter, self._history[:] = CostMeter(), 0.0
        self._seen_at = now

    def close(self) -> None:
        self._sheet.remove_node()

    def _note(self, spent: dict[str, float], seconds: float) -> None:
        ours = sum(spent.values())
        self._spent.update(spent | {_REST: max(seconds - ours, 0.0)})
        self._frames += 1
        self._history = np.vstack([self._history[1:], (1e3 * ours, 1e3 * seconds)])
        self._texture.set_ram_image_as(graph(self._history), "RGBA")

    def _write(self) -> None:
        px, each = self._canvas.px, 1e3 / self._frames
        whole, line = each * self._spent.total(), round(self._rows[0][0].pixels * 1.3)
        rows = [(f"{1e3 / whole:.0f} fps, slowest {self._history[:, 1].max():.0f} ms", whole, WHITE)]
        rows.append((_REST, each * self._spent.pop(_REST), FAINT))
        rows += [(name, each * seconds, AMBER) for name, seconds in self._spent.most_common(_ROWS)]
        pad, width, high = px(_PAD), max(px(_WIDTH), 15 * self._rows[0][0].pixels), px(_GRAPH)
        left, top = self._canvas.width - width - 2 * pad, 2 * pad
        self._back.show(
            left - pad, top - pad, width + 2 * pad, high + len(rows) * line + 3 * pad, faded(INK, 0.8)
        )
        self._graph.show(left, top, width, high, (1.0, 1.0, 1.0, 1.0))
        for number, ((name, figure), (text, ms, color)) in enumerate(zip(self._rows, rows, strict=False), 1):
            baseline = top + high + pad // 2 + number * line
            name.show(text, left, baseline, color)
            figure.show(f"{ms:.2f}", left + width, baseline, color)
        self._sheet.show()
        self._spent, self._frames = Counter(), 0


def graph(history: F64) -> U8:
    """RGBA, the bottom row first: a bar for each frame, of which the lower part is our own work."""
    heights, (ours, whole) = np.arange(_TALLEST)[:, None] + 0.5, history.T
    pixels = np.zeros((_TALLEST, len(history), 4), np.uint8)
    pixels[_RULES,] = _RULE
    pixels[heights < whole] = _OTHER
    pixels[(heights < whole) & (whole > 2 * np.median(whole[whole > 0]))] = _LATE
    pixels[heights < ours] = _OURS
    return pixels
