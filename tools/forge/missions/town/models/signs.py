"""Signs, curtains and lanterns: what makes the streets bright."""

import numpy as np

from forge.benchwork import stuffs as of
from forge.benchwork.bench import Bench
from forge.benchwork.stuffs import Stuff, printed
from forge.levels.kit.site import around
from forge.missions.town.models import lettering
from forge.missions.town.models.catalogue import ROSY, WARM, Lamp, model

STRING_M = 6.0
_CAP = Stuff((40, 24, 16), glow=0.05)  # it must count as lit, or it would shade the lantern's own lamp


def _named(table: dict) -> dict[str, str]:
    return {name: name for name in table}


@model(on="wall", kinds=_named(lettering.BOARDS))
def board(bench: Bench, name: str) -> None:
    bench.box((-1.72, 1.72), (-0.14, 0), (-0.47, 0.47), of.TIMBER)
    bench.card((-1.65, 1.65), -0.15, (-0.4, 0.4), printed(f"board_{name}", 0.5))


@model(on="wall", kinds=_named(lettering.UPRIGHTS))
def upright(bench: Bench, name: str) -> None:
    bench.box((-0.08, 0.08), (-0.9, -0.28), (-0.05, 1.75), of.IRON)
    for side in bench.at(y=-0.59, turn=90).both_ways():
        side.card((-0.27, 0.27), -0.09, (0, 1.7), printed(f"upright_{name}", 1.2))
    for z in (0.2, 1.5):
        bench.rod([(0, 0, z), (0, -0.3, z)], 0.025, of.IRON)


@model(on="wall", kinds=_named(lettering.CURTAINS))
def curtain(bench: Bench, name: str) -> None:
    """It hangs in a doorway, above the eyes."""
    bench.rod([(-0.95, -0.17, 2.3), (0.95, -0.17, 2.3)], 0.018, of.PINE)
    for flap in range(4):
        hung, part = (
            bench.at(-0.6 + 0.4 * flap, -0.17, 2.3, tip=bench.random.uniform(-9, 3)),
            (flap / 4, flap / 4 + 0.25),
        )
        hung.card(around(0, 0.385), 0, (-0.56, 0), printed(f"curtain_{name}", 0.3), part)
        hung.at(turn=180).card(around(0, 0.385), 0, (-0.56, 0), printed(f"curtain_{name}"), part[::-1])


@model(kinds=_named(lettering.BANNERS))
def banner(bench: Bench, name: str) -> None:
    bench.lathe([(0, 0.2), (0.14, 0.18), (0.2, 0.03)], of.WHITE)
    bench.rod([(0, 0, 0), (0, 0, 2.5), (0.52, 0, 2.48)], 0.014, of.WHITE)
    for side in bench.at(0.28).both_ways():
        side.card((-0.24, 0.24), 0, (0.85, 2.46), printed(f"banner_{name}"))


@model(on="wall", kinds=_named(lettering.POSTERS))
def poster(bench: Bench, name: str) -> None:
    bench.box((-0.3, 0.3), (-0.08, 0), (1.15, 2.02), of.TIMBER, printed(f"poster_{name}"))


def _lantern(bench: Bench, color: str, radius: float, sides: int) -> None:
    """It hangs from the origin."""
    shape = [(-2.9, 0.5), (-2.45, 0.92), (-1.6, 1), (-0.75, 0.92), (-0.3, 0.5)]
    bench.lathe([(z * radius, out * radius) for z, out in shape], printed(f"lantern_{color}", 1.5), sides)
    bench.lathe([(-3.1 * radius, 0), (-3.1 * radius, radius / 2), (-2.9 * radius, radius / 2)], _CAP, sides)
    bench.lathe([(-0.3 * radius, radius / 2), (0, 0)], _CAP, sides)


@model(on="air", lamp=Lamp((0, 0, -0.35), 125, ROSY))
def red_lantern(bench: Bench) -> None:
    _lantern(bench, "red", 0.22, 10)


@model(on="air", lamp=Lamp((0, 0, -0.3), 120))
def white_lantern(bench: Bench) -> None:
    _lantern(bench, "white", 0.19, 10)


@model(on="air", lamp=Lamp((0, 0, -1.1), 185, "255 176 110"))
def lantern_string(bench: Bench) -> None:
    """It spans along X, between two points as high as the origin."""
    path = [(x * STRING_M / 2, 0, 0.5 * (x * x - 1)) for x in np.linspace(-1, 1, 8)]
    bench.rod(path, 0.01, of.BLACK, 3)
    for index, point in enumerate(path[1:-1]):
        _lantern(bench.at(*point), "red" if index % 2 else "white", 0.14, 6)


@model(on="air", lamp=Lamp((0, 0, 0.55), 125, "255 170 90"))
def floating_lanterns(bench: Bench) -> None:
    """A few, adrift on the canal."""
    for index, (x, y) in enumerate(((0, 0), (-1.3, 0.7), (1.1, -0.8), (2.2, 0.5), (-2.4, -0.5))):
        raft = bench.at(x, y, turn=37 * index)
        raft.block(0.3, 0.3, (0, 0.03), _CAP)
        raft.block(
            0.22, 0.22, (0.03, 0.32), printed("shoji", 1.6, (255, 255, 255) if index % 3 else (255, 150, 130))
        )


@model(on="wall", lamp=Lamp((0, -0.55, -0.2), 150, WARM))
def porch_lamp(bench: Bench) -> None:
    bench.rod([(0, 0, 0.1), (0, -0.2, 0.25), (0, -0.4, 0.12)], 0.014, of.IRON)
    bench.at(y=-0.4).lathe([(0.05, 0), (0.02, 0.19), (0.12, 0.02)], of.GREEN)
    bench.at(y=-0.4, z=-0.02).ball(0.065, of.BULB)


@model(on="wall", lamp=Lamp((0, -0.7, 0), 230, "255 70 50"))
def red_lamp(bench: Bench) -> None:
    bench.box((-0.06, 0.06), (-0.3, 0), (0.14, 0.2), of.IRON)
    bench.at(y=-0.26).ball(0.17, of.RED_LIGHT, 8)


@model(on="wall")
def barber_pole(bench: Bench) -> None:
    pole, turns = bench.at(y=-0.22), np.linspace(0, 4 * np.pi, 17)
    pole.lathe([(0, 0.085), (0.8, 0.085)], Stuff((255, 255, 255), glow=1.2))
    for phase, color in ((0, (255, 30, 20)), (np.pi, (30, 70, 255))):
        helix = np.column_stack([0.075 * np.cos(turns + phase), 0.075 * np.sin(turns + phase), turns / 16])
        pole.rod(helix, 0.035, Stuff(color, glow=1.2), 3)
    for z in (-0.04, 0.84):
        pole.at(z=z).ball(0.12, of.STEEL, squash=0.7)
        bench.rod([(0, 0, z), (0, -0.2, z)], 0.02, of.STEEL)


@model(on="wall", kinds={"lit": 0.7, "plain": 0.0})
def clock(bench: Bench, glow: float) -> None:
    bench.at(tip=90).drum((0, 0.06), 0.22, of.TIMBER, 16)
    bench.at(tip=90).disc(0.065, 0.195, printed("dial", glow), 16)


# Each is a picture of the sheet, and its width and height.
_HANGINGS = {
    "notices": (1.5, 0.9),
    "menu": (2.4, 0.7),
    "blackboard": (3.8, 1.25),
    "calligraphy": (2.2, 1.1),
    "tools": (1.9, 0.95),
    "scroll": (0.5, 1.3),
    "eye_chart": (0.4, 0.8),
    "fuji": (5.4, 1.9),
    "painted_doors": (1.8, 2.2),
}


@model(on="wall", kinds=_named(_HANGINGS))
def hanging(bench: Bench, name: str) -> None:
    """Its foot is at the origin."""
    width, height = _HANGINGS[name]
    bench.box(around(0, width + 0.08), (-0.09, 0), (-0.04, height + 0.04), of.TIMBER)
    bench.card(around(0, width), -0.095, (0, height), printed(name))
