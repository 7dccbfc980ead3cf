"""A pointer over each foe whom the player's team has marked, and an open one while he is being marked."""

import math
from functools import cached_property

from mozu.client.frame import Frame, Interpolator
from mozu.client.ui.canvas import RED
from mozu.client.ui.hud import HudLayer, Marker
from mozu.client.ui.parts import SMALL, Column, Icon, Text, fade
from mozu.client.ui.veils import CLEARS_IN
from mozu.client.viewer import Viewer
from mozu.sim.clock import ticks
from mozu.sim.events import Event

FADE_TICKS = ticks(5.0)
_OVER_THE_HEAD = 0.15  # metres
_MARKED, _BEING_MARKED = Icon("pointer", 18, RED), Icon("open pointer", 18)


class MarkPointers(HudLayer):
    """The one nearest the middle of the view also has its range."""

    @cached_property
    def _places(self) -> Interpolator:
        return Interpolator()

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        if viewer.sim.state.marks:
            self._places.note(viewer.sim.state.bodies["position"])

    def show(self, frame: Frame) -> None:
        hud, state, seen = self._hud, frame.sim.state, []
        if not state.marks or frame.me.blinded_until - frame.tick > CLEARS_IN / 2:
            return
        places = self._places.at(state.bodies["position"], frame)
        for mark in state.marks:
            x, y, z = places[mark.target].tolist()
            top = x, y, z + float(state.bodies["height"][mark.target]) + _OVER_THE_HEAD
            if mark.team == frame.me.team and (at := hud.project(self._viewpoint, top)):
                seen.append((hud.off_centre(*at), mark, at, top))
        nearest = min(seen, key=lambda each: each[0], default=None)
        for each in seen:
            aside, mark, at, top = each
            marker = Marker(f"mark_{mark.target}", 60, *at, (_MARKED if mark.until else _BEING_MARKED,), 20)
            if mark.until and each is nearest and aside < 1:
                metres = self._texts("objective.distance", metres=round(math.dist(top, self._viewpoint.eye)))
                ranged = Column((Text(metres, SMALL, is_outlined=True), _MARKED), 0, "centre")
                marker = marker._replace(priority=61, forms=(ranged, _MARKED))
            hud.mark(
                marker._replace(opacity=fade(mark.until - frame.tick, FADE_TICKS)) if mark.until else marker
            )
