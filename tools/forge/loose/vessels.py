"""Bottles, tins, pots and crockery."""

from forge.benchwork import stuffs as of
from forge.benchwork.bench import Bench
from forge.benchwork.stuffs import Stuff, printed
from forge.loose.catalogue import handle, thing, turned

_BROWN_GLASS, _GREEN_GLASS = Stuff((104, 54, 20)), Stuff((36, 96, 54))
_PORCELAIN, _ZINC = printed("porcelain"), Stuff((150, 156, 160))


@thing(
    "glass",
    beer=(0.29, 0.04, _BROWN_GLASS, "beer"),
    sake=(0.39, 0.053, _GREEN_GLASS, "sake"),
    medicine=(0.19, 0.042, Stuff((60, 104, 150)), "medicine"),
)
def bottle(bench: Bench, kind: tuple[float, float, Stuff, str]) -> None:
    height, radius, glass, label = kind
    bands = (
        (glass, [(0, 1), (0.12, 1)]),
        (printed(f"wrapper_{label}"), [(0.12, 1), (0.46, 1)]),
        (glass, [(0.46, 1), (0.58, 0.97), (0.72, 0.42), (0.95, 0.32)]),
        (of.BRASS, [(0.95, 0.38), (1, 0.38), (1, 0)]),
    )
    turned(bench, 8, *((stuff, [(z * height, out * radius) for z, out in rows]) for stuff, rows in bands))


@thing(
    "metal",
    peaches=(0.13, 0.048, "peaches"),
    fish=(0.085, 0.048, "mackerel"),
    tea=(0.17, 0.048, "tea"),
    paint=(0.2, 0.09, "paint"),
)
def tin(bench: Bench, kind: tuple[float, float, str]) -> None:
    height, radius, label = kind
    turned(
        bench,
        10,
        (of.STEEL, [(0, radius), (0.008, radius)]),
        (printed(f"wrapper_{label}"), [(0.008, radius), (height - 0.008, radius)]),
        (of.STEEL, [(height - 0.008, radius), (height, radius)]),
        (of.STEEL, [(height, radius), (height - 0.004, 0.9 * radius), (height - 0.004, 0)]),
    )


@thing("ceramic")
def jar(bench: Bench) -> None:
    """For pickles, under a wooden lid."""
    body = [(0, 0.14), (0.14, 0.2), (0.32, 0.235), (0.44, 0.2), (0.49, 0.15), (0.52, 0.17)]
    turned(bench, 12, (printed("glaze"), body))
    bench.drum((0.52, 0.545), 0.172, of.PINE, 12)


@thing("ceramic")
def vase(bench: Bench) -> None:
    body = [(0, 0.055), (0.1, 0.095), (0.2, 0.09), (0.27, 0.035), (0.32, 0.055)]
    turned(bench, 10, (_PORCELAIN, body), (of.IRON, [(0.32, 0.055), (0.27, 0)]))


@thing("ceramic")
def flask(bench: Bench) -> None:
    turned(bench, 8, (_PORCELAIN, [(0, 0.035), (0.07, 0.045), (0.13, 0.014), (0.16, 0.022), (0.15, 0)]))


@thing("ceramic", rice=(0.075, _PORCELAIN, of.WHITE), noodles=(0.11, of.RED, of.STRAW))
def bowl(bench: Bench, kind: tuple[float, Stuff, Stuff]) -> None:
    radius, glaze, food = kind
    outside = [(0, 0.5 * radius), (0.35 * radius, 0.85 * radius), (0.85 * radius, radius)]
    inside = [outside[-1], (0.62 * radius, 0.88 * radius)]
    turned(bench, 10, (glaze, outside), (of.WHITE, inside), (food, [inside[-1], (0.75 * radius, 0)]))


@thing("ceramic")
def flower_pot(bench: Bench) -> None:
    turned(bench, 8, (of.CLAY, [(0, 0.11), (0.24, 0.16)]), (of.TIMBER, [(0.24, 0.16), (0.21, 0)]))
    for turn in range(0, 360, 72):
        sprig = bench.at(turn=turn).at(0.075, z=0.29 + turn % 48 / 400)
        sprig.ball(0.08, of.LEAF, 4)
        sprig.at(0.02, z=0.07).ball(0.045, of.YELLOW, 4, 0.6)


@thing("metal")
def kettle(bench: Bench) -> None:
    turned(bench, 10, (of.BRASS, [(0, 0.09), (0.05, 0.11), (0.12, 0.085), (0.145, 0.02), (0.165, 0)]))
    bench.rod([(0, -0.08, 0.06), (0, -0.125, 0.13)], 0.015, of.BRASS)
    handle(bench.at(turn=90), 0.15, (0.12, 0.22), of.BLACK)


@thing("metal")
def stockpot(bench: Bench) -> None:
    lid = [(0.22, 0.155), (0.245, 0.025), (0.27, 0.025), (0.27, 0)]
    turned(bench, 12, (of.STEEL, [(0, 0.145), (0.21, 0.145), (0.22, 0.155)]), (_ZINC, lid))


def _open(bench: Bench, height: float, foot: float, rim: float, outside: Stuff, inside: Stuff) -> None:
    wall = [(height, rim - 0.012), (0.02, foot - 0.012)]
    turned(
        bench,
        12,
        (outside, [(0, foot), (height, rim)]),
        (inside, [(height, rim), wall[0]]),
        (inside, wall),
        (inside, [wall[1], (0.02, 0)]),
    )


@thing("metal", zinc=_ZINC, fire=of.RED)
def bucket(bench: Bench, kind: Stuff) -> None:
    _open(bench, 0.28, 0.115, 0.15, kind, kind)
    handle(bench.at(z=0.26, tip=108), 0.3, (0, 0.14), of.IRON, 0.005)


@thing("plastic")
def wash_bowl(bench: Bench) -> None:
    _open(bench, 0.12, 0.1, 0.125, of.YELLOW, of.YELLOW)


@thing("wood")
def tub(bench: Bench) -> None:
    _open(bench, 0.3, 0.2, 0.23, printed("staves", tint=of.PINE.color), of.CEDAR)
    for z in (0.05, 0.22):
        bench.lathe([(z, 0.206 + z / 10), (z + 0.03, 0.209 + z / 10)], of.TIMBER, 12)


@thing("straw")
def basket(bench: Bench) -> None:
    """Of persimmons."""
    wicker = printed("weave", tint=of.STRAW.color)
    turned(
        bench,
        10,
        (wicker, [(0, 0.17), (0.15, 0.23), (0.3, 0.24)]),
        (of.TIMBER, [(0.3, 0.24), (0.2, 0.2), (0.2, 0)]),
    )
    for turn in range(0, 360, 60):
        bench.at(turn=turn).at(0.13 if turn else 0.02, z=0.245).ball(0.062, of.ORANGE, 5, 0.85)


@thing("wood")
def cask(bench: Bench) -> None:
    """A small one of sake, in straw."""
    turned(
        bench,
        12,
        (of.STRAW, [(0, 0.17), (0.06, 0.2)]),
        (printed("wrapper_cask"), [(0.06, 0.2), (0.2, 0.21), (0.33, 0.2)]),
        (of.STRAW, [(0.33, 0.2), (0.39, 0.17)]),
        (of.PINE, [(0.39, 0.17), (0.39, 0)]),
    )


@thing("metal")
def dustbin(bench: Bench) -> None:
    ribbed, lid = printed("staves", tint=_ZINC.color), [(0.6, 0.235), (0.65, 0.04), (0.68, 0.04), (0.68, 0)]
    turned(
        bench,
        12,
        (ribbed, [(0, 0.19), (0.56, 0.22)]),
        (_ZINC, [(0.56, 0.22), (0.56, 0.235), lid[0]]),
        (_ZINC, lid),
    )


@thing("metal")
def extinguisher(bench: Bench) -> None:
    turned(
        bench,
        10,
        (of.RED, [(0, 0.075), (0.14, 0.075)]),
        (printed("wrapper_extinguisher"), [(0.14, 0.075), (0.34, 0.075)]),
        (of.RED, [(0.34, 0.075), (0.41, 0.07), (0.45, 0.02), (0.49, 0.02)]),
    )
    bench.at(0.02).block(0.1, 0.03, (0.49, 0.52), of.BLACK)
    bench.rod([(0, 0, 0.47), (-0.06, 0.045, 0.45), (-0.06, 0.06, 0.2)], 0.01, of.BLACK)
