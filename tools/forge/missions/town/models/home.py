"""The furniture of tatami rooms, kitchens and the bath house."""

from itertools import pairwise

import numpy as np

from forge.benchwork import stuffs as of
from forge.benchwork.bench import Bench
from forge.benchwork.stuffs import Stuff, printed
from forge.levels.kit.site import around
from forge.missions.town.models.catalogue import COOL, STOCKED_OR_BARE, Lamp, model
from forge.missions.town.models.street import leaves


def bowl(bench: Bench, radius: float, glaze: Stuff, food: Stuff) -> None:
    bench.lathe([(0, radius * 0.45), (radius * 0.35, radius * 0.85), (radius * 0.8, radius)], glaze)
    bench.disc(radius * 0.7, radius * 0.96, food)


def bottle(bench: Bench, height: float, glass: Stuff) -> None:
    shape = [(0, 0.14), (0.58, 0.14), (0.74, 0.05), (1, 0.045)]
    bench.lathe([(z * height, out * height) for z, out in shape], glass, 5)


@model(on="air", lamp=Lamp((0, 0, -0.8), 195, "255 214 164"))
def pendant(bench: Bench) -> None:
    bench.rod([(0, 0, 0), (0, 0, -0.35)], 0.008, of.BLACK, 3)
    bench.at(z=-0.52).ball(0.24, Stuff((255, 214, 150), glow=2.2), 10, 0.8)


@model(on="air", lamp=Lamp((0, 0, -0.7), 195, "240 246 236"))
def tube_light(bench: Bench) -> None:
    bench.block(1.3, 0.22, (-0.07, 0), of.WHITE)
    for y in (-0.055, 0.055):
        bench.rod([(-0.6, y, -0.1), (0.6, y, -0.1)], 0.025, of.TUBE)


@model(lamp=Lamp((0, 0, 0.55), 130))
def floor_lamp(bench: Bench) -> None:
    bench.block(0.3, 0.3, (0.2, 0.78), printed("shoji", 1.6))
    bench.legs(0.31, 0.31, 0.82, 0.03, of.TIMBER)


@model("wood")
def low_table(bench: Bench) -> None:
    """Laid for a supper that nobody ate."""
    bench.drum((0.3, 0.34), 0.58, of.CEDAR, 14)
    bench.legs(0.6, 0.6, 0.3, 0.06, of.TIMBER)
    bench.at(z=0.42).ball(0.09, of.IRON)
    bench.rod([(0.06, 0, 0.42), (0.16, 0, 0.48)], 0.014, of.IRON)
    for turn in (0, 90, 180, 270):
        place = bench.at(turn=turn + bench.random.uniform(-9, 9))
        place.at(y=-0.95).pad(0.56, 0.56, (0, 0.08), bench.pick(of.NAVY, of.LACQUER))
        bowl(place.at(-0.09, -0.38, 0.34), 0.07, of.BLUE, of.WHITE)
        bowl(place.at(0.09, -0.36, 0.34), 0.06, of.LACQUER, of.CARDBOARD)


@model("wood", kinds=STOCKED_OR_BARE)
def chest(bench: Bench, is_stocked: bool) -> None:
    bench.block(1.1, 0.46, (0.05, 1.25), of.CEDAR, printed("drawers", tint=of.CEDAR.color))
    bench.block(1.16, 0.5, (1.25, 1.29), of.TIMBER)
    bench.block(1.14, 0.48, (0, 0.05), of.TIMBER)
    if is_stocked:
        bench.at(-0.3, z=1.29).lathe([(0, 0.05), (0.12, 0.1), (0.24, 0.03), (0.28, 0.05)], of.WHITE)
        leaves(bench.at(-0.3, z=1.54), 6, 0.3)
        bench.at(0.25, z=1.39).ball(0.11, of.RED)


@model("wood", lamp=Lamp((0, -0.8, 0.8), 90, COOL))
def television(bench: Bench) -> None:
    bench.legs(0.6, 0.3, 0.35, 0.04, of.TIMBER)
    bench.block(0.8, 0.45, (0.35, 0.92), of.CEDAR)
    bench.box((-0.35, 0.18), (-0.24, -0.22), (0.42, 0.85), of.BLACK, Stuff((170, 205, 255), "grain", 1.2))
    for z in (0.6, 0.76):
        bench.at(0.29, -0.225, z, tip=90).drum((0, 0.03), 0.04, of.STEEL, 6)
    bench.rod([(-0.25, 0, 1.3), (0, 0, 0.92), (0.2, 0, 1.35)], 0.006, of.STEEL, 3)


@model(kinds={"red": Stuff((170, 70, 76), "grain"), "blue": Stuff((70, 96, 150), "grain")})
def futon(bench: Bench, quilt: Stuff) -> None:
    bench.pad(1.0, 2.0, (0, 0.08), of.WHITE)
    bench.at(0.06, -0.32, turn=5).pad(1.1, 1.35, (0.03, 0.17), quilt)
    bench.at(0.03, 0.28, turn=12).pad(1.05, 0.3, (0.1, 0.21), of.WHITE)
    bench.at(y=0.76).pad(0.45, 0.26, (0.08, 0.18), of.CREAM)


@model("wood")
def altar(bench: Bench) -> None:
    bench.block(0.8, 0.5, (0, 0.7), of.BLACK, printed("drawers", tint=of.TIMBER.color))
    bench.at(y=0.15).block(0.8, 0.2, (0.7, 1.55), of.BLACK, of.BRASS)
    bench.block(0.88, 0.54, (1.55, 1.63), of.BLACK)
    bench.block(0.12, 0.04, (0.7, 1.05), of.BLACK)
    for x in (-1, 1):
        bench.at(x * 0.46, -0.12, turn=x * 20).block(0.03, 0.4, (0.72, 1.53), of.LACQUER)
        bench.at(x * 0.22, -0.1).drum((0.7, 0.9), 0.015, of.WHITE, 4)
        bench.at(x * 0.22, -0.1, 0.93).ball(0.02, of.BULB, 4, 1.8)


@model("wood")
def folding_screen(bench: Bench) -> None:
    for index in range(4):
        leaf = bench.at(0.45 * index - 0.675, turn=25 if index % 2 else -25)
        leaf.block(0.5, 0.03, (0, 1.6), of.LACQUER)
        for side in leaf.both_ways():
            side.card(
                (-0.23, 0.23), -0.02, (0.05, 1.56), printed("painted_doors"), (index / 4, index / 4 + 0.25)
            )


@model("metal", kinds=STOCKED_OR_BARE)
def kitchen(bench: Bench, is_stocked: bool) -> None:
    bench.block(1.9, 0.6, (0, 0.82), of.GREY, printed("drawers", tint=of.STEEL.color))
    bench.block(1.96, 0.66, (0.82, 0.86), of.STEEL)
    bench.at(-0.5).block(0.6, 0.4, (0.86, 0.865), of.IRON)
    bench.rod([(-0.5, 0.26, 0.86), (-0.5, 0.26, 1.12), (-0.5, 0.08, 1.1)], 0.014, of.STEEL)
    for x, radius, pot, height in ((0.22, 0.15, 0.19, 0.36), (0.68, 0.12, 0.15, 0.16)):
        bench.at(x).drum((0.86, 0.92), radius, of.BLACK)
        if is_stocked:
            bench.at(x).drum((0.92, 0.92 + height), pot, of.STEEL, 10, of.CARDBOARD)
    bench.box((-0.95, 0.95), (0.05, 0.3), (1.6, 1.63), of.PINE)
    for x in np.linspace(-0.8, 0.8, 6 * is_stocked):
        bench.at(x, 0.18, 1.63).drum(
            (0, bench.random.uniform(0.08, 0.22)), 0.08, bench.pick(of.WHITE, of.RED, of.CLAY), 6
        )


@model("metal")
def refrigerator(bench: Bench) -> None:
    bench.block(0.62, 0.58, (0, 1.5), of.MINT)
    for z in ((0.06, 1.0), (1.03, 1.48)):
        bench.box((-0.3, 0.3), (-0.33, -0.29), z, of.MINT)
        bench.box((0.21, 0.24), (-0.36, -0.33), around(sum(z) / 2, 0.22), of.STEEL)


@model()
def sandals(bench: Bench) -> None:
    for x, paint in ((-0.35, of.PINE), (0, of.RED), (0.38, of.NAVY)):
        for foot in (-0.06, 0.06):
            bench.at(x + foot, turn=bench.random.uniform(-14, 14)).block(0.09, 0.24, (0, 0.04), paint)


@model("wood")
def lockers(bench: Bench) -> None:
    bench.block(1.8, 0.45, (0, 1.7), of.PINE, printed("lockers", tint=of.PINE.color))
    bench.block(1.86, 0.5, (1.7, 1.74), of.TIMBER)
    for x in (-0.5, 0.3):
        bench.at(x, z=1.74).lathe([(0, 0.16), (0.16, 0.23), (0.02, 0.15)], of.STRAW)


@model(on="wall", kinds=STOCKED_OR_BARE)
def washing_place(bench: Bench, is_stocked: bool) -> None:
    bench.box((-0.5, 0.5), (-0.2, 0), (0, 0.35), of.MINT)
    bench.box((-0.24, 0.24), (-0.025, 0), (0.7, 1.3), of.STEEL, printed("night_glass", 2))
    for x, tap in ((-0.1, of.RED), (0.1, of.BLUE)):
        bench.rod([(x, 0, 0.52), (x, -0.14, 0.52), (x, -0.16, 0.44)], 0.016, of.STEEL)
        bench.at(x, -0.1, 0.57).ball(0.035, tap, 4)
    if is_stocked:
        bench.at(0, -0.75).lathe([(0, 0.17), (0.22, 0.14), (0.23, 0)], of.GREEN)
        bench.at(0.3, -0.4).lathe([(0, 0.1), (0.12, 0.125), (0.01, 0.09), (0.01, 0)], of.YELLOW)


@model(kinds={"red": of.LACQUER, "blue": of.NAVY})
def rug(bench: Bench, wool: Stuff) -> None:
    for step, stuff in enumerate((wool, of.STRAW, wool)):
        bench.block(2.6 - 0.2 * step, 1.8 - 0.2 * step, (0, 0.018 + 0.004 * step), stuff)


@model()
def palm(bench: Bench) -> None:
    bench.lathe([(0, 0.15), (0.3, 0.23), (0.4, 0.2), (0.36, 0)], of.NAVY)
    for x, z in ((0.05, 1.25), (-0.12, 0.9), (0.14, 0.6)):
        bench.rod([(0, 0, 0.35), (x, 0, z)], 0.015, of.TIMBER, 3)
        leaves(bench.at(x, z=z), 9, 0.5)


@model("metal")
def stove(bench: Bench) -> None:
    """Pot-bellied, with a kettle on it and a flue to the ceiling."""
    bench.block(0.8, 0.8, (0, 0.04), of.CLAY)
    bench.lathe([(0.04, 0.2), (0.2, 0.17), (0.45, 0.28), (0.72, 0.18), (0.76, 0.24), (0.78, 0)], of.IRON, 10)
    bench.rod([(0, 0.15, 0.65), (0, 0.36, 0.85), (0, 0.36, 2.87)], 0.06, of.GREY, 6)
    bench.at(z=0.87).ball(0.13, of.BRASS, 8, 0.75)
    bench.rod([(-0.1, 0, 0.92), (0, 0, 1.07), (0.1, 0, 0.92), (0.2, 0, 0.97)], 0.012, of.BRASS)


@model(on="air")
def ceiling_fan(bench: Bench) -> None:
    bench.lathe([(-0.42, 0), (-0.38, 0.11), (-0.28, 0.09), (-0.26, 0.02), (0, 0.03)], of.BRASS)
    for turn in (20, 110, 200, 290):
        bench.at(z=-0.35, turn=turn, tip=12).box((0.1, 0.7), (-0.07, 0.07), (0, 0.01), of.TIMBER)


@model(on="air")
def bunting(bench: Bench) -> None:
    """Six metres of it, along X."""
    path = [(3 * x, 0, 0.3 * (x * x - 1) - 0.02) for x in np.linspace(-1, 1, 16)]
    for index, (start, end) in enumerate(pairwise(path)):
        flag = [start, ((start[0] + end[0]) / 2, 0, start[2] - 0.3), end]
        for corners in (flag, flag[::-1]):
            bench.face(corners, (of.RED, of.WHITE, of.YELLOW, of.BLUE)[index % 4])
