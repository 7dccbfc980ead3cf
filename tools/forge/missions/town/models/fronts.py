"""What fills one bay of a wall: framing, windows, doors and shutters. A bay is 2 m wide, about the origin."""

import numpy as np

from forge.benchwork import stuffs as of
from forge.benchwork.bench import Bench
from forge.benchwork.stuffs import Stuff, printed
from forge.levels.kit.site import Span, around
from forge.missions.town.models.catalogue import Lamp, model

DOOR_WIDTH, DOOR_HEIGHT = 1.5, 2.25
_SPILL = Lamp((0, -0.9, 1.5), 110)
_PAPER = {"lit": printed("shoji", 0.8), "dark": printed("shoji", tint=(120, 134, 170))}
_PANES = {"lit": printed("drapes", 0.75), "dark": of.GLASS}

_LINING = Stuff((176, 130, 88), "grain")  # pale, for no lamp shines on the inside of a doorway


def _upright(bench: Bench, x: float, width: float, depth: float, z: Span, stuff: Stuff) -> None:
    bench.box(around(x, width), (-depth, 0), z, stuff, lacks="btu")


def _rail(bench: Bench, x: Span, depth: float, z: Span, stuff: Stuff) -> None:
    bench.box(x, (-depth, 0), z, stuff, lacks="blr")


def _frame(bench: Bench, x: Span, z: Span, depth: float, stuff: Stuff) -> None:
    for edge in x:
        _upright(bench, edge, 0.07, depth, z, stuff)
    for edge in z:
        bench.box((x[0] - 0.07, x[1] + 0.07), (-depth - 0.03, 0), around(edge, 0.08), stuff)


@model(on="wall", kinds={"timber": of.TIMBER, "painted": of.WHITE})
def framing(bench: Bench, stuff: Stuff) -> None:
    _upright(bench, -0.92, 0.14, 0.07, (0, 2.9), stuff)
    _rail(bench, (-1, 1), 0.05, (2.36, 2.5), stuff)


@model(
    on="wall", kinds={"timber": of.CEDAR, "mint": of.MINT, "blue": Stuff((104, 134, 166)), "pine": of.PINE}
)
def wainscot(bench: Bench, stuff: Stuff) -> None:
    bench.card((-1, 1), -0.01, (0, 0.85), stuff)
    for x in (-0.5, 0, 0.5):
        bench.card(around(x, 0.025), -0.016, (0, 0.85), of.TIMBER)
    _rail(bench, (-1, 1), 0.04, (0.85, 0.91), of.TIMBER)
    _rail(bench, (-1, 1), 0.035, (0, 0.1), of.TIMBER)


@model(on="wall")
def washing(bench: Bench) -> None:
    """A window with the day's laundry still out."""
    railed_window(bench, _PAPER["lit"])
    bench.rod([(-1, -0.45, 2.05), (1, -0.45, 2.05)], 0.018, of.MINT)
    for x, width, drop, cloth in (
        (-0.6, 0.45, 0.7, of.WHITE),
        (-0.1, 0.3, 0.55, of.PINK),
        (0.5, 0.55, 0.85, of.BLUE),
    ):
        for side in bench.at(x, -0.45, 2.07).both_ways():
            side.at(tip=-4).card(around(0, width), -0.015, (-drop, 0), cloth)


@model(on="wall")
def creeper(bench: Bench) -> None:
    """Morning glories, up canes from a trough."""
    bench.box((-0.7, 0.7), (-0.32, -0.06), (0, 0.24), of.CLAY)
    for x in (-0.5, 0, 0.5):
        bench.rod([(x, -0.2, 0.2), (x * 1.2, -0.08, 2.3)], 0.012, of.STRAW, 3)
    for index, (x, z) in enumerate(bench.random.uniform((-0.7, 0.55), (0.7, 1.45), (70, 2))):
        leaf = bench.at(x, -0.22 + 0.08 * z, z * z, bench.random.uniform(-40, 40), 60)
        leaf.disc(0, *(0.12, of.LEAF, 4) if index % 7 else (0.06, Stuff((130, 130, 240)), 5))


@model(on="wall", lamp=_SPILL, kinds=_PAPER)
def lattice(bench: Bench, paper: Stuff) -> None:
    """A bay window behind close slats."""
    bench.box((-0.8, 0.8), (-0.12, 0), (0.6, 2.2), of.TIMBER, paper)
    _frame(bench, (-0.8, 0.8), (0.6, 2.2), 0.18, of.CEDAR)
    for x in np.linspace(-0.7, 0.7, 15):
        _upright(bench.at(y=-0.14), x, 0.035, 0.03, (0.6, 2.2), of.CEDAR)
    for z in (1.0, 1.85):
        _rail(bench.at(y=-0.12), (-0.8, 0.8), 0.025, around(z, 0.04), of.TIMBER)


@model(on="wall", lamp=_SPILL, kinds=_PAPER)
def sliding_doors(bench: Bench, paper: Stuff) -> None:
    bench.card((-0.8, 0.8), -0.02, (0.7, 2.15), paper)
    bench.box((-0.8, 0.8), (-0.035, 0), (0, 0.7), of.CEDAR)
    _frame(bench, (-0.8, 0.8), (0.04, 2.18), 0.08, of.TIMBER)
    for x in np.linspace(-0.6, 0.6, 7):
        _upright(bench, x, 0.09 if abs(x) < 0.01 else 0.025, 0.055, (0, 2.15), of.TIMBER)
    bench.box((-0.7, 0.7), (-0.45, 0), (0, 0.06), of.STONE, lacks="u")


@model(on="wall", kinds=_PANES)
def window(bench: Bench, pane: Stuff) -> None:
    bench.card((-0.7, 0.7), -0.02, (1.0, 2.1), pane)
    _frame(bench, (-0.7, 0.7), (1.0, 2.1), 0.07, of.WHITE)
    for x in (-0.35, 0, 0.35):
        _upright(bench, x, 0.025 if x else 0.06, 0.045, (1.0, 2.1), of.WHITE)
    _rail(bench, (-0.7, 0.7), 0.04, around(1.74, 0.04), of.WHITE)
    bench.prism((-0.85, 0.85), [(0, 2.16), (0, 2.3), (-0.3, 2.2), (-0.3, 2.16)], of.SLATE)


@model(on="wall", kinds=_PAPER)
def railed_window(bench: Bench, paper: Stuff) -> None:
    bench.card((-0.75, 0.75), -0.02, (0.85, 2.0), paper)
    _frame(bench, (-0.75, 0.75), (0.85, 2.0), 0.07, of.TIMBER)
    _upright(bench, 0, 0.06, 0.05, (0.85, 2.0), of.TIMBER)
    bench.box((-0.85, 0.85), (-0.32, 0), (0.72, 0.79), of.TIMBER)
    for z in (1.05, 1.25):
        bench.box((-0.88, 0.88), (-0.32, -0.27), around(z, 0.045), of.CEDAR, lacks="lr")
    for x in np.linspace(-0.8, 0.8, 7):
        _upright(bench.at(y=-0.275), x, 0.035, 0.04, (0.79, 1.25), of.CEDAR)


@model(on="wall")
def loft_window(bench: Bench) -> None:
    """Thick plastered bars, as a storehouse has."""
    bench.card((-0.55, 0.55), -0.01, (1.1, 1.8), of.BLACK)
    _frame(bench, (-0.55, 0.55), (1.1, 1.8), 0.09, of.WHITE)
    for x in np.linspace(-0.37, 0.37, 5):
        _upright(bench, x, 0.08, 0.07, (1.1, 1.8), of.WHITE)


@model(on="wall", lamp=_SPILL)
def shop_window(bench: Bench) -> None:
    bench.box((-0.85, 0.85), (-0.2, 0), (0.65, 2.15), of.TIMBER, printed("display", 0.7))
    bench.box((-0.88, 0.88), (-0.23, 0), (0, 0.62), of.MINT, lacks="u")
    _frame(bench, (-0.85, 0.85), (0.65, 2.15), 0.24, of.STEEL)
    _upright(bench, 0, 0.04, 0.23, (0.65, 2.15), of.STEEL)


@model(on="wall")
def shutter(bench: Bench) -> None:
    for z in np.arange(0, 2.2, 0.2):
        bench.face(
            [(-0.9, -0.05, z), (0.9, -0.05, z), (0.9, -0.02, z + 0.16), (-0.9, -0.02, z + 0.16)], of.GREY
        )
        bench.card((-0.9, 0.9), -0.015, (z + 0.15, z + 0.21), of.IRON)
    for x in (-0.93, 0.93):
        _upright(bench, x, 0.08, 0.08, (0, 2.2), of.GREY)
    bench.box((-0.98, 0.98), (-0.22, 0), (2.2, 2.5), of.GREY)


@model(on="air")
def doorway(bench: Bench) -> None:
    """It lines an opening through a wall 0.2 m thick."""
    for side in (-1, 1):
        bench.box(
            around(side * (DOOR_WIDTH / 2 + 0.03), 0.11),
            (-0.09, 0.29),
            (0, DOOR_HEIGHT),
            _LINING,
            lacks="tu",
        )
    bench.box(around(0, DOOR_WIDTH + 0.3), (-0.11, 0.31), (DOOR_HEIGHT - 0.02, DOOR_HEIGHT + 0.11), _LINING)
    bench.box(around(0, DOOR_WIDTH), (-0.3, 0.24), (0, 0.045), of.STONE, lacks="u")


@model(on="wall")
def inner_window(bench: Bench) -> None:
    bench.card((-0.7, 0.7), -0.02, (1.05, 2.1), printed("shoji", 0.3, (110, 150, 255)))
    _frame(bench, (-0.7, 0.7), (1.05, 2.1), 0.06, of.TIMBER)
    _upright(bench, 0, 0.05, 0.04, (1.05, 2.1), of.TIMBER)


@model(on="wall")
def air_conditioner(bench: Bench) -> None:
    bench.box((-0.4, 0.4), (-0.34, -0.04), (1.0, 1.56), of.CREAM)
    bench.at(-0.1, -0.345, 1.28, tip=90).disc(0, 0.22, of.IRON, 10)
    for z in np.linspace(1.12, 1.44, 4):
        bench.card((-0.33, 0.13), -0.35, around(z, 0.02), of.CREAM)
    for x in (-0.3, 0.3):
        bench.rod([(x, -0.32, 1.0), (x, 0, 0.7)], 0.018, of.IRON, 3)
    bench.rod([(0.4, -0.1, 1.2), (0.58, -0.04, 1.25), (0.58, -0.04, 2.2)], 0.03, of.WHITE)


@model(on="wall")
def meters(bench: Bench) -> None:
    """For power and gas, with the bottles."""
    bench.box((-0.6, -0.35), (-0.14, 0), (1.5, 1.85), of.GREY)
    bench.at(-0.475, -0.14, 1.7, tip=90).drum((0, 0.04), 0.07, of.STEEL, 6, of.WHITE)
    bench.rod([(-0.47, -0.03, 1.85), (-0.47, -0.03, 2.9)], 0.018, of.IRON)
    bench.rod([(0.1, -0.18, 1.15), (0.3, -0.05, 1.4), (0.5, -0.18, 1.15)], 0.015, of.ORANGE)
    for x in (0.1, 0.5):
        bench.at(x, -0.18).lathe([(0, 0.16), (0.9, 0.16), (1.03, 0.1), (1.06, 0.04), (1.18, 0.05)], of.GREY)


@model(on="wall")
def downpipe(bench: Bench) -> None:
    """It is 5.4 m tall, and is scaled to its wall."""
    bench.rod([(0, -0.22, 0.05), (0, -0.12, 0.2), (0, -0.12, 4.9), (0, -0.7, 5.3)], 0.04, of.CLAY, 5)


@model(on="wall", kinds={"green": of.GREEN, "red": of.RED, "blue": of.BLUE})
def awning(bench: Bench, color: Stuff) -> None:
    for index, x in enumerate(np.arange(-1, 1, 0.25)):
        stuff, right = color if index % 2 else of.CREAM, x + 0.25
        slope = [(x, -1.3, 2.55), (right, -1.3, 2.55), (right, 0, 3.05), (x, 0, 3.05)]
        flap = [(x, -1.3, 2.42), (x + 0.125, -1.3, 2.35), (right, -1.3, 2.42), *slope[1::-1]]
        for corners in (slope, slope[::-1], flap, flap[::-1]):
            bench.face(corners, stuff)
    bench.rod([(-0.97, 0, 2.5), (-0.97, -1.3, 2.54)], 0.015, of.IRON, 3)
