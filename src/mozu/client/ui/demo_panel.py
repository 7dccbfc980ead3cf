"""The time bar of a demo that is being played, and the sign that one is being recorded."""

from typing import NamedTuple

from mozu.client.ui.canvas import AMBER, GREY, RED
from mozu.client.ui.hud import Hud
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import SMALL, Bar, Column, Flow, Icon, Part, Plate, Row, Text
from mozu.core.content.localization import Texts
from mozu.sim.clock import ticks

PLAYBACK = Panel("demo", "bottom", 99, 640, covers_crosshair=True)
RECORDING = Panel("recording", "top right", 20)
_STEPS = 600  # of the bar; it is drawn anew for each
_PADDING = 12, 8


class Status(NamedTuple):
    tick: int
    length: int
    speed: float
    is_paused: bool
    view: str  # in words: whose eyes, or which camera
    hints: tuple[tuple[str, str], ...] = ()  # keys, and what they do


def clock_time(count: int) -> str:
    minutes, seconds = divmod(count // ticks(1.0), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def show_recording(hud: Hud, texts: Texts, length: int) -> None:
    words = Text(texts("demo.recording", time=clock_time(length)), SMALL)
    hud.show(RECORDING, Plate(Row((Icon("dot", SMALL, RED), words), 4), padding=(7, 3)))


def show_playback(hud: Hud, texts: Texts, status: Status) -> None:
    state = "ended" if status.tick >= status.length else "paused" if status.is_paused else ""
    words = texts("demo.speed", speed=f"{status.speed:g}"), texts.get(f"demo.{state}")
    times = Text(f"{clock_time(status.tick)} / {clock_time(status.length)}")
    pace = Text("  ".join(filter(None, words)), color=AMBER)
    line = Row((times, pace, Text(status.view, align="right")), 14, stretches=2)
    bar = Bar(round(_STEPS * status.tick / max(status.length, 1)) / _STEPS, AMBER, 8)
    hints: tuple[Part, ...] = tuple(
        Row((Text(key, SMALL), Text(action, SMALL, GREY)), 7) for key, action in status.hints
    )
    parts = (line, bar, Flow(hints, 16)) if hints else (line, bar)
    full, brief = (Plate(Column(each, 6), PLAYBACK.width, _PADDING) for each in (parts, parts[:2]))
    hud.show(PLAYBACK, full, brief)


def share_under(hud: Hud, x: float, y: float, is_dragging: bool) -> float | None:
    """How far along the bar a pointer is. All of the panel's height counts, and in a drag the window's."""
    if not (node := hud.drawn.get(PLAYBACK.id)):
        return None
    (left, top, right, bottom), inset = node.rect, hud.style.px(_PADDING[0])
    if not (is_dragging or (left <= x < right and top <= y < bottom)):
        return None
    return min(max((x - left - inset) / max(right - left - 2 * inset, 1), 0.0), 1.0)
