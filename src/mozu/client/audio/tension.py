"""The mood of the fight, as the music takes it: it rises at once, and falls a step at a time."""

import math
from typing import Literal

from mozu.client.viewer import Viewer
from mozu.sim.clock import ticks

Tension = Literal["lull", "calm", "tense", "combat"]

_CONCERNS_HIM = 150.0  # metres
_COMBAT_LINGERS, _TENSION_LINGERS = ticks(3.0), ticks(9.0)
_CALM, _LULL = ticks(95.0), ticks(40.0)  # in a long quiet they take turns, so that the tune does not wear


class TensionGauge:
    def __init__(self) -> None:
        self._combat_until = self._tense_until = 0

    def read(self, viewer: Viewer) -> Tension:
        sim = viewer.sim
        now, here = sim.state.tick, sim.position(viewer.me)
        moods = {
            each.mind.mood
            for each in sim.living()
            if each.mind and each.team != viewer.me.team and each.mind.mood != "idle"
            if math.dist(sim.position(each), here) < _CONCERNS_HIM
        }
        if "excited" in moods:
            self._combat_until = now + _COMBAT_LINGERS
        if moods or (sim.state.birds["prey"] == viewer.me.number).any():
            self._tense_until = now + _TENSION_LINGERS
        if now < self._tense_until:
            return "combat" if now < self._combat_until else "tense"
        return "calm" if (now - self._tense_until) % (_CALM + _LULL) < _CALM else "lull"
