"""The weapon's weight: it trails a turn of the view, leans into a side-step and dips on landing."""

import math

from mozu.anim.skeleton import rigid_matrix
from mozu.client.spring import step_spring
from mozu.core.arrays import F64
from mozu.geometry.quaternions import from_angles, rotate

_SPRING = 120.0, 0.0, 1.0  # stiffness, damping (so, just enough) and mass
_LAG_SECONDS = 0.014  # the weapon points where the view did this long ago
_MOST_LAG_DEGREES = 2.6
_LEAN_DEGREES = 0.6  # for each m/s sideways
_RISE_METRES = 0.0024  # for each m/s of falling
_MOST_FALL_SPEED = 9.0  # m/s
_DIP = 0.11  # m/s that the hands sink for each m/s of a landing
_PIVOT = 0.1, 0.05, -0.15  # about the shoulder, in the eye's space
_HEADING, _PITCH, _ROLL, _HEIGHT = range(4)


class WeaponSway:
    def __init__(self) -> None:
        self._offsets, self._rates = [0.0] * 4, [0.0] * 4

    def advance(self, seconds: float, turned: tuple[float, float], sideways: float, rising: float) -> None:
        """`turned` is how far the heading and pitch went, in degrees; speeds are in m/s."""
        if seconds <= 0.0:
            return
        lag = [
            -_MOST_LAG_DEGREES * math.tanh(each / seconds * _LAG_SECONDS / _MOST_LAG_DEGREES)
            for each in turned
        ]
        lean, rising = (min(max(each, -_MOST_FALL_SPEED), _MOST_FALL_SPEED) for each in (sideways, rising))
        for way, rest in enumerate((*lag, lean * _LEAN_DEGREES - lag[0] * 0.8, -rising * _RISE_METRES)):
            if (stretch := self._offsets[way] - rest) or self._rates[way]:
                stretch, self._rates[way] = step_spring(stretch, self._rates[way], *_SPRING, seconds)
                self._offsets[way] = rest + stretch

    def land(self, speed: float) -> None:
        self._rates[_HEIGHT] -= _DIP * min(speed, _MOST_FALL_SPEED)
        self._rates[_PITCH] -= 60.0 * _DIP * min(speed, _MOST_FALL_SPEED)

    def matrix(self, share: float, climb: float = 0.0) -> F64:
        """`climb` is degrees by which the muzzle is raised besides."""
        heading, pitch, roll, height = (each * share for each in self._offsets)
        turn = from_angles(heading, pitch + climb * share, roll)
        x, y, z = (at - turned for at, turned in zip(_PIVOT, rotate(turn, _PIVOT), strict=True))
        return rigid_matrix((x, y, z + height), turn)
