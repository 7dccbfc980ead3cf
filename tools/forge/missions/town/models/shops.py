"""The fittings of shops, eating houses and workshops."""

import numpy as np

from forge.benchwork import stuffs as of
from forge.benchwork.bench import Bench
from forge.benchwork.stuffs import Stuff, printed
from forge.missions.town.models.catalogue import COOL, STOCKED_OR_BARE, Lamp, model
from forge.missions.town.models.home import bottle, bowl

COUNTER_TOP = 1.0


@model("wood", kinds={"pine": of.PINE, "red": of.LACQUER})
def counter(bench: Bench, top: Stuff) -> None:
    bench.block(2.0, 0.45, (0, 0.95), of.TIMBER)
    bench.at(y=-0.06).block(2.0, 0.7, (0.95, COUNTER_TOP), top)
    for x in np.arange(-0.9, 1, 0.2):
        bench.box((x - 0.08, x + 0.08), (-0.24, -0.22), (0.08, 0.95), of.CEDAR, lacks="btu")


@model()
def stool(bench: Bench) -> None:
    bench.lathe([(0, 0.19), (0.04, 0.03), (0.6, 0.025), (0.62, 0.16)], of.STEEL)
    bench.lathe([(0.62, 0.18), (0.68, 0.18), (0.71, 0.12), (0.71, 0)], of.RED, 10)


@model()
def chair(bench: Bench) -> None:
    bench.legs(0.36, 0.36, 0.42, 0.04, of.CEDAR)
    bench.block(0.42, 0.42, (0.42, 0.46), of.CEDAR)
    bench.at(y=0.18, z=0.46).legs(0.36, 0, 0.42, 0.04, of.CEDAR)
    bench.at(y=0.17).block(0.42, 0.03, (0.7, 0.88), of.PINE)


@model("wood")
def table(bench: Bench) -> None:
    bench.legs(1.05, 0.6, 0.7, 0.06, of.TIMBER)
    bench.block(1.2, 0.75, (0.7, 0.75), of.CEDAR)


@model()
def noodles(bench: Bench) -> None:
    bowl(bench, 0.12, of.RED, of.STRAW)
    bench.at(0.03, 0.02).disc(0.09, 0.035, of.PINK, 6)
    bench.rod([(-0.13, -0.03, 0.1), (0.15, -0.05, 0.1)], 0.007, of.PINE, 3)
    bench.at(0.22, 0.08).drum((0, 0.1), 0.035, of.MINT, 6)
    bottle(bench.at(-0.22, 0.14), 0.18, of.BLACK)


@model()
def drinks(bench: Bench) -> None:
    bottle(bench, 0.3, of.CLAY)
    for x, y in ((0.16, -0.06), (-0.2, -0.1)):
        bench.at(x, y).drum((0, 0.09), 0.035, of.STEEL, 6, of.YELLOW)


@model(
    "wood", kinds={"groceries": ("groceries", 4), "groceries_bare": ("groceries", 2), "books": ("books", 4)}
)
def shelves(bench: Bench, stock: tuple[str, int]) -> None:
    goods, stocked_rows = stock
    bench.at(y=0.04).block(1.76, 0.36, (0.1, 1.82), of.CEDAR, printed(goods))
    for x in (-0.9, 0.9):
        bench.at(x).block(0.04, 0.46, (0, 1.86), of.CEDAR)
        bench.at(x, turn=x * 100).card((-0.17, 0.17), -0.025, (1.1, 1.6), printed("poster_festival"))
    for z in np.linspace(0.1, 1.82, 5):
        bench.box((-0.88, 0.88), (-0.24, 0.22), (z - 0.025, z + 0.015), of.PINE, lacks="lr")
    for x, z in bench.random.uniform((-0.8, 0), (0.8, stocked_rows), (7, 2)):
        jutting = bench.at(x, -0.18, 0.115 + 0.43 * int(z))
        jutting.block(0.11, 0.09, (0, 0.22), bench.pick(of.RED, of.YELLOW, of.WHITE, of.BLUE))


@model("wood", kinds=STOCKED_OR_BARE)
def bottle_shelves(bench: Bench, is_stocked: bool) -> None:
    bench.block(1.9, 0.4, (0, 0.9), of.TIMBER, printed("drawers", tint=of.TIMBER.color))
    bench.at(y=0.17).block(1.9, 0.05, (0.9, 2.2), of.TIMBER, Stuff((255, 170, 90), "grain", 0.45))
    for z in (0.9, 1.35, 1.8):
        bench.block(1.9, 0.32, (z, z + 0.03), of.CEDAR)
        for x in np.linspace(-0.8, 0.8, 9 * is_stocked):
            glass = bench.pick(of.GREEN, of.CLAY, of.BLACK, of.WHITE, of.NAVY)
            bottle(bench.at(x, z=z + 0.03), bench.random.uniform(0.26, 0.37), glass)


@model("wood", kinds={"fruit": (of.RED, of.ORANGE, of.YELLOW), "greens": (of.LEAF, of.WHITE, of.MINT)})
def produce(bench: Bench, crops: tuple[Stuff, ...]) -> None:
    bench.block(1.6, 0.6, (0, 0.55), of.CEDAR)
    for x, crop in zip((-0.54, 0, 0.54), crops, strict=True):
        tray = bench.at(x, z=0.62, tip=18)
        tray.block(0.5, 0.72, (-0.08, 0.06), of.PINE)
        tray.card((-0.08, 0.08), 0.35, (0.06, 0.26), of.WHITE)
        for column, row in np.ndindex(3, 4):
            tray.at(0.15 * column - 0.15, 0.16 * row - 0.25, 0.09).lathe(
                [(-0.03, 0.06), (0.03, 0.078), (0.08, 0.045), (0.085, 0)], crop, 5
            )


@model("metal", lamp=Lamp((0, -0.9, 1.3), 130, COOL))
def cooler(bench: Bench) -> None:
    bench.block(1.4, 0.65, (0, 1.95), of.WHITE)
    for x in (-0.34, 0.34):
        bench.box((x - 0.31, x + 0.31), (-0.35, -0.32), (0.4, 1.7), of.STEEL, printed("drinks", 1.2))
    bench.card((-0.65, 0.65), -0.33, (1.75, 1.9), of.RED)


@model()
def till(bench: Bench) -> None:
    bench.prism((-0.2, 0.2), [(-0.2, 0), (0.2, 0), (0.2, 0.3), (0.05, 0.3), (-0.2, 0.12)], of.CREAM)
    bench.at(y=0.13).block(0.24, 0.06, (0.3, 0.4), of.IRON, Stuff((90, 255, 140), glow=0.6))
    bench.at(y=-0.3).block(0.34, 0.22, (0.02, 0.08), of.IRON)


@model("wood")
def cartons(bench: Bench) -> None:
    for x, y, z, size, turn in ((-0.3, 0, 0, 0.55, 4), (0.3, 0.04, 0, 0.5, -9), (-0.15, 0, 0.44, 0.45, 17)):
        carton = bench.at(x, y, z, turn)
        carton.block(size, size * 0.85, (0, size * 0.8), of.CARDBOARD)
        carton.block(0.06, size * 0.86, (size * 0.5, size * 0.805), of.CREAM)


@model("wood", lamp=Lamp((0, -0.7, 1.1), 140, "255 110 210"))
def jukebox(bench: Bench) -> None:
    bench.block(0.8, 0.5, (0, 1.05), of.CEDAR, printed("lockers", 0.3, (255, 190, 110)))
    bench.at(0, 0.25, 1.05, tip=90).drum((0, 0.49), 0.4, of.CEDAR, 12, printed("dial", 0.5))
    arch = [(0.37 * np.cos(turn), -0.27, 1.05 + 0.37 * np.sin(turn)) for turn in np.linspace(0, np.pi, 7)]
    bench.rod([(0.37, -0.27, 0.1), *arch, (-0.37, -0.27, 0.1)], 0.04, Stuff((255, 80, 190), glow=2.5))


@model("wood")
def sofa(bench: Bench) -> None:
    bench.block(1.6, 0.6, (0, 0.22), of.TIMBER)
    for x in (-0.4, 0.4):
        bench.at(x, -0.04).pad(0.8, 0.62, (0.22, 0.44), of.LACQUER)
        bench.at(x, 0.25).pad(0.8, 0.2, (0.22, 0.88), of.LACQUER)


@model("metal")
def barber_chair(bench: Bench) -> None:
    bench.lathe([(0, 0.33), (0.08, 0.28), (0.14, 0.1), (0.42, 0.1)], of.WHITE, 10)
    bench.pad(0.58, 0.56, (0.42, 0.58), of.LACQUER)
    bench.at(0, 0.24, 0.5, tip=-12).pad(0.54, 0.15, (0, 0.62), of.LACQUER)
    bench.at(0, 0.39, 1.14).pad(0.26, 0.12, (0, 0.15), of.LACQUER)
    bench.at(y=-0.55).block(0.4, 0.22, (0.16, 0.19), of.STEEL)
    for x in (-0.32, 0.32):
        bench.at(x).block(0.08, 0.5, (0.7, 0.76), of.WHITE)
        bench.rod([(x, -0.2, 0.7), (x * 0.8, -0.25, 0.42), (x / 2, -0.5, 0.18)], 0.018, of.STEEL)


@model("tile", on="wall", kinds=STOCKED_OR_BARE)
def wash_stand(bench: Bench, is_stocked: bool) -> None:
    bench.box((-0.6, 0.6), (-0.42, 0), (0, 0.78), of.WHITE, printed("drawers", tint=of.WHITE.color))
    bowl(bench.at(0, -0.22, 0.76), 0.19, of.WHITE, of.STEEL)
    bench.box((-0.52, 0.52), (-0.08, 0), (1.02, 2.0), of.TIMBER)
    bench.card((-0.47, 0.47), -0.085, (1.07, 1.95), printed("night_glass", 2))
    if is_stocked:
        for x, glass in ((-0.48, of.BLUE), (-0.36, of.YELLOW), (0.45, of.GREEN)):
            bottle(bench.at(x, -0.15, 0.78), 0.22, glass)


@model("wood")
def casks(bench: Bench) -> None:
    """Sake, in straw."""
    for x, z in ((-0.62, 0), (0, 0), (0.62, 0), (-0.31, 0.6), (0.31, 0.6)):
        cask = bench.at(x, z=z)
        cask.lathe([(0, 0.25), (0.1, 0.3), (0.5, 0.3), (0.6, 0.26), (0.6, 0)], of.CREAM, 10)
        cask.card((-0.1, 0.1), -0.3, (0.16, 0.44), printed("curtain_sake"), (0.3, 0.7))
        for height in (0.09, 0.47):
            cask.lathe([(height, 0.31), (height + 0.04, 0.31)], of.STRAW, 10)


@model("wood")
def vat(bench: Bench) -> None:
    bench.lathe([(0, 0.82), (2.0, 0.95)], of.CEDAR, 16)
    bench.drum((2.0, 2.06), 0.98, of.PINE, 16)
    for z in (0.2, 0.55, 1.2, 1.75):
        radius = 0.82 + 0.065 * z
        bench.lathe([(z - 0.06, radius), (z, radius + 0.04), (z + 0.06, radius)], of.STRAW, 16)


@model("wood", kinds=STOCKED_OR_BARE)
def workbench(bench: Bench, is_stocked: bool) -> None:
    bench.legs(1.7, 0.55, 0.85, 0.09, of.TIMBER)
    bench.block(1.9, 0.7, (0.85, 0.92), of.PINE)
    bench.block(1.7, 0.55, (0.2, 0.24), of.CEDAR)
    bench.at(-0.7, -0.25).block(0.16, 0.3, (0.92, 1.08), of.BLUE)
    bench.rod([(-0.7, -0.44, 0.88), (-0.7, -0.44, 1.1)], 0.01, of.STEEL)
    if is_stocked:
        bench.at(0.45, 0.1, turn=12).block(0.5, 0.22, (0.92, 1.12), of.RED)
        for x, z in ((-0.1, 0.92), (-0.5, 0.24), (-0.2, 0.24), (0.4, 0.24)):
            bench.at(x, 0.1, z).drum((0, 0.2), 0.09, bench.pick(of.YELLOW, of.GREEN, of.STEEL), top=of.IRON)


@model("metal")
def scooter(bench: Bench) -> None:
    for y in (-0.6, 0.55):
        bench.at(-0.05, y, 0.27, roll=90).lathe(
            [(0.02, 0), (0, 0.2), (0.05, 0.27), (0.1, 0.2), (0.08, 0)], of.BLACK, 12
        )
        bench.at(y=y).pad(0.16, 0.55, (0.48, 0.6), of.RED)
    bench.prism((-0.1, 0.1), [(-0.3, 0.22), (0.4, 0.25), (0.5, 0.68), (0, 0.68)], of.RED)
    bench.at(0, -0.34, 0.22, tip=-6).block(0.42, 0.05, (0, 0.62), of.CREAM)
    bench.at(y=0.15).pad(0.28, 0.45, (0.68, 0.8), of.BLACK)
    bench.at(y=0.62).block(0.42, 0.4, (0.66, 1.0), of.RED)
    bench.rod([(0, -0.6, 0.27), (0, -0.36, 0.98)], 0.04, of.RED)
    bench.rod([(-0.32, -0.28, 1.02), (0, -0.36, 0.98), (0.32, -0.28, 1.02)], 0.02, of.STEEL)
    bench.at(0, -0.44, 0.94).ball(0.08, of.WHITE)
