"""What a gamepad's two motors do: the heavy one for shots, wounds and blasts, the light one for hits."""

import math
from typing import NamedTuple

from mozu.client.hit_feedback import Outcome, confirmed
from mozu.client.viewer import Viewer
from mozu.sim.events import Event, Explosion, Hit, Shot


class _Pulse(NamedTuple):
    heavy: float  # from 0 to 1
    light: float
    seconds: float


_CONFIRMING: dict[Outcome, _Pulse] = {
    "armour": _Pulse(0.0, 0.3, 0.05),
    "body": _Pulse(0.0, 0.55, 0.08),
    "head": _Pulse(0.0, 0.9, 0.1),
    "kill": _Pulse(0.6, 0.9, 0.22),
}
_WOUNDED = _Pulse(0.8, 0.3, 0.2)
_BLAST_FELT = 4.0  # times its radius
_HARDEST_KICK = 100.0  # damage in one shot


class Rumble:
    def __init__(self) -> None:
        self._pulses: list[_Pulse] = []

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        if outcome := confirmed(viewer, events):
            self._pulses.append(_CONFIRMING[outcome])
        for event in events:
            if isinstance(event, Shot) and viewer.is_me(event.number):
                kind = viewer.sim.catalog.weapons[event.weapon]
                share = 1.0 if kind.missile else min(kind.damage * kind.pellets / _HARDEST_KICK, 1.0)
                self._pulses.append(_Pulse(0.2 + 0.5 * share, 0.0, 0.04 + 0.08 * share))
            elif isinstance(event, Hit) and viewer.is_me(event.number):
                self._pulses.append(_WOUNDED)
            elif isinstance(event, Explosion) and event.radius > 0:
                nearness = 1.0 - math.dist(event.pos, viewer.eye) / (_BLAST_FELT * event.radius)
                self._pulses += [_Pulse(nearness, nearness / 2, 0.45)] if nearness > 0 else []

    def motors(self, seconds: float) -> tuple[float, float]:
        """For the next frame. `seconds` is how long the last took; however long, every pulse is felt."""
        felt = self._pulses
        self._pulses = [
            each._replace(seconds=each.seconds - seconds) for each in felt if each.seconds > seconds
        ]
        return max((each.heavy for each in felt), default=0.0), max(
            (each.light for each in felt), default=0.0
        )
