"""What `+use` would do, and the objective with the way to it."""

import math
from functools import lru_cache

from mozu.client.frame import Frame
from mozu.client.ui.canvas import AMBER, GREY
from mozu.client.ui.hud import HudLayer, Marker
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import SMALL, Column, Icon, Part, Plate, Row, Text, fade, key_cap
from mozu.client.ui.script_panels import marker_place
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.content.phrases import Words, phrase
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.entities.use import UseTarget, use_target
from mozu.sim.events import Event, ObjectiveChange
from mozu.sim.movement.takedowns import takedown_target
from mozu.sim.state.player import Angles

USE_PROMPT = Panel("use_prompt", "below", 85, 460)
OBJECTIVE = Panel("objective", "top left", 75, 440)
ANNOUNCED = ticks(5.0)  # for so long a new objective shows by itself
_FADING = ticks(0.4)
_ASKED_EVERY, _STEP, _TURN = ticks(0.07), 0.25, 4.0  # ticks, metres and degrees
_MOST_ROWS = 8
_SAME_PLACE, _OVERHEAD = 1.0, 2.5  # metres across, and up or down
_MARKER = 26  # its size
_IN_THE_SIGHTS = 0.12  # of the window's height from its middle, where the marker would hide a target


class UsePrompt(HudLayer):
    _offer: UseTarget | None = None
    _control = "+use"
    _asked: tuple[int, Vec, Angles] | None = None  # when, from where, and looking which way

    def show(self, frame: Frame) -> None:
        now = frame.sim.state.tick, self._viewpoint.place, frame.viewer.aim
        if frame.me.command.pressed or self._is_stale(*now):
            self._asked, self._offer = now, use_target(frame.sim, frame.me)
            self._control = "+use"
            if victim := takedown_target(frame.sim, frame.me):
                self._control = "+strike"
                self._offer = UseTarget("use.takedown", victim.name, frame.sim.position(victim), victim.id)
        is_busy = frame.is_wheel_open or frame.me.number in frame.sim.state.wounded
        if (offer := self._offer) and offer.prompt and not is_busy:
            key = "" if offer.is_refused else self._texts.name_key(self._control)
            self._hud.show(USE_PROMPT, _prompt(key, self._texts(offer.prompt)))

    def _is_stale(self, tick: int, eye: Vec, aim: Angles) -> bool:
        """An offer is checked on every tick. A new one is looked for less often."""
        if self._offer or not self._asked:
            return not self._asked or tick != self._asked[0]
        since, old_eye, old_aim = self._asked
        has_moved = math.dist(eye, old_eye) > _STEP or math.dist(aim, old_aim) > _TURN
        return has_moved or not 0 <= tick - since < _ASKED_EVERY


@lru_cache(4)
def _prompt(key: str, action: str) -> Part:
    if not key:
        return Plate(Text(action, color=AMBER, rows=4))
    return Plate(Row((key_cap(key), Text(action, rows=4)), 10), padding=(9, 7))


class ObjectivePanel(HudLayer):
    """Shows while `+objective` is held, for a moment when the objective changes, and all through a lesson."""

    _until = -_FADING
    _done: Words = ""

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        sim = viewer.sim
        is_lesson = self._texts.names_a_key(sim.state.objective)
        if sim.state.tick > self._until + _FADING * (not is_lesson):
            self._done = ""
        for event in events:
            if isinstance(event, ObjectiveChange):
                self._until = sim.state.tick + ANNOUNCED
                self._done = phrase(event.text, event.values) if event.state == "done" else ""
        if is_lesson or viewer.me.command.held & Control.OBJECTIVE:
            self._until = max(self._until, sim.state.tick)

    def show(self, frame: Frame) -> None:
        state, texts = frame.sim.state, self._texts
        if not (opacity := fade(self._until + _FADING - frame.tick, _FADING)):
            return
        if state.rules.contest and not (self._done or state.objective):  # the key is the scoreboard's there
            return
        heading = texts("objective.done") if self._done else ""
        text = texts(self._done or state.objective or "objective.none")
        self._hud.show(OBJECTIVE, _objective(heading, text), opacity=opacity)
        if state.objective_place is not None and not _is_marked(frame, state.objective_place):
            self._mark(state.objective_place, opacity, frame.me.is_aiming)

    def _mark(self, place: Vec, opacity: float, is_aiming: bool) -> None:
        """A diamond on the place; or, at the picture's edge, an arrowhead that points to it."""
        hud, (x, y, is_in_view) = self._hud, self._hud.towards(self._viewpoint, place)
        if is_aiming and is_in_view and math.hypot(x, y) < _IN_THE_SIGHTS * hud.canvas.height:
            return
        turn = None if is_in_view else round(math.degrees(math.atan2(x, y)))
        metres = self._texts("objective.distance", metres=round(math.dist(place, self._viewpoint.eye)))
        column, top = hud.canvas.width / 2 + x, (hud.canvas.height - hud.style.letters(_MARKER)) / 2 - y
        forms = _marker(turn, metres)
        hud.mark(Marker("objective_marker", 80, round(column), round(top), forms, math.inf, True, opacity))


def _is_marked(frame: Frame, place: Vec) -> bool:
    """By a script's own marker, which stands over its place."""
    sim = frame.sim
    for panel in sim.state.story.hud.seen_by(frame.me.number):
        marked = panel.place and marker_place(frame, panel.place, sim.state.bodies["position"])
        if (
            marked
            and math.dist(marked[:2], place[:2]) < _SAME_PLACE
            and abs(marked[2] - place[2]) < _OVERHEAD
        ):
            return True
    return False


@lru_cache(4)
def _objective(heading: str, text: str) -> Part:
    """It has the marker's diamond, or a tick and a heading once it is done."""
    if not heading:
        return Plate(Row((Icon("diamond", 18, AMBER), Text(text, rows=_MOST_ROWS)), 9))
    words = Column((Text(heading, SMALL, AMBER), Text(text, color=GREY, rows=_MOST_ROWS)), 0)
    return Plate(Row((Icon("tick", 18, AMBER), words), 9))


@lru_cache(16)
def _marker(turn: int | None, metres: str) -> tuple[Part, ...]:
    icon = Icon("diamond", _MARKER, AMBER) if turn is None else Icon("chevron", _MARKER, AMBER, turn)
    return Column((icon, Text(metres, 14, is_outlined=True)), 0, "centre"), icon
