"""Spent cases: thrown from the port, they bounce once and lie for a while."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from mozu.client.render.instance_table import InstanceRow
from mozu.client.render.models import Models
from mozu.core.arrays import F64, Vec
from mozu.core.content.mounts import content
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead
from mozu.sim.simulation import Simulation

CAPACITY = 16  # of each kind; beyond that, the oldest is thrown again
LIFE_SECONDS = 8.0
_THROW, _THROW_VARIES = np.array([2.3, 0.7, 1.3]), 0.3  # m/s, along the port's axes
_GRAVITY = 9.8
_HOP_SECONDS = 0.28
_SLIDE = 0.3  # of its speed, kept for the hop
_RADIUS = 0.006


@dataclass(slots=True)
class _Case:
    instance: InstanceRow
    born: float
    start: Vec
    velocity: Vec
    flight_seconds: float
    heading: float
    is_settled: bool = False

    def move(self, age: float) -> None:
        flown = min(age, self.flight_seconds)
        hopped = min(age - flown, _HOP_SECONDS)
        (x, y, z), (speed_x, speed_y, rise), slid = self.start, self.velocity, flown + _SLIDE * hopped
        z += rise * flown + _GRAVITY * (hopped * (_HOP_SECONDS - hopped) - flown**2) / 2
        moving = flown + hopped
        tumble = 50 * math.sin(math.pi * moving / (self.flight_seconds + _HOP_SECONDS))
        self.instance.put((x + speed_x * slid, y + speed_y * slid, z), self.heading - 900 * moving, tumble)


class ShellCases:
    def __init__(self, models: Models, sim: Simulation) -> None:
        self._sim = sim
        kinds: set[str] = {kind.case for kind in sim.catalog.weapons.values() if kind.case}
        self._models = models
        self._shapes = {kind: models.shape(content(f"models/weapons/case_{kind}.bam")) for kind in kinds}
        self._thrown: dict[str, deque[_Case]] = {kind: deque() for kind in kinds}

    def throw(self, kind: str, port: F64, carried: F64, time: float, random: np.random.Generator) -> None:
        """From the (4, 4) `eject` marker of a weapon whose velocity is `carried`."""
        thrown, shape = self._thrown.get(kind), self._shapes.get(kind)
        if thrown is None or shape is None:
            return
        is_full = len(thrown) == CAPACITY
        if instance := thrown.popleft().instance if is_full else self._models.add_batched(shape, casts=False):
            x, y, z = port[:3, 3].tolist()
            velocity = (
                port[:3, :3] @ (_THROW + _THROW_VARIES * random.standard_normal(3)) + carried
            ).tolist()
            heading = math.degrees(math.atan2(-port[0, 1], port[1, 1]))
            thrown.append(_Case(instance, time, (x, y, z), *self._flight((x, y, z), velocity), heading))

    def draw(self, time: float) -> None:
        for thrown in self._thrown.values():
            while thrown and time - thrown[0].born > LIFE_SECONDS:
                self._models.remove(thrown.popleft().instance)
            for case in thrown:
                if not case.is_settled:
                    case.move(max(time - case.born, 0.0))
                    case.is_settled = time - case.born > case.flight_seconds + _HOP_SECONDS

    def _flight(self, start: Vec, velocity: Vec) -> tuple[Vec, float]:
        """A velocity that keeps it short of any wall, and the seconds until it meets the floor."""
        trace, (x, y, rise) = self._sim.level.collision.trace, velocity
        if wall := trace(start, ahead(start, (x, y, 0.0), 1.0), CollisionMask.BULLETS):
            share = wall.distance / math.hypot(x, y)
            x, y = x * share, y * share
        above = ahead(start, (x, y, 0.0), 0.7)
        floor = trace(above, ahead(above, (0.0, 0.0, -1.0), 30.0), CollisionMask.BULLETS)
        drop = max(floor.distance - _RADIUS, 0.0) if floor else 300.0
        return (x, y, rise), (rise + math.sqrt(rise**2 + 2 * _GRAVITY * drop)) / _GRAVITY
