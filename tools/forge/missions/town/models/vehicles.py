"""The small cars of a mountain town."""

from forge.benchwork import stuffs as of
from forge.benchwork.bench import Bench
from forge.benchwork.stuffs import Stuff
from forge.levels.kit.site import around
from forge.missions.town.models.catalogue import model

_HALF = 0.72  # of the width


def _running_gear(bench: Bench) -> None:
    bench.block(1.2, 3.1, (0.2, 0.45), of.BLACK)
    for end in bench.both_ways():
        end.box((-0.74, 0.74), (-1.76, -1.6), (0.3, 0.45), of.GREY)
        end.box((-0.17, 0.17), (-1.775, -1.76), (0.3, 0.46), of.YELLOW)
        for y in (-1.05, 1.05):
            wheel = end.at(0.56, y, 0.28, roll=90)
            wheel.lathe([(0, 0), (0, 0.28), (0.16, 0.28), (0.19, 0.24), (0.19, 0.16)], of.BLACK, 12)
            wheel.lathe([(0.19, 0.16), (0.17, 0.12), (0.21, 0)], of.STEEL, 12)


def _cab(bench: Bench, paint: Stuff, back: float, windows: list[tuple[float, float]]) -> None:
    bench.prism((-_HALF, _HALF), [(-1.66, 0.45), (back, 0.45), (back, 1.1), (-1.62, 1.1), (-1.7, 0.9)], paint)
    bench.prism(
        (-0.69, 0.69),
        [(-1.62, 1.1), (back, 1.1), (back - 0.04, 1.72), (back - 0.14, 1.78), (-1.2, 1.78), (-1.34, 1.7)],
        paint,
    )
    bench.face(
        [(-0.62, -1.612, 1.14), (0.62, -1.612, 1.14), (0.6, -1.37, 1.66), (-0.6, -1.37, 1.66)], of.GLASS
    )
    bench.at(turn=180).card((-0.5, 0.5), -back - 0.005, (1.22, 1.62), of.GLASS)
    bench.box((-0.3, 0.3), (-1.71, -1.6), (0.68, 0.8), of.BLACK)
    for side in (-1, 1):
        for near, far in windows:
            pane = [(near, 1.15), (far, 1.15), (far, 1.66), (max(near, -1.26), 1.66)]
            bench.face([(side * 0.695, y, z) for y, z in pane[::side]], of.GLASS)
            bench.box(around(side * _HALF, 0.03), (far - 0.2, far - 0.05), (0.98, 1.01), of.BLACK)
        bench.at(side * 0.5, -1.66, 0.8, tip=90).drum((0, 0.05), 0.1, of.STEEL, 8, of.WHITE)
        bench.box(around(side * 0.82, 0.14), (-1.42, -1.38), (1.18, 1.38), of.BLACK)
        bench.box(around(side * 0.58, 0.16), (1.6, 1.69), (0.5, 0.62), of.RED)


@model("metal", kinds={"white": of.WHITE, "blue": Stuff((86, 132, 170))})
def pickup(bench: Bench, paint: Stuff) -> None:
    _running_gear(bench)
    _cab(bench, paint, -0.35, [(-1.5, -0.5)])
    bench.box((-_HALF, _HALF), (-0.3, 1.66), (0.58, 0.68), paint)
    for x in (-0.7, 0.7):
        bench.box(around(x, 0.05), (-0.3, 1.66), (0.68, 0.98), paint)
    bench.box((-0.68, 0.68), (1.61, 1.66), (0.68, 0.98), paint)
    bench.at(0.1, 0.3, turn=8).block(0.8, 0.7, (0.68, 1.25), of.CARDBOARD)
    bench.at(-0.1, 1.1).pad(0.9, 0.6, (0.68, 1.05), of.STRAW)


@model("metal", kinds={"cream": of.CREAM, "red": of.RED})
def van(bench: Bench, paint: Stuff) -> None:
    _running_gear(bench)
    _cab(bench, paint, 1.66, [(-1.5, -0.5), (-0.38, 0.55), (0.65, 1.5)])
    for y in (-0.7, 0.2, 1.1):
        bench.rod([(-0.6, y, 1.78), (-0.6, y, 1.9), (0.6, y, 1.9), (0.6, y, 1.78)], 0.018, of.STEEL)


@model("wood")
def food_stall(bench: Bench) -> None:
    bench.block(2.0, 0.9, (0.3, 0.95), of.CEDAR)
    bench.block(2.2, 1.3, (0.95, 1.0), of.PINE)
    bench.legs(1.9, 0.8, 2.2, 0.06, of.TIMBER)
    bench.prism((-1.3, 1.3), [(-0.95, 2.15), (0.95, 2.15), (0, 2.55)], of.RED)
    for side in bench.both_ways():
        side.card((-1, 1), -0.8, (1.8, 2.16), of.printed("curtain_noodles", 0.4))
        side.at(0.3, -0.47, 0.42, tip=90).drum((0, 0.06), 0.42, of.BLACK, 12, of.TIMBER)
        side.at(0.5).drum((1.0, 1.28), 0.2, of.STEEL)


@model(on="air")
def headlamps(bench: Bench) -> None:
    """For the front of the army's lorry."""
    for x in (-0.85, 0.85):
        bench.at(x, tip=90).drum((0, 0.05), 0.14, of.IRON, 10, Stuff((255, 240, 210), glow=4))
