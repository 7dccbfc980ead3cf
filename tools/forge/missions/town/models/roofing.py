"""The edges of tiled roofs, in lengths of one bay, where a texture alone would look flat."""

import math

import numpy as np

from forge.benchwork import stuffs as of
from forge.benchwork.bench import Bench
from forge.levels.kit.site import around
from forge.missions.town.models.catalogue import model

SLOPE = 0.45
OVERHANG = 0.8  # metres
THICKNESS = 0.14
_DEGREES = math.degrees(math.atan(SLOPE))


def _rolls(slope: Bench, length: float) -> None:
    """Round tiles that run up a slope from its edge, each closed by a disc."""
    for x in np.arange(-0.875, 1, 0.25):
        roll = slope.at(x, length, 0.0, tip=90)
        roll.lathe([(0, 0.035), (length + 0.03, 0.062)], of.SLATE, 5)
        roll.disc(length + 0.03, 0.062, of.GREY, 5)


def _rafters(slope: Bench, length: float, below: float) -> None:
    for x in np.arange(-0.75, 1, 0.5):
        slope.box(around(x, 0.06), (0.04, length), (-below - 0.08, -below), of.CEDAR, lacks="tb")


@model(on="air")
def eaves(bench: Bench) -> None:
    """Its origin is where the wall meets the roof's underside."""
    slope = bench.at(0, -OVERHANG, THICKNESS - OVERHANG * SLOPE, tip=_DEGREES)
    _rolls(slope, 0.9)
    _rafters(slope.at(y=-0.05), 0.92, THICKNESS * 0.9)
    bench.rod([(x, -OVERHANG - 0.06, -OVERHANG * SLOPE) for x in (-1, 1)], 0.06, of.CLAY)


@model(on="wall")
def pent_roof(bench: Bench) -> None:
    """The small roof over a ground floor."""
    slope = bench.at(0, -1.0, 2.8, tip=_DEGREES)
    slope.box((-1, 1), (0, 1.1), (-0.05, 0), of.SLATE, lacks="bu")
    slope.box((-1, 1), (0.03, 1.1), (-0.08, -0.05), of.TIMBER, lacks="bt")
    _rolls(slope, 1.08)
    _rafters(slope, 1.1, 0.08)
    bench.box((-1, 1), (-0.1, 0), (3.2, 3.34), of.SLATE, lacks="u")
    bench.rod([(-0.92, 0, 2.35), (-0.92, -0.7, 2.8)], 0.04, of.TIMBER)


@model(on="air")
def ridge_end(bench: Bench) -> None:
    outline = [(-0.3, -0.15), (0.3, -0.15), (0.24, 0.3), (0, 0.52), (-0.24, 0.3)]
    bench.prism((-0.06, 0.06), outline, of.SLATE)
    bench.rod([(-0.25, 0, 0.56), (0.2, 0, 0.4)], 0.06, of.SLATE, 5)


@model(on="air")
def aerial(bench: Bench) -> None:
    bench.rod([(0, 0, 0), (0, 0, 2.1)], 0.025, of.GREY)
    bench.rod([(-0.6, 0, 2), (0.7, 0, 2)], 0.018, of.GREY, 3)
    for x in np.linspace(-0.55, 0.65, 5):
        bench.rod([(x, -0.4 + x / 5, 2), (x, 0.4 - x / 5, 2)], 0.014, of.GREY, 3)


@model(on="air")
def ceiling_beam(bench: Bench) -> None:
    """One bay long, under the origin."""
    bench.box((-1, 1), (-0.08, 0.08), (-0.2, 0), of.TIMBER, lacks="tlr")
