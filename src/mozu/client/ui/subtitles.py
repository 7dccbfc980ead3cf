"""The radio, soldiers' calls and important sounds, with the direction of each.

A spoken line that is too long for its place is shown a page at a time.
"""

from functools import cached_property, lru_cache

from mozu.client.frame import Frame
from mozu.client.ui.canvas import AMBER, WHITE, Color
from mozu.client.ui.hud import HudLayer
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import SMALL, Column, Icon, Part, Plate, Row, Text, fade
from mozu.client.ui.subtitle_queue import Subtitle, SubtitleQueue
from mozu.client.viewer import Viewer
from mozu.core.settings import options
from mozu.sim.angles import angles_towards, wrapped
from mozu.sim.clock import ticks
from mozu.sim.events import Event
from mozu.sim.state.story import DialogueLine, Transmission

RADIO, SUBTITLES = Panel("radio", "bottom", 82, 640), Panel("subtitles", "bottom", 68, 640)
_COLORS: dict[str, Color] = {"enemy": AMBER, "player": WHITE, "sound": (0.72, 0.83, 0.9, 1.0)}
_FADING = ticks(0.3)
_MOST_REMARKS, _RADIO_ROWS = 3, 2
_ARROW_DEGREES = 5  # the steps in which one turns


def progress(line: DialogueLine | Transmission, tick: float, text: str) -> float:
    """From 0 to 1, in steps of a few letters."""
    steps = len(text) // 6 + 1
    return round(steps * max(tick - line.since, 0.0) / max(line.until - line.since, 1)) / steps


class Subtitles(HudLayer):
    @cached_property
    def _overheard(self) -> SubtitleQueue:
        return SubtitleQueue()

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        settings = self._hud.settings
        self._overheard.follow(
            viewer, events, settings[options.SUBTITLES] == "all", settings[options.LANGUAGE]
        )

    def show(self, frame: Frame) -> None:
        line, texts = frame.sim.state.story.radio, self._texts
        if line and frame.tick < line.until:
            caller, text = texts("heard.radio", name=texts(line.title)), texts(line.text)
            opacity = fade(min(line.until - frame.tick, frame.tick + 1 - line.since), _FADING / 2)
            self._hud.show(RADIO, _radio(caller, text, progress(line, frame.tick, text)), opacity=opacity)
        if self._overheard.remarks:
            self._show_remarks(frame)

    def _show_remarks(self, frame: Frame) -> None:
        """The most pressing, in the order of their coming, so that rows keep still."""
        setting = self._hud.settings[options.SUBTITLES]
        wanted = [
            remark
            for remark in self._overheard.remarks.values()
            if (setting == "all" or (setting == "speech" and remark.speaker != "sound"))
            and fade(remark.until - frame.tick, _FADING)
        ]
        if chosen := sorted(wanted, key=lambda remark: (remark.rank, -remark.until))[:_MOST_REMARKS]:
            rows = tuple(self._row(frame, remark) for remark in reversed(wanted) if remark in chosen)
            brief = self._row(frame, chosen[0]) if len(rows) > 1 else None
            self._hud.show(SUBTITLES, Column(rows, 3, "centre"), brief)

    def _row(self, frame: Frame, remark: Subtitle) -> Part:
        eye, heading = frame.viewer.eye, frame.viewer.aim[0]
        rights = (wrapped(heading - angles_towards(eye, source.place)[0]) for source in remark.sources)
        turns = tuple(sorted(round(right / _ARROW_DEGREES) * _ARROW_DEGREES for right in rights))
        opacity = fade(remark.until - frame.tick, _FADING)
        return _remark(self._texts(remark.text), turns, _COLORS[remark.speaker], opacity)


@lru_cache(4)
def _radio(caller: str, text: str, share: float) -> Part:
    words = Text(caller.upper(), SMALL, AMBER), Text(text, 18, rows=_RADIO_ROWS, progress=share)
    return Plate(Column(words, 0), padding=(14, 7))


@lru_cache(32)
def _remark(text: str, turns: tuple[int, ...], color: Color, opacity: float) -> Part:
    """An arrow points up for what is ahead, and down for what is behind. Those to the left go first."""
    parts: list[Part] = [Icon("arrow", 17, color, turn) for turn in turns]
    parts.insert(sum(turn <= 0 for turn in turns), Text(text, 16, color, 3))
    return Plate(Row(tuple(parts), 6), padding=(10, 4), opacity=opacity)
