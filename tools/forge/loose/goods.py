"""Boxes, sacks, tools and odds and ends."""

from forge.benchwork import stuffs as of
from forge.benchwork.bench import Bench
from forge.benchwork.stuffs import Stuff, printed
from forge.loose.catalogue import handle, labelled, posts, thing, turned

_KRAFT, _TAPE = Stuff((176, 138, 92)), Stuff((206, 176, 122))


@thing(
    "cardboard",
    large=(0.56, 0.44, 0.4, "fragile"),
    fruit=(0.44, 0.33, 0.28, "fruit"),
    small=(0.32, 0.25, 0.2, "fragile"),
)
def carton(bench: Bench, kind: tuple[float, float, float, str]) -> None:
    width, depth, height, label = kind
    labelled(bench, width, depth, (0, height - 0.002), _KRAFT, printed(f"carton_{label}"))
    bench.box(
        (-width / 2 - 0.002, width / 2 + 0.002), (-0.03, 0.03), (0.7 * height, height), _TAPE, lacks="u"
    )


@thing("cardboard", crackers="crackers", soap="soap")
def packet(bench: Bench, kind: str) -> None:
    labelled(
        bench, 0.18, 0.09, (0, 0.25), of.ORANGE if kind == "crackers" else of.BLUE, printed(f"packet_{kind}")
    )


@thing("wood")
def crate(bench: Bench) -> None:
    bench.block(0.58, 0.42, (0.02, 0.39), of.TIMBER)
    posts(bench, 0.57, 0.41, (0, 0.42), 0.06, of.CEDAR)
    for z in (0.02, 0.15, 0.28):
        board = Stuff((196 - int(90 * z), 162 - int(80 * z), 114 - int(60 * z)), "grain")
        bench.box((-0.305, 0.305), (-0.225, 0.225), (z, z + 0.11), board, lacks="tu")
    for y in (-0.145, 0, 0.145):
        bench.at(y=y).block(0.6, 0.13, (0.39, 0.415), of.PINE)


@thing("plastic", red=of.RED, yellow=of.YELLOW)
def bottle_crate(bench: Bench, kind: Stuff) -> None:
    bench.block(0.42, 0.32, (0.01, 0.2), Stuff((60, 34, 16)))
    posts(bench, 0.405, 0.305, (0, 0.32), 0.05, kind)
    for side, length, out in ((bench, 0.44, 0.165), (bench.at(turn=90), 0.34, 0.215)):
        for wall in side.both_ways():
            for z in ((0.005, 0.08), (0.13, 0.17), (0.25, 0.315)):
                wall.box((-length / 2, length / 2), (out - 0.008, out + 0.008), z, kind, lacks="lr")
    for x in (-0.13, 0, 0.13):
        for y in (-0.07, 0.07):
            bench.at(x, y).lathe([(0.2, 0.04), (0.24, 0.016), (0.3, 0.014), (0.3, 0)], of.CLAY, 4)


@thing("cloth")
def sack(bench: Bench) -> None:
    paper = Stuff((206, 184, 138))
    for half in (bench.at(z=0.09), bench.at(z=0.09, tip=180)):
        half.pad(0.42, 0.62, (0, 0.077), paper)
    bench.at(z=0.181, tip=-90).card((-0.13, 0.13), 0, (-0.19, 0.19), printed("packet_rice"))


@thing("wood")
def firewood(bench: Bench) -> None:
    """A round, waiting to be split."""
    bark = printed("staves", tint=of.TIMBER.color)
    turned(bench, 9, (bark, [(0, 0.13), (0.36, 0.125)]), (of.PINE, [(0.36, 0.125), (0.36, 0)]))


@thing("metal", olive=of.OLIVE, red=of.RED)
def jerrycan(bench: Bench, kind: Stuff) -> None:
    bench.prism((-0.08, 0.08), [(-0.17, 0), (0.17, 0), (0.17, 0.41), (-0.07, 0.41), (-0.17, 0.33)], kind)
    handle(bench.at(y=0.05, turn=90), 0.21, (0.41, 0.46), kind, 0.012)
    bench.at(0, -0.115, 0.36, tip=38).drum((0, 0.05), 0.03, of.IRON, 6)
    for x in (-0.074, 0.074):
        for way in (-1, 1):
            bench.rod([(x, -0.11 * way, 0.06), (x, 0.11 * way, 0.3)], 0.014, kind)


@thing("metal")
def oil_can(bench: Bench) -> None:
    for turn in (0, 90, 180, 270):
        bench.at(turn=turn).card((-0.12, 0.12), -0.12, (0, 0.35), printed("packet_oil"))
    for z in ((0, 0.012), (0.338, 0.35)):
        bench.block(0.246, 0.246, z, of.STEEL)
    bench.at(0.07, 0.07).drum((0.35, 0.354), 0.03, of.RED, 6)


@thing("metal")
def toolbox(bench: Bench) -> None:
    bench.block(0.42, 0.19, (0, 0.12), of.RED)
    bench.prism(
        (-0.215, 0.215),
        [(-0.1, 0.12), (0.1, 0.12), (0.1, 0.14), (0.05, 0.18), (-0.05, 0.18), (-0.1, 0.14)],
        of.RED,
    )
    handle(bench, 0.16, (0.18, 0.215), of.STEEL)
    for x in (-0.13, 0.13):
        bench.at(x, -0.1).block(0.03, 0.012, (0.09, 0.14), of.STEEL)


@thing("metal")
def ammo_box(bench: Bench) -> None:
    labelled(bench, 0.36, 0.18, (0, 0.19), of.OLIVE, printed("stencil"))
    bench.block(0.375, 0.195, (0.19, 0.22), of.OLIVE)
    for x in (-0.185, 0.185):
        bench.at(x).block(0.015, 0.06, (0.1, 0.2), of.IRON)


@thing("plastic")
def cone(bench: Bench) -> None:
    bench.block(0.36, 0.36, (0, 0.03), of.BLACK)
    paint = Stuff((226, 74, 30))
    for low, high, stuff in ((0.03, 0.28, paint), (0.28, 0.42, of.WHITE), (0.42, 0.66, paint)):
        bench.lathe([(z, 0.14 - 0.175 * z) for z in (low, high)], stuff, 10)
    bench.disc(0.66, 0.025, of.BLACK, 10)


@thing("plastic")
def hard_hat(bench: Bench) -> None:
    dome = [(0.012, 0.11), (0.08, 0.1), (0.13, 0.06), (0.145, 0)]
    turned(bench, 10, (of.YELLOW, [(0, 0.135), dome[0]]), (of.YELLOW, dome))
    bench.lathe([(0.035, 0.109), (0.05, 0.107)], of.GREEN, 10)


@thing("rubber")
def ball(bench: Bench) -> None:
    middle = [(0.085, 0.116), (0.12, 0.12), (0.155, 0.116)]
    bench.lathe([(0, 0), (0.01, 0.048), (0.04, 0.09), middle[0]], of.RED, 12)
    bench.lathe(middle, of.WHITE, 12)
    bench.lathe([middle[-1], (0.2, 0.09), (0.23, 0.048), (0.24, 0)], of.RED, 12)


@thing("paper", red=of.LACQUER, blue=of.NAVY)
def book(bench: Bench, kind: Stuff) -> None:
    bench.block(0.2, 0.27, (0.005, 0.055), of.CREAM)
    for z in ((0, 0.005), (0.055, 0.06)):
        bench.block(0.21, 0.28, z, kind)
    bench.at(-0.103).block(0.006, 0.28, (0, 0.06), kind)


@thing("plastic")
def radio(bench: Bench) -> None:
    bench.block(0.32, 0.13, (0, 0.19), of.CEDAR, printed("wireless"))
    handle(bench, 0.24, (0.19, 0.23), of.BLACK)


@thing("paper")
def daruma(bench: Bench) -> None:
    shape = [(0, 0.075), (0.04, 0.115), (0.11, 0.125), (0.19, 0.105), (0.245, 0.06), (0.26, 0)]
    turned(bench, 12, (printed("daruma"), shape))


@thing("wood")
def offering_stand(bench: Bench) -> None:
    bench.block(0.19, 0.19, (0, 0.17), of.PINE)
    bench.block(0.3, 0.3, (0.17, 0.21), of.PINE)
    for turn in (0, 90, 180, 270):
        bench.at(turn=turn).at(0, -0.097, 0.085, tip=90).disc(0, 0.035, of.BLACK)
