"""Seats, tables, screens and lanterns."""

from forge.benchwork import stuffs as of
from forge.benchwork.bench import Bench
from forge.benchwork.stuffs import Stuff, printed
from forge.loose.catalogue import labelled, posts, thing, turned


@thing("wood")
def chair(bench: Bench) -> None:
    for x in (-0.18, 0.18):
        bench.at(x, -0.18).block(0.04, 0.04, (0, 0.42), of.CEDAR)
        bench.at(x, 0.18).block(0.04, 0.04, (0, 0.88), of.CEDAR)
        bench.at(x).block(0.02, 0.32, (0.17, 0.2), of.CEDAR)
    bench.block(0.42, 0.42, (0.42, 0.46), of.PINE)
    for z in ((0.6, 0.66), (0.75, 0.86)):
        bench.at(y=0.18).block(0.32, 0.02, z, of.PINE)


def _tubular_chair(bench: Bench, seat: float, half: float, tube: Stuff, panel: Stuff) -> None:
    top = 1.85 * seat
    bench.rod([(-half, half, 0), (-half, half, top), (half, half, top), (half, half, 0)], 0.012, tube, 5)
    for x in (-half, half):
        bench.rod([(x, -half, 0), (x, -half, seat - 0.03), (x, half, seat - 0.03)], 0.012, tube, 5)
        bench.rod([(x, -half, 0.12), (x, half, 0.12)], 0.008, tube)
    bench.block(2 * half, 2 * half, (seat - 0.025, seat), panel)
    bench.at(y=half - 0.015).block(2 * half, 0.02, (top - 0.18, top - 0.01), panel)


@thing("metal")
def office_chair(bench: Bench) -> None:
    _tubular_chair(bench, 0.45, 0.2, of.STEEL, Stuff((52, 92, 128)))


@thing("wood")
def school_chair(bench: Bench) -> None:
    _tubular_chair(bench, 0.36, 0.165, of.GREY, of.PINE)


@thing("wood")
def school_desk(bench: Bench) -> None:
    posts(bench, 0.55, 0.36, (0, 0.6), 0.03, of.GREY)
    bench.block(0.54, 0.35, (0.5, 0.61), of.IRON)
    bench.block(0.65, 0.45, (0.61, 0.64), of.PINE)


@thing("metal")
def bar_stool(bench: Bench) -> None:
    stem = [(0, 0.19), (0.04, 0.03), (0.6, 0.025), (0.62, 0.18)]
    turned(bench, 10, (of.STEEL, stem), (of.RED, [(0.62, 0.18), (0.68, 0.18), (0.71, 0.13), (0.71, 0)]))


@thing("wood")
def stool(bench: Bench) -> None:
    posts(bench, 0.27, 0.27, (0, 0.41), 0.04, of.TIMBER)
    for side in (*bench.both_ways(), *bench.at(z=0.06, turn=90).both_ways()):
        side.at(y=0.135).block(0.24, 0.02, (0.13, 0.16), of.TIMBER)
    bench.block(0.34, 0.34, (0.41, 0.45), of.CEDAR)


@thing("plastic")
def bath_stool(bench: Bench) -> None:
    turned(bench, 8, (of.GREEN, [(0, 0.17), (0.22, 0.14)]), (of.GREEN, [(0.22, 0.14), (0.23, 0)]))


@thing("wood")
def table(bench: Bench) -> None:
    posts(bench, 1.05, 0.6, (0, 0.71), 0.05, of.TIMBER)
    bench.block(1.04, 0.59, (0.63, 0.71), of.TIMBER)
    bench.block(1.2, 0.75, (0.71, 0.75), of.CEDAR)


@thing("wood")
def low_table(bench: Bench) -> None:
    posts(bench, 0.9, 0.6, (0, 0.3), 0.06, of.TIMBER)
    bench.block(0.88, 0.58, (0.25, 0.3), of.TIMBER)
    bench.block(1.1, 0.8, (0.3, 0.34), Stuff((128, 62, 40), "grain"))


@thing("cloth", red=of.LACQUER, blue=of.NAVY)
def cushion(bench: Bench, kind: Stuff) -> None:
    for half in (bench.at(z=0.045), bench.at(z=0.045, tip=180)):
        half.pad(0.54, 0.54, (0, 0.0386), kind)


@thing("paper")
def paper_screen(bench: Bench) -> None:
    for x in (-0.44, 0.44):
        bench.at(x).block(0.04, 0.04, (0.05, 1.6), of.TIMBER)
        bench.at(x).block(0.06, 0.34, (0, 0.05), of.TIMBER)
    bench.block(0.84, 0.025, (0.08, 0.36), of.CEDAR)
    bench.block(0.84, 0.035, (1.55, 1.59), of.TIMBER)
    labelled(bench, 0.84, 0.008, (0.36, 1.55), of.CREAM, printed("washi"))


@thing("paper")
def folding_screen(bench: Bench) -> None:
    for index in range(4):
        leaf = bench.at(0.42 * index - 0.63, turn=32 if index % 2 else -32)
        leaf.block(0.5, 0.03, (0, 1.5), of.LACQUER)
        for side, part in zip(leaf.both_ways(), (index, 3 - index), strict=True):
            side.card(
                (-0.23, 0.23), -0.018, (0.05, 1.46), printed("painted_doors"), (part / 4, part / 4 + 0.25)
            )


@thing("cloth")
def ward_screen(bench: Bench) -> None:
    bench.rod([(-0.8, 0, 0.02), (-0.8, 0, 1.72), (0.8, 0, 1.72), (0.8, 0, 0.02)], 0.016, of.STEEL, 5)
    for x in (-0.8, 0.8):
        bench.at(x).block(0.035, 0.4, (0, 0.03), of.STEEL)
    for index in range(10):
        for side in bench.at(0.155 * index - 0.7, turn=28 if index % 2 else -28).both_ways():
            side.card((-0.088, 0.088), 0, (0.25, 1.7), of.MINT)


@thing("paper")
def floor_lantern(bench: Bench) -> None:
    bench.block(0.28, 0.28, (0.2, 0.72), printed("shoji", 1.3))
    posts(bench, 0.29, 0.29, (0, 0.76), 0.03, Stuff((70, 44, 28), glow=0.05))


@thing("paper", red="red", white="white")
def lantern(bench: Bench, kind: str) -> None:
    cap = Stuff((40, 24, 16), glow=0.05)  # so that it is all one mesh
    paper = [(0.04, 0.08), (0.11, 0.15), (0.25, 0.165), (0.39, 0.15), (0.46, 0.08)]
    top = [(0.46, 0.08), (0.5, 0.08), (0.5, 0.006), (0.6, 0.006)]
    turned(bench, 10, (cap, [(0, 0.08), (0.04, 0.08)]), (printed(f"lantern_{kind}", 1.4), paper), (cap, top))
