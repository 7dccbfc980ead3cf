"""The dam's machines, each written as `models/props/dam_NAME.bam`."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from manifold3d import Manifold

from forge.missions.works.props.fabric import (
    COPPER,
    DARK,
    RED,
    YELLOW,
    Piece,
    Skin,
    bar,
    bars,
    circle,
    lacing,
    plates,
    round_railing,
    rounded,
)
from forge.modelling.shapes import box, hoop, lathe, rod, tube
from mozu.formats.model import Model
from mozu.formats.panda.writer import write_bam

TEAL = Skin("concrete_painted", 3.0, (0.35, 1.15, 1.7), 0.3)
CREAM = Skin("plaster", 3.0, (1.1, 1.08, 1.0), 0.35)
GREY = Skin("metal_painted", 3.0, (0.72, 0.85, 0.92), 0.45)
ZINC = Skin("metal", 3.0, (1.3, 1.3, 1.3), 0.5)
PORCELAIN = Skin("metal_red", 2.0, (0.9, 0.9, 0.8), 0.2)
BEACON = Skin("metal_red", tint=(3, 1, 0.6), glow=7.0)
PHASES = (-3.0, 0.0, 3.0)  # along a gantry


def _round(solid: Manifold, count: int) -> list[Manifold]:
    return [solid.rotate((0, 0, 360 * step / count)) for step in range(count)]


def _insulator(x: float, y: float, z: float, height: float, sheds: int = 4) -> Manifold:
    rows = [
        (z + height * step / (2 * sheds), 0.07 if step % 2 == 0 else 0.19) for step in range(2 * sheds + 1)
    ]
    return lathe(rows, "z", 6, (x, y))


def generator() -> list[Piece]:
    """The stator's housing, with the bearing's bracket and the exciter on top."""
    coolers = _round(box((3.3, 3.66), (-0.62, 0.62), (0.5, 1.75)), 8)
    louvres = [
        each for z in (0.7, 1.0, 1.3) for each in _round(box((3.6, 3.7), (-0.5, 0.5), (z, z + 0.2)), 8)
    ]
    arms = _round(box((1.2, 3.2), (-0.14, 0.14), (2.4, 2.85)), 8)
    exciter = lathe([(2.4, 1.5), (3.7, 1.5), (3.95, 1.2), (3.95, 0.85), (4.7, 0.85), (5.0, 0.4)], "z", 20)
    bands = [
        rod("z", (z, z + 0.22), radius, sides=28) for z, radius in ((2.0, 3.56), (3.25, 1.55), (4.3, 0.9))
    ]
    return [
        plates(TEAL, lathe([(0.2, 3.5), (2.25, 3.5), (2.45, 3.25)], "z", 28), exciter, *coolers),
        plates(CREAM, *bands, *arms),
        plates(DARK, rod("z", (0, 0.25), 3.75, sides=28), *louvres),
        rounded(YELLOW, *round_railing(3.15, 2.45, 16)),
        rounded(BEACON, lathe([(5.0, 0.14), (5.25, 0.14), (5.35, 0.05)], "z", 8)),
    ]


def turbine() -> list[Piece]:
    """A spiral casing, fed through a valve by a pipe that comes from +Y."""
    turns = np.linspace(0, -1.9 * np.pi, 18)
    girth = np.linspace(1.15, 0.5, len(turns))
    spiral = np.column_stack([(1.5 + girth) * np.cos(turns), (1.5 + girth) * np.sin(turns), 0 * turns + 1.15])
    casing = tube([(2.65, 11.5, 1.15), *spiral], [1.15, *girth], 12)
    valve = [rod("y", (y, y + 0.16), 1.36, (2.65, 1.15), 14) for y in (2, 4.6, 6.4, 9)]
    valve += [rod("y", (4.7, 6.4), 1.25, (2.65, 1.15), 14), rod("z", (2, 3.2), 0.3, (2.65, 5.5), 8)]
    links = [bar(foot, foot * (0.6, 0.6, 1.08), 0.12) for foot in circle(1.5, 1.95, 12)]
    return [
        rounded(RED, casing),
        plates(DARK, rod("z", (0, 1.9), 1.7), *valve),
        rounded(YELLOW, hoop([(2.0, 0.8), (2.0, 1.0), (2.2, 1.0), (2.2, 0.8)], "z"), *links),
    ]


def shaft() -> list[Piece]:
    bolts = _round(rod("z", (2.7, 3.3), 0.07, (0.55, 0), 5), 6)
    return [plates(ZINC, rod("z", (1.9, 4), 0.38), rod("z", (2.8, 3.2), 0.7)), plates(COPPER, *bolts)]


def transformer() -> list[Piece]:
    """Its bushings stand in a row along Y, and its radiators are at -X."""
    tank = box((-1.4, 1.4), (-2.3, 2.3), (0.3, 3.2), 0.15)
    fins = [box((-2.5, -1.5), (y, y + 0.12), (0.7, 2.9)) for y in np.linspace(-2, 1.9, 12)]
    pipes = [rod("y", (-2.1, 2.1), 0.12, (-2, z), 6) for z in (0.7, 2.9)]
    props = [bar((1.2, y, 3.1), (1.5, y, 4.1), 0.14) for y in (-1.2, 1.2)]
    turrets = [rod("z", (3.2, 3.6), 0.3, (-0.3, y), 8) for y in (-1.5, 0, 1.5)]
    return [
        plates(GREY, tank, rod("y", (-1.9, 1.9), 0.55, (1.5, 4.5), 12), *fins, *turrets),
        plates(DARK, box((-1.6, 1.6), (-2.4, 2.4), (0, 0.3)), box((-1.5, 1.5), (-2.4, 2.4), (2.95, 3.05))),
        rounded(DARK, *pipes, *props),
        plates(PORCELAIN, *(_insulator(-0.3, y, 3.6, 1.9, 6) for y in (-1.5, 0, 1.5))),
    ]


def breaker() -> list[Piece]:
    """Three poles in a row along X, each on a tank that a man can crouch behind."""
    tanks = [lathe([(0.2, 0.62), (1.5, 0.62), (1.8, 0.3)], "z", 10, (x, 0)) for x in (-1.4, 0, 1.4)]
    horns = [
        _insulator(0, 0, 0, 1.6).rotate((lean, 0, 0)).translate((x, -lean / 70, 1.6))
        for x in (-1.4, 0, 1.4)
        for lean in (-18, 18)
    ]
    return [
        plates(GREY, *tanks),
        plates(DARK, box((-2.2, 2.2), (-0.7, 0.7), (0, 0.2))),
        plates(PORCELAIN, *horns),
    ]


def _mast(storeys: list[tuple[float, float]], width: float, x: float = 0) -> list[Manifold]:
    """A square lattice, from (height, half its side) rows."""
    members = []
    for (low, wide), (high, narrow) in pairwise(storeys):
        feet, heads = circle(wide * 1.41, low, 8)[1::2], circle(narrow * 1.41, high, 8)[1::2]
        legs = np.add(np.stack([feet, heads], axis=1), (x, 0, 0))
        count = max(round((high - low) / (wide + narrow) / 1.1), 2)
        for leg, other in zip(legs, np.roll(legs, 1, axis=0), strict=True):
            members += [*bars(leg, width), *lacing(leg, other, count, width / 2)]
    return members


def gantry() -> list[Piece]:
    """A portal across X, with its wires' ends 9 m up."""
    legs = [each for x in (-5.5, 5.5) for each in _mast([(0, 0.6), (11, 0.35)], 0.11, x)]
    chords = [[(-5.5, y, z), (5.5, y, z)] for y, z in ((-0.35, 10.2), (0.35, 10.2), (0, 11))]
    beam = [each for chord in chords for each in bars(chord, 0.11)]
    beam += [each for chord in chords[:2] for each in lacing(chord, chords[2], 12, 0.06)]
    return [rounded(ZINC, *legs, *beam), plates(PORCELAIN, *(_insulator(x, 0, 9, 1.2) for x in PHASES))]


def pylon() -> list[Piece]:
    """Its three arms reach 5 m along X, at 17, 21 and 25 m."""
    arms = [
        bar((side * 0.7, y, z + up), (side * 5, 0, z), 0.12)
        for side in (-1, 1)
        for z in (17, 21, 25)
        for y, up in ((-0.7, 0), (0.7, 0), (0, 1.5))
    ]
    tower = _mast([(-4, 3.2), (15, 0.95), (27, 0.6), (30, 0.1)], 0.22)
    return [rounded(ZINC, *tower, *arms), rounded(BEACON, rod("z", (30, 30.5), 0.25, sides=6))]


def hoist() -> list[Piece]:
    """Two drums of rope on a shaft along X, geared to a motor between them."""
    drums = [rod("x", (x - 0.6, x + 0.6), 0.6, (0, 0.95), 12) for x in (-2, 2)]
    cheeks = [rod("x", (x - 0.07, x + 0.07), 0.82, (0, 0.95), 14) for x in (-2.65, -1.35, 1.35, 2.65)]
    gearbox = box((-0.6, 0.6), (-0.8, 0.8), (0.2, 1.6), 0.2)
    return [
        plates(DARK, *drums, rod("x", (-2.9, 2.9), 0.14, (0, 0.95), 8), box((-3, 3), (-0.9, 0.9), (0, 0.2))),
        plates(YELLOW, *cheeks),
        plates(TEAL, gearbox, rod("y", (-0.7, 0.7), 0.36, (0, 1.9), 10)),
    ]


def _write(build: Callable[[], list[Piece]], root: Path) -> None:
    write_bam(Model([piece.mesh(root) for piece in build()]), root / f"models/props/dam_{build.__name__}.bam")


PROPS: dict[str, Callable[[Path], None]] = {
    f"dam_{build.__name__}": partial(_write, build)
    for build in (generator, turbine, shaft, transformer, breaker, gantry, pylon, hoist)
}
