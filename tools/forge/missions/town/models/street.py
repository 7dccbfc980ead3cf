"""Street furniture, and what people left at their doors."""

import numpy as np

from forge.benchwork import stuffs as of
from forge.benchwork.bench import Bench
from forge.benchwork.stuffs import Stuff, printed
from forge.levels.kit.site import around
from forge.missions.town.models.catalogue import COOL, Lamp, model

WIRE_M, WIRE_HEIGHT = 14.0, 7.8
CROWN = 0.6  # of a bridge, above its banks
_RAILS = {"red": Stuff((190, 56, 36), "grain"), "stone": of.STONE}


@model("concrete", lamp=Lamp((0, -1.3, 4.75), 255, "226 240 226", cone=165))
def pole(bench: Bench) -> None:
    bench.lathe([(0, 0.15), (8.6, 0.09), (8.62, 0)], of.STONE)
    for index, z in enumerate(np.arange(0.4, 1.6, 0.2)):
        bench.lathe([(z, 0.155), (z + 0.2, 0.155)], of.BLACK if index % 2 else of.YELLOW)
    for z in (WIRE_HEIGHT - 0.15, WIRE_HEIGHT - 0.95):
        bench.block(0.07, 1.4, around(z, 0.07), of.GREY)
        for y in (-0.55, 0.55):
            bench.at(y=y, z=z).lathe([(0, 0.03), (0.1, 0.06), (0.17, 0)], of.WHITE, 5)
    bench.at(0.38).lathe([(5.7, 0), (5.7, 0.25), (6.45, 0.25), (6.55, 0)], of.GREY)
    bench.box((-0.11, 0.11), (-0.17, -0.13), (2.0, 2.9), of.BLUE)
    bench.rod([(0, 0, 4.7), (0, -0.9, 5.1)], 0.025, of.GREY)
    bench.box((-0.08, 0.08), (-1.6, -0.85), (5.08, 5.15), of.WHITE)
    bench.box((-0.055, 0.055), (-1.55, -0.9), (5.02, 5.08), of.TUBE)


@model(on="air")
def wires(bench: Bench) -> None:
    """From the origin along X, to the next pole."""
    for y, z, sag in (
        (-0.55, 0, 0.5),
        (0.55, 0, 0.65),
        (-0.55, -0.8, 0.7),
        (0.55, -0.8, 0.55),
        (0, -1.6, 0.9),
    ):
        path = [(share * WIRE_M, y, z - 4 * sag * share * (1 - share)) for share in np.linspace(0, 1, 7)]
        bench.rod(path, 0.017, of.BLACK, 3)


@model("metal", lamp=Lamp((0, 0, 3.45), 270))
def street_lamp(bench: Bench) -> None:
    bench.lathe([(0, 0.15), (0.5, 0.12), (0.7, 0.06), (2.9, 0.04), (2.95, 0)], of.GREEN)
    for side in bench.both_ways():
        side.rod([(0, 0, 2.6), (0.25, 0, 3.15), (0.55, 0, 3.3), (0.62, 0, 3.15)], 0.02, of.GREEN)
        side.at(0.62, 0, 2.98).ball(0.18, Stuff((255, 214, 150), glow=3), 8)


@model(
    "metal", lamp=Lamp((0, -0.9, 1.2), 150, COOL), kinds={"red": of.RED, "blue": of.BLUE, "white": of.WHITE}
)
def vending_machine(bench: Bench, paint: Stuff) -> None:
    bench.block(1.0, 0.7, (0.06, 1.85), paint)
    bench.block(0.92, 0.6, (0, 0.06), of.BLACK)
    bench.box((-0.44, 0.44), (-0.37, -0.35), (0.92, 1.76), of.STEEL, printed("drinks", 1.2))
    bench.card((-0.42, 0.0), -0.355, (0.48, 0.86), printed("poster_beer", 0.8))
    bench.box((-0.36, 0.36), (-0.38, -0.35), (0.18, 0.38), of.STEEL, of.BLACK)
    bench.box((0.18, 0.38), (-0.37, -0.35), (0.56, 0.84), of.IRON)


@model("metal")
def post_box(bench: Bench) -> None:
    bench.drum((0, 0.15), 0.3, of.STONE)
    bench.lathe([(0.15, 0.25), (0.3, 0.21), (1.2, 0.21), (1.22, 0.26), (1.3, 0.24), (1.38, 0)], of.RED, 12)
    bench.box((-0.13, 0.13), (-0.26, -0.15), (1.02, 1.1), of.RED, of.BLACK)
    bench.box((-0.09, 0.09), (-0.22, -0.15), (0.55, 0.8), of.WHITE)


@model("metal")
def bus_stop(bench: Bench) -> None:
    bench.lathe([(0, 0.28), (0.25, 0.2), (0.26, 0.03), (2, 0.025)], of.STONE)
    for side in bench.at(z=2.1).both_ways():
        side.at(tip=90).drum((0, 0.03), 0.28, of.WHITE, 12, of.ORANGE)
        side.card((-0.26, 0.26), -0.035, (-0.07, 0.07), printed("board_street"), (0.08, 0.36))
    bench.block(0.45, 0.07, (1.05, 1.6), of.WHITE, printed("notices"))


@model("metal")
def road_mirror(bench: Bench) -> None:
    bench.drum((0, 3), 0.04, of.ORANGE, 6)
    bench.at(0, 0.02, 2.75, tip=98).lathe([(0, 0), (0.02, 0.38), (0.12, 0.4), (0.1, 0.35)], of.ORANGE, 12)
    bench.at(0, 0.02, 2.75, tip=98).disc(0.1, 0.36, printed("night_glass", 1.2), 12)


@model("stone", lamp=Lamp((0, -0.45, 1.3), 130))
def stone_lantern(bench: Bench) -> None:
    bench.lathe(
        [(0, 0.38), (0.18, 0.34), (0.24, 0.15), (0.85, 0.13), (1.0, 0.34), (1.08, 0.34), (1.08, 0)],
        of.STONE,
        6,
    )
    bench.block(0.26, 0.26, (1.08, 1.38), Stuff((255, 190, 110), glow=2))
    bench.at(z=1.08).legs(0.28, 0.28, 0.3, 0.07, of.STONE)
    bench.lathe([(1.38, 0), (1.38, 0.46), (1.45, 0.46), (1.66, 0.08), (1.76, 0.11), (1.9, 0)], of.STONE, 6)


@model("stone")
def jizo(bench: Bench) -> None:
    bench.block(0.5, 0.45, (0, 0.3), of.STONE)
    bench.lathe([(0.3, 0.16), (0.7, 0.17), (0.85, 0.07)], of.STONE)
    bench.at(z=0.93).ball(0.115, of.STONE, 8)
    bench.at(y=-0.03).lathe([(0.56, 0.17), (0.72, 0.17), (0.85, 0.07)], of.RED)
    bench.lathe([(0.97, 0.125), (1.04, 0.09), (1.08, 0)], of.RED)


@model("wood", kinds=_RAILS)
def parapet(bench: Bench, stuff: Stuff) -> None:
    """It follows the hump of a bridge."""
    deck = [(-3.2, 0.06), (-2.1, 0.34), (-1, CROWN), (1, CROWN), (2.1, 0.34), (3.2, 0.06)]
    for x, z in deck:
        bench.at(x, z=z).block(0.15, 0.15, (-0.1, 1.0), stuff)
        bench.at(x, z=z).lathe([(1.0, 0.04), (1.08, 0.085), (1.24, 0)], of.BRASS, 6)
    for height, radius in ((0.88, 0.06), (0.55, 0.04), (0.22, 0.04)):
        bench.rod([(x, 0, z + height) for x, z in deck], radius, stuff)


@model("wood", kinds=_RAILS)
def railing(bench: Bench, stuff: Stuff) -> None:
    """One bay long."""
    for x in (-0.93, 0.07):
        bench.at(x).block(0.13, 0.13, (0, 1.0 if x < 0 else 0.85), stuff)
    bench.at(-0.93).lathe([(1.0, 0.04), (1.08, 0.075), (1.22, 0)], of.BRASS, 6)
    for z, size in ((0.88, 0.09), (0.55, 0.06), (0.22, 0.06)):
        bench.box((-1, 1), around(0, size), around(z, size), stuff)


@model("wood")
def bench_seat(bench: Bench) -> None:
    for y in (-0.15, 0, 0.15):
        bench.at(y=y).block(1.7, 0.13, (0.4, 0.44), of.CEDAR)
    bench.at(y=0.24).block(1.7, 0.04, (0.6, 0.85), of.BLUE)
    bench.legs(1.4, 0.34, 0.4, 0.05, of.IRON)
    for x in (-0.7, 0.7):
        bench.rod([(x, 0.18, 0.4), (x, 0.28, 0.84)], 0.025, of.IRON)


def leaves(bench: Bench, count: int, length: float) -> None:
    for index in range(count):
        leaf = bench.at(turn=index * 137.5, tip=bench.random.uniform(20, 80))
        blade = [(0, 0, 0), (length / 6, length * 0.6, 0), (0, length, 0), (-length / 6, length * 0.6, 0)]
        for corners in (blade, blade[::-1]):
            leaf.face(corners, of.LEAF)


@model(kinds={"pink": of.PINK, "blue": Stuff((110, 126, 214))})
def flower_pots(bench: Bench, petals: Stuff) -> None:
    for x, size, pot in ((-0.42, 0.15, of.CLAY), (0, 0.19, of.NAVY), (0.4, 0.12, of.CLAY)):
        bench.at(x).lathe([(0, size * 0.7), (size * 1.7, size), (size * 1.5, 0)], pot, 6)
        leaves(bench.at(x, z=size * 1.5), 9, size * 3)
        for spot in bench.random.uniform(-size, size, (2 if x else 0, 2)):
            bench.at(x + spot[0], spot[1], size * 3.6).ball(0.075, petals, 4)


@model("wood")
def bottle_crates(bench: Bench) -> None:
    for x, z, turn, paint in ((-0.25, 0, 0, of.YELLOW), (0.25, 0, 6, of.RED), (-0.22, 0.32, -8, of.RED)):
        crate = bench.at(x, z=z, turn=turn)
        crate.block(0.42, 0.32, (0, 0.27), of.BLACK)
        crate.legs(0.41, 0.31, 0.3, 0.05, paint)
        for band in ((0, 0.09), (0.14, 0.19), (0.25, 0.32)):
            crate.box((-0.225, 0.225), (-0.175, 0.175), band, paint, lacks="u")


@model()
def bicycle(bench: Bench) -> None:
    side, turns = bench.at(tip=-7), np.linspace(0, 2 * np.pi, 13)
    for x in (-0.55, 0.55):
        rim = np.column_stack([x + 0.32 * np.cos(turns), 0 * turns, 0.33 + 0.32 * np.sin(turns)])
        side.rod(rim, 0.022, of.BLACK, 3)
        for spoke in range(3):
            side.rod([rim[2 * spoke], rim[2 * spoke + 6]], 0.005, of.STEEL, 3)
    crank, seat, head = (-0.1, 0, 0.3), (-0.26, 0, 0.85), (0.38, 0, 0.82)
    side.rod([crank, (-0.55, 0, 0.33), seat, crank, head, (0.55, 0, 0.33)], 0.02, of.MINT)
    side.rod([head, (0.34, 0, 1.02), (0.22, -0.26, 1.02)], 0.014, of.STEEL)
    side.rod([(0.34, 0, 1.02), (0.22, 0.26, 1.02)], 0.014, of.STEEL)
    side.at(-0.27).pad(0.26, 0.16, (0.85, 0.91), of.TIMBER)
    side.at(0.6).block(0.28, 0.34, (0.72, 0.94), of.GREY)


@model(kinds={"brown": of.CLAY, "blue": of.NAVY})
def luggage(bench: Bench, leather: Stuff) -> None:
    """What was too heavy for the hill."""
    bench.at(turn=20).block(0.62, 0.2, (0, 0.44), leather)
    bench.at(turn=20).rod(
        [(-0.08, 0, 0.44), (-0.06, 0, 0.5), (0.06, 0, 0.5), (0.08, 0, 0.44)], 0.012, of.BLACK
    )
    bench.at(0.55, -0.15, 0.16).ball(0.24, of.GREEN, 8, 0.75)
    bench.at(0.55, -0.15, 0.37).ball(0.06, of.GREEN, 4)


@model("metal")
def fuel_cans(bench: Bench) -> None:
    for index in range(4):
        can = bench.at(
            0.22 * index - 0.33, bench.random.uniform(-0.06, 0.06), turn=bench.random.uniform(-9, 9)
        )
        can.prism(
            (-0.08, 0.08),
            [(-0.17, 0), (0.17, 0), (0.17, 0.42), (-0.08, 0.42), (-0.17, 0.34)],
            of.OLIVE if index % 3 else of.RED,
        )
        can.rod([(0, -0.05, 0.42), (0, -0.03, 0.48), (0, 0.15, 0.48), (0, 0.16, 0.42)], 0.014, of.IRON, 3)


@model("metal")
def floodlight(bench: Bench) -> None:
    bench.rod([(0, 0, 0.8), (0, 0, 2.6)], 0.03, of.IRON)
    for turn in (0, 120, 240):
        bench.at(turn=turn).rod([(0, 0.6, 0), (0, 0, 1.0)], 0.022, of.YELLOW)
    head = bench.at(0, 0.1, 2.75, tip=102)
    head.lathe([(-0.15, 0), (-0.1, 0.18), (0.1, 0.28), (0.32, 0.3), (0.28, 0.26)], of.OLIVE, 10)
    head.disc(0.28, 0.27, Stuff((235, 244, 255), glow=4), 10)


@model()
def weeds(bench: Bench) -> None:
    for x, length in ((-0.3, 0.28), (0, 0.42), (0.4, 0.22)):
        leaves(bench.at(x), 7, length)


@model()
def climbing_frame(bench: Bench) -> None:
    steps = np.linspace(-1.05, 1.05, 4).tolist()
    for one, other in np.ndindex(4, 4):
        bench.rod([(steps[one], steps[other], 0), (steps[one], steps[other], 2.1)], 0.025, of.BLUE)
        for way in (bench, bench.at(turn=90)) if other else ():
            way.rod(
                [(x, steps[one], 0.7 * other) for x in (-1.05, 1.05)], 0.022, (of.RED, of.YELLOW)[other % 2]
            )


@model()
def swings(bench: Bench) -> None:
    bench.rod([(-1.6, 0, 2.4), (1.6, 0, 2.4)], 0.04, of.RED, 5)
    for side in bench.both_ways():
        side.rod([(1.6, -0.8, 0), (1.6, 0, 2.4), (1.6, 0.8, 0)], 0.04, of.BLUE, 5)
        side.rod([(0.5, 0, 2.4), (0.5, 0, 0.45), (0.95, 0, 0.45), (0.95, 0, 2.4)], 0.012, of.STEEL, 3)
        side.at(0.725).block(0.5, 0.2, (0.45, 0.49), of.YELLOW)


@model("wood")
def festival_drum(bench: Bench) -> None:
    bench.legs(0.8, 0.7, 0.9, 0.09, of.BLACK)
    bench.block(0.95, 0.85, (0.5, 0.58), of.BLACK)
    for end in bench.at(z=1.2).both_ways():
        end.at(tip=90).lathe([(0, 0.58), (0.25, 0.55), (0.42, 0.48)], of.LACQUER, 14)
        end.at(tip=90).drum((0.4, 0.5), 0.49, of.CREAM, 14)
