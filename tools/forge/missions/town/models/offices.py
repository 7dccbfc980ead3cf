"""The furniture of the post office, the police box, the school and the clinic."""

import numpy as np

from forge.benchwork import stuffs as of
from forge.benchwork.bench import Bench
from forge.benchwork.stuffs import Stuff, printed
from forge.levels.kit.site import around
from forge.missions.town.models.catalogue import STOCKED_OR_BARE, model

DESK_TOP = 0.76


@model("metal")
def desk(bench: Bench) -> None:
    bench.block(1.4, 0.7, (0.72, DESK_TOP), of.GREEN)
    bench.at(0.46).block(0.42, 0.64, (0, 0.72), of.GREY, printed("drawers", tint=of.GREY.color))
    bench.at(-0.66).block(0.04, 0.64, (0, 0.72), of.GREY)
    for x, turn, pile in ((-0.1, 12, 0.005), (0.5, -6, 0.09)):
        bench.at(x, turn=turn).block(0.22, 0.3, (DESK_TOP, DESK_TOP + pile), of.WHITE)
    bench.rod([(-0.55, 0.22, DESK_TOP), (-0.58, 0.22, 1.08), (-0.42, 0.1, 1.16)], 0.012, of.IRON)
    bench.at(-0.42, 0.1).lathe([(1.06, 0.1), (1.17, 0.02)], of.GREEN)
    bench.at(-0.42, 0.1, 1.06).ball(0.04, of.BULB, 4)


@model("metal")
def telephone(bench: Bench) -> None:
    bench.prism((-0.11, 0.11), [(-0.13, 0), (0.11, 0), (0.09, 0.13), (0, 0.13), (-0.13, 0.04)], of.RED)
    bench.at(0, -0.065, 0.088, tip=35).disc(0, 0.055, of.WHITE)
    bench.rod([(-0.13, 0.05, 0.16), (0, 0.05, 0.18), (0.13, 0.05, 0.16)], 0.02, of.RED)
    for x in (-0.13, 0.13):
        bench.at(x, 0.05, 0.14).ball(0.042, of.RED)


@model("metal", kinds=STOCKED_OR_BARE)
def filing_cabinet(bench: Bench, is_stocked: bool) -> None:
    bench.block(0.9, 0.55, (0, 1.35), of.GREY, printed("drawers", tint=of.GREY.color))
    for x in np.linspace(-0.35, 0.05, 6 * is_stocked):
        bench.at(x).block(0.07, 0.26, (1.35, 1.66), bench.pick(of.BLUE, of.NAVY, of.CREAM))


@model("wood")
def pigeonholes(bench: Bench) -> None:
    bench.block(1.8, 0.5, (0, 0.8), of.CEDAR, printed("drawers", tint=of.CEDAR.color))
    bench.at(y=0.22).block(1.8, 0.04, (0.8, 2.0), of.TIMBER)
    for x in np.linspace(-0.89, 0.89, 7):
        bench.box(around(x, 0.02), (-0.08, 0.2), (0.8, 2.0), of.PINE, lacks="btu")
    for z in np.linspace(1.1, 2.0, 4):
        bench.box((-0.9, 0.9), (-0.085, 0.2), around(z, 0.02), of.PINE, lacks="b")
    for column, row in bench.random.integers((6, 4), size=(13, 2)):
        bench.at(0.297 * column - 0.74, 0, 0.81 + 0.3 * row).block(
            0.18, 0.2, (0, bench.random.uniform(0.03, 0.15)), of.WHITE
        )


@model()
def mail_sacks(bench: Bench) -> None:
    for x, y, lean in ((-0.25, 0, -8), (0.25, 0.05, 12), (0, -0.4, 30)):
        shape = [(0, 0.2), (0.15, 0.27), (0.45, 0.22), (0.6, 0.05), (0.7, 0.11)]
        bench.at(x, y, -0.03, roll=lean).lathe(shape, bench.pick(of.CREAM, of.NAVY))


@model("wood")
def school_desk(bench: Bench) -> None:
    """With its chair behind it, and a satchel on its hook."""
    bench.legs(0.55, 0.36, 0.6, 0.03, of.GREY)
    bench.block(0.56, 0.36, (0.5, 0.61), of.IRON)
    bench.block(0.65, 0.45, (0.61, 0.64), of.PINE)
    bench.at(0.05, turn=10).block(0.26, 0.19, (0.64, 0.65), of.WHITE)
    bench.at(0.36).block(0.12, 0.26, (0.22, 0.52), of.RED)
    seat = bench.at(y=0.45, turn=14)
    seat.legs(0.3, 0.3, 0.34, 0.025, of.GREY)
    seat.block(0.35, 0.34, (0.34, 0.36), of.PINE)
    seat.at(y=0.16).block(0.35, 0.02, (0.5, 0.68), of.PINE)
    seat.rod(
        [(-0.15, 0.17, 0.34), (-0.15, 0.18, 0.66), (0.15, 0.18, 0.66), (0.15, 0.17, 0.34)], 0.013, of.GREY
    )


@model("wood")
def harmonium(bench: Bench) -> None:
    bench.at(y=0.08).block(1.1, 0.35, (0, 1.0), of.TIMBER)
    bench.at(y=-0.2).block(1.1, 0.24, (0.62, 0.72), of.TIMBER)
    bench.at(y=-0.2).block(0.98, 0.18, (0.72, 0.735), of.WHITE)
    for key in (1, 2, 4, 5, 6, 8, 9, 11, 12, 13):
        bench.at(0.07 * key - 0.49, -0.16).block(0.03, 0.1, (0.735, 0.75), of.BLACK)
    bench.at(0.3, 0.08, 1.2).ball(0.16, of.BLUE, 8)
    bench.at(0.3, 0.08).lathe([(1.0, 0.09), (1.05, 0.015)], of.BRASS)


@model("metal")
def sickbed(bench: Bench) -> None:
    """With somebody asleep in it, the blanket drawn up."""
    blanket = Stuff((150, 186, 196), "grain")
    bench.pad(0.92, 2.0, (0.42, 0.6), of.WHITE)
    bench.at(y=-0.2).pad(0.98, 1.55, (0.45, 0.65), blanket)
    bench.at(y=0.22).pad(0.55, 0.75, (0.6, 0.82), blanket)
    bench.at(0.04, -0.42, turn=6).pad(0.4, 0.95, (0.6, 0.76), blanket)
    bench.at(y=0.76).pad(0.55, 0.34, (0.6, 0.69), of.WHITE)
    bench.at(0, 0.7, 0.76).ball(0.105, Stuff((70, 66, 64)), 8)
    for y, top in ((-1.02, 0.85), (1.02, 1.05)):
        bench.rod([(-0.45, y, 0), (-0.45, y, top), (0.45, y, top), (0.45, y, 0)], 0.02, of.CREAM)
        for x in (-0.22, 0, 0.22):
            bench.rod([(x, y, 0.45), (x, y, top)], 0.01, of.CREAM, 3)
    bench.rod(
        [(0.65, 0.8, 0), (0.65, 0.8, 1.8), (0.5, 0.8, 1.8), (0.5, 0.8, 1.4), (0.25, 0.4, 0.75)],
        0.008,
        of.STEEL,
        3,
    )
    bench.at(0.5, 0.8, 1.62).ball(0.05, of.WHITE, squash=2)


@model("wood")
def ward_screen(bench: Bench) -> None:
    bench.rod([(-0.8, 0, 0), (-0.8, 0, 1.75), (0.8, 0, 1.75), (0.8, 0, 0)], 0.016, of.STEEL)
    for index in range(10):
        for side in bench.at(0.155 * index - 0.7, turn=28 if index % 2 else -28).both_ways():
            side.card((-0.088, 0.088), 0, (0.25, 1.72), of.MINT)


@model("metal")
def medicine_cabinet(bench: Bench) -> None:
    bench.block(1.1, 0.42, (0, 0.8), of.WHITE, printed("drawers", tint=of.WHITE.color))
    bench.block(1.1, 0.34, (0.8, 1.8), of.WHITE)
    bench.card((-0.5, 0.5), -0.175, (0.86, 1.74), printed("display", tint=(190, 220, 255)))
    bench.box((-0.02, 0.02), (-0.19, -0.17), (0.8, 1.8), of.WHITE)


@model(on="wall")
def surgery_window(bench: Bench) -> None:
    bench.box((-1.1, 1.1), (-0.1, 0), (0.85, 2.3), of.WHITE)
    bench.card((-1.04, 1.04), -0.105, (0.91, 2.24), printed("ward", 1.0))
    bench.box((-1.15, 1.15), (-0.26, 0), (0.8, 0.85), of.CEDAR)
