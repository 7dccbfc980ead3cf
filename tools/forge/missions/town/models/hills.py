"""The wooded hills round the town, and the lanterns of those who have climbed one."""

import numpy as np

from forge.benchwork.bench import Bench
from forge.benchwork.stuffs import Stuff
from forge.missions.town.models.catalogue import model

RADIUS, HEIGHT = 40.0, 30.0
_NEEDLES = [Stuff(color) for color in ((52, 84, 70), (64, 96, 74), (44, 72, 66))]


def _ground(distance: float) -> float:
    return HEIGHT * (1 - (distance / RADIUS) ** 1.2)


def _cedar(bench: Bench, height: float, tiers: int, sides: int) -> None:
    needles = bench.pick(*_NEEDLES)
    for tier in np.arange(tiers) / tiers:
        foot, top = height * (0.1 + 0.8 * tier), height * min(tier + 1.7 / tiers, 1)
        bench.at(turn=tier * 200).lathe([(foot, height * 0.24 * (1 - 0.75 * tier)), (top, 0)], needles, sides)


@model(on="air", kinds={"wooded": False, "climbed": True})
def hill(bench: Bench, is_climbed: bool) -> None:
    bench.lathe([(_ground(out), out) for out in np.linspace(RADIUS, 0, 6)], _NEEDLES[2], 14)
    for index in range(170):
        out, turn = RADIUS * np.sqrt((index + 0.5) / 170), index * 2.4
        x, y = out * np.cos(turn), out * np.sin(turn)
        is_felled = is_climbed and abs(x) < 11 and y < -5  # or the path would not be seen from the town
        _cedar(
            bench.at(x, y, _ground(out) - 1.2), bench.random.uniform(6, 9.5) * (0.4 if is_felled else 1), 2, 4
        )
    if is_climbed:
        _procession(bench)


def _procession(bench: Bench) -> None:
    for share in np.linspace(0, 1, 110):
        x = 9 * np.sin(share * 16) * (1.15 - share) + bench.random.uniform(-0.3, 0.3)
        y = -RADIUS * (0.8 - 0.58 * share) + bench.random.uniform(-0.3, 0.3)
        color = (255, 90, 40) if bench.random.random() < 0.3 else (255, 160, 70)
        bench.at(x, y, _ground(np.hypot(x, y)) + 1.6).ball(0.15, Stuff(color, glow=3), 4)


@model()
def cedar(bench: Bench) -> None:
    bench.lathe([(0, 0.25), (3, 0.15)], Stuff((70, 52, 40)), 5)
    _cedar(bench.at(z=1), 10, 7, 7)
