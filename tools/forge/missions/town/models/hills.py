"""The wooded hills round the town, and the lanterns of those who have climbed one."""

import numpy as np

from forge.missions.town.models.bench import Bench
from forge.missions.town.models.catalogue import model
from forge.missions.town.models.stuffs import Stuff

RADIUS, HEIGHT = 40.0, 30.0
_NEEDLES = [Stuff(color) for color in ((52, 84, 70), (64, 96, 74), (44, 72, 66))]


def _ground(distance: float) -> float:
    return HEIGHT * (1 - (distance / RADIUS) ** 1.5)


def _cedar(bench: Bench, height: float, tiers: int, sides: int) -> None:
    needles = bench.pick(*_NEEDLES)
    for tier in np.arange(tiers) / tiers:
        foot, top = height * (0.1 + 0.8 * tier), height * min(tier + 1.7 / tiers, 1)
        bench.at(turn=tier * 200).lathe([(foot, height * 0.24 * (1 - 0.75 * tier)), (top, 0)], needles, sides)


@model(on="air")
def hill(bench: Bench) -> None:
    bench.lathe([(_ground(out), out) for out in np.linspace(RADIUS, 0, 6)], _NEEDLES[2], 14)
    for index in range(170):
        out = RADIUS * np.sqrt((index + 0.5) / 170)
        tree = bench.at(turn=index * 137.5).at(out, bench.random.uniform(-1, 1), _ground(out) - 1.2)
        _cedar(tree, bench.random.uniform(6, 9.5), 2, 4)


@model()
def cedar(bench: Bench) -> None:
    bench.lathe([(0, 0.25), (3, 0.15)], Stuff((70, 52, 40)), 5)
    _cedar(bench.at(z=1), 10, 7, 7)


@model(on="air")
def procession(bench: Bench) -> None:
    """It winds up the front of a `hill` in the same place, above the trees."""
    for share in np.linspace(0, 1, 110):
        out = RADIUS * 0.92 * (1 - share) ** 0.7
        place = bench.at(7 * np.sin(share * 16) * (1.1 - share) + bench.random.uniform(-0.3, 0.3))
        color = (255, 110, 50) if bench.random.random() < 0.3 else (255, 180, 90)
        place.at(0, -out - 2, _ground(out) + 9.4).ball(0.2, Stuff(color, glow=4), 4)
